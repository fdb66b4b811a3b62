"""A game as frames, and the message that shows one of them."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.backgammon.engine import Grade, Mistake
from bot.backgammon.rules import Color, Event, GameLog, Match, Move, Phase, Roll, events
from bot.chat.framework.markup import bold, latest
from bot.chat.framework.pager import pager
from bot.chat.framework.post import About, Button, Post, in_rows
from bot.features.coach.narration.verdict import mark
from bot.matches.model.table import Table
from bot.narration.story import tell
from bot.narration.words import Names
from bot.render import Scene
from bot.runtime.i18n import _
from bot.runtime.paging import page_of

TO_A_MISTAKE, AT_AN_ACTION = "mistake", "action"
"""The buttons with these names give the index of an action, where the others give a step."""
_GAMES_A_PAGE = 20


class Frame(NamedTuple):
    scene: Scene
    event: Event | None
    actions: range
    """The indexes of those that it shows. A roll appears together with its play."""

    @property
    def move(self) -> int:
        """Return the move's number as a mistake's page gives it, or 0 before the first."""
        if self.event is None or self.event.before.game.phase is Phase.OPENING:
            return self.scene.match.game.moves
        return self.event.before.game.moves + 1


class Replay(NamedTuple):
    """One game of a match played here, or of an uploaded file."""

    source: Table | int
    """The match, or the number of the file's review."""
    heading: str
    names: Names
    viewer: Color
    log: GameLog
    game: int
    numbers: Sequence[int]
    """Of every game, since a file may skip some."""
    mistakes: Sequence[Mistake]
    """Of every game."""
    review_id: int | None

    def address(self, *details: object) -> tuple[About, tuple[object, ...]]:
        """Return what a button holds after its verb: the match, or else the file's review."""
        return _address(self.source, self.viewer, *details)

    def button(self, label: str, verb: str, *details: object, disabled: bool = False) -> Button:
        about, details = self.address(*details)
        return Button.of(label, verb, about, *details, disabled=disabled)


def frames_of(replay: Replay) -> list[Frame]:
    start = Frame(Scene(replay.log.start, replay.names, replay.viewer), None, range(0))
    frames = [] if replay.log.start.game.phase is Phase.OPENING else [start]
    for index, event in enumerate(events(*replay.log)):
        before, action, after = event
        opening = before.game.phase is Phase.OPENING and after.game.phase is not Phase.OPENING
        if isinstance(action, Move) and not after.game.result:
            # Drawn as a draft, a play appears together with its dice.
            scene = Scene(before, replay.names, replay.viewer, draft=action.steps)
        elif opening or not isinstance(action, Roll):
            scene = Scene(after, replay.names, replay.viewer)
        else:
            continue
        frames.append(
            Frame(scene, event, range(frames[-1].actions.stop if frames else 0, index + 1))
        )
    return frames or [start]


def replay_button(source: Table | int, viewer: Color, mistake: Mistake) -> Button:
    """Return the button that opens a replay at a mistake. `source` is as in `Replay`."""
    about, details = _address(source, viewer, mistake.game, mistake.index, AT_AN_ACTION)
    return Button.of(_("Replay"), "frame", about, *details)


def _address(
    source: Table | int, viewer: Color, *details: object
) -> tuple[About, tuple[object, ...]]:
    if isinstance(source, Table):
        return source, details
    return None, (*details, source, viewer.value)


def frame_post(
    replay: Replay,
    frames: Sequence[Frame],
    step: int,
    marked: Sequence[tuple[Match, Mistake]],
    ahead: Mistake | None,
) -> Post:
    """Return a step's words and buttons, given its mistakes and the next one that may be shown."""
    game, games, last, frame = replay.game, len(replay.numbers), len(frames) - 1, frames[step]

    def to(label: str, name: str, target: tuple[int, int]) -> Button:
        # The name keeps two buttons with one target apart.
        beyond = not 0 <= target[0] < games or target == (game, step)
        return replay.button(label, "frame", *target, name, disabled=beyond)

    steps = [
        to("⏮", "start", (game, 0) if step else (game - 1, 0)),
        to("◀", "back", (game, step - 1) if step else (game - 1, -1)),
        to("▶", "on", (game, step + 1) if step < last else (game + 1, 0)),
        to("⏭", "end", (game, last) if step < last else (game + 1, 0)),
    ]
    jumps = []
    if replay.mistakes:
        target = *((ahead.game, ahead.index) if ahead else (0, 0)), TO_A_MISTAKE
        jumps.append(replay.button(_("Next mistake"), "frame", *target, disabled=not ahead))
    if marked:
        worst = max((mistake for _before, mistake in marked), key=lambda mistake: mistake.loss)
        details = replay.review_id, worst.game, worst.index
        jumps.insert(0, Button.of(_("Explain"), "mistake at", None, *details))
    if games > 1:
        jumps.append(replay.button(_("Go to game…"), "games", game // _GAMES_A_PAGE, game))
    where = _(
        "Game {game} of {games} · move {move} of {moves}",
        game=replay.numbers[game],
        games=replay.numbers[-1],
        move=frame.move,
        moves=frames[-1].move,
    )
    black, white = map(bold, replay.names)
    story = latest(tell([frame.event], (black, white)), 600) if frame.event else []
    marks = [mark(before.game, Grade(m.made, m.best, m.loss)) for before, m in marked]
    rows = [steps, jumps, [replay.button(_("Post this game as a GIF"), "gif", game)]]
    return Post("\n".join([replay.heading, where, *story, *marks]), rows=list(filter(None, rows)))


def games_post(replay: Replay, number: int) -> Post:
    page = page_of(range(len(replay.numbers)), number, _GAMES_A_PAGE)
    buttons = []
    for game in page.items:
        button = replay.button(str(replay.numbers[game]), "frame", game, 0, "start")
        buttons.append(
            button._replace(style=ButtonStyle.primary) if game == replay.game else button
        )
    about, details = replay.address(replay.game)
    rows = [*in_rows(buttons), *pager(page, "games", about, *details)]
    return Post("\n".join([replay.heading, _("Which game?")]), rows=rows)
