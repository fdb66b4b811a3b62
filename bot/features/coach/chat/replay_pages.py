"""A game as frames, and the message that shows one of them."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.backgammon.engine import Grade, Mistake
from bot.backgammon.rules import Color, Event, Game, GameLog, Move, Phase, Roll, events
from bot.chat.framework.markup import bold, latest
from bot.chat.framework.pager import pager
from bot.chat.framework.post import About, Button, Post, in_rows
from bot.features.coach.narration.coaching import choice_text
from bot.features.coach.narration.verdict import answer_verdict
from bot.matches.model.table import Table
from bot.narration.story import tell
from bot.narration.words import Names
from bot.render import Scene
from bot.runtime.i18n import _, format_number
from bot.runtime.paging import page_of

TO_A_MISTAKE = "mistake"
"""The button with this name gives the index of an action, where the others give a step."""
_GAMES_A_PAGE = 20


class Frame(NamedTuple):
    scene: Scene
    event: Event | None
    actions: range
    """The indexes of those that it shows. A roll appears together with its play."""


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

    def address(self, *details: object) -> tuple[About, tuple[object, ...]]:
        """Return what a button holds after its verb: the match, or else the file's review."""
        if isinstance(self.source, Table):
            return self.source, details
        return None, (*details, self.source, self.viewer.value)

    def button(self, label: str, verb: str, *details: object, disabled: bool = False) -> Button:
        about, details = self.address(*details)
        return Button.of(label, verb, about, *details, disabled=disabled)


def frames_of(replay: Replay) -> list[Frame]:
    frames: list[Frame] = []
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
    return frames or [Frame(Scene(replay.log.start, replay.names, replay.viewer), None, range(0))]


def mark(game: Game, mistake: Mistake) -> str:
    graded = Grade(mistake.made, mistake.best, mistake.loss)
    best = _("Best: {choice}", choice=f"`{choice_text(game, mistake.best)}`")
    cost = _("Cost: {cost}", cost=format_number(mistake.loss, ".3f"))
    return f"{answer_verdict(game, graded)}\n{best} · {cost}"


def frame_post(replay: Replay, frames: Sequence[Frame], step: int, marks: Sequence[str]) -> Post:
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
        places = ((mistake.game, mistake.index) for mistake in replay.mistakes)
        ahead = min((p for p in places if p >= (game, frame.actions.stop)), default=None)
        target = *(ahead or (0, 0)), TO_A_MISTAKE
        jumps.append(replay.button(_("Next mistake"), "frame", *target, disabled=not ahead))
    if games > 1:
        jumps.append(replay.button(_("Go to game…"), "games", game // _GAMES_A_PAGE, game))
    where = _(
        "Game {game} of {games} · step {step} of {steps}",
        game=replay.numbers[game],
        games=replay.numbers[-1],
        step=step,
        steps=last,
    )
    black, white = map(bold, replay.names)
    story = latest(tell([frame.event], (black, white)), 600) if frame.event else []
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
