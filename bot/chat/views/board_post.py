"""The one message that shows a match as it stands: what just happened, the card and the board."""

from collections.abc import Sequence
from dataclasses import replace

from bot.backgammon.rules import Color, Move
from bot.chat.framework.feature import OwnCard, ResultLine
from bot.chat.framework.markup import (
    LONGEST_MESSAGE,
    address,
    bold,
    bold_members,
    bold_names,
    code_block,
    latest,
    length,
    small,
)
from bot.chat.framework.post import Post
from bot.chat.views.cards import challenge_card, ending_card, hash_note, terms_text, unplayed_card
from bot.chat.views.newcomers import welcome
from bot.chat.views.pictures import picture, styled, text_board, with_board
from bot.chat.views.prompts import NO_DRAFT, Draft, away_note, prompt_card, tap_buttons
from bot.chat.views.requests import answer_text
from bot.matches.core import Core
from bot.matches.model.challenge import Challenge
from bot.matches.model.events import EventKind
from bot.matches.model.holidays import stops_clock
from bot.matches.model.progress import By
from bot.matches.model.proposals import Answer
from bot.matches.model.seats import Team, name_of
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.narration import chouette
from bot.narration.scenes import scene_of, viewer_of
from bot.narration.standing import prompt
from bot.narration.story import seen_from, taken_back_lines, tell, turn_line
from bot.narration.words import names_of, short_names
from bot.render import Scene, board_text
from bot.runtime.i18n import _

_EARLIER_TURNS = 3
_ROOM_FOR_PINGS = 200
"""Eight mentions."""


async def board_post(
    core: Core,
    item: Challenge | Table,
    kind: EventKind | None,
    can_attach: bool,
    draft: Draft = NO_DRAFT,
    result_lines: Sequence[ResultLine] = (),
    own_card: OwnCard | None = None,
    *,
    tapped: bool = True,
) -> Post:
    """Return the message that shows a match or a challenge.

    `kind` is the latest event. None shows the board again, and notifies nobody.
    A `tapped` turn uploads about four pictures, so each is worth more time to make it small.
    """
    scene = None
    if isinstance(item, Challenge):
        post = unplayed_card(item)
        if item.is_open:
            post = await welcome(core, item, await _with_absences(core, item))
    elif item.is_open:
        scene, at_once = await _scene(core, item, draft)
        is_new = await core.newcomers.has_newcomer(item, scene.seat)
        post = prompt_card(
            item, core.uptime, draft, at_once=at_once, guided=scene.guide, is_new=is_new
        )
    elif item.status is Status.FINISHED:
        scene, _at_once = await _scene(core, item, draft)
        lines = [await line_for(item) for line_for in result_lines]
        post = ending_card(item, "\n".join(filter(None, lines)) or None)
    else:
        post = ending_card(item)
    if own_card:
        post = await own_card(item, post)
    file = post.file
    if scene and isinstance(item, Table):
        board = _board_in_text(scene, can_attach, draft)
        post = _with_story(item, scene, post, kind, board)
        file = None if board else file or await picture(scene, quickly=not tapped)
    people = [player_id for player_id in post.pings if kind and player_id > 0]
    pings = [person for person in people if (await core.settings.preferences(person)).pings]
    return replace(post, file=file, pings=pings)


def pinging(item: Challenge | Table, post: Post, people: Sequence[int]) -> Post:
    """Return the post that notifies `people`. Those whom it calls as a team get small print."""
    if isinstance(item, Table) and item.has_team:
        mentions = [f"<@{person}>" for person in people]
        if missing := [each for each in mentions if each not in post.text + post.footer]:
            post = replace(post, footer=f"{post.footer}\n{small(' '.join(missing))}".strip())
    return replace(post, pings=people)


async def _with_absences(core: Core, challenge: Challenge) -> Post:
    """Return the challenge's card, with the date on which a player who is away is back."""
    card, lines = challenge_card(challenge, core.uptime), []
    for side in filter(None, (challenge.challenger, challenge.opponent)):
        if stops_clock(challenge.conditions) and (
            until := (await core.holidays.absence(side.id)).until
        ):
            lines.append(away_note(bold(name_of(side)), until))
    return replace(card, footer="\n".join([*lines, card.footer]))


async def draft_post(core: Core, table: Table, draft: Draft, can_attach: bool) -> Post:
    """A half-made play on a board of its own."""
    scene, at_once = await _scene(core, table, draft)
    line, rows = tap_buttons(table, draft, at_once=at_once)
    text = "\n".join([prompt(table.match, bold(scene.names[scene.seat])), line]).strip()
    if board := _board_in_text(scene, can_attach, draft):
        return Post(f"{text}\n{board}", rows=rows)
    return Post(text, await picture(scene), rows)


async def final_position_post(core: Core, table: Table, can_attach: bool) -> Post | None:
    """Return the last board of a game that has just ended, if the match has gone on to the next."""
    events = table.progress.recent_events
    end = next((event for event in reversed(events) if event.ends_a_game), None)
    if end is None or end.after.over:
        return None
    mover, names = end.before.game.turn, names_of(table)
    last_play = (mover, end.action.steps) if isinstance(end.action, Move) else None
    viewer = mover if table.computer is None else table.computer.opponent
    preferences = await core.settings.for_side(table.seats[viewer])
    scene, lines = Scene(end.after, names), tell([end], bold_names(table))
    if table.chouette and table.chouette.last:
        scene = chouette.last_game_scene(table, end.after)
        lines = [chouette.game_result(table.chouette.last, bold_members(table))]
    scene = styled(scene, preferences, viewer=viewer, last_play=last_play)
    return await with_board(Post("\n".join(lines)), scene, can_attach=can_attach)


def must_stay(item: Challenge | Table) -> bool:
    """Return whether the message must be kept, because it holds the dice hash or the result."""
    return isinstance(item, Challenge) or not item.is_open or _carries_terms(item)


def _carries_terms(table: Table) -> bool:
    """Return whether this board states the terms and the dice hash, as no card came before it."""
    had_a_card = (table.origin.kind == "challenge" or table.has_team) and table.computer is None
    return not (had_a_card or table.progress.earlier_events)


async def _scene(core: Core, table: Table, draft: Draft) -> tuple[Scene, bool]:
    """Return the board in its viewer's style, and whether their last tap makes the play."""
    viewer = viewer_of(table)
    preferences = await core.settings.for_side(table.seats[viewer])
    guide = await core.newcomers.is_guided(table, viewer)
    scene = styled(scene_of(table), preferences, draft=draft.steps, guide=guide)
    return scene, not preferences.confirm_taps


def _board_in_text(scene: Scene, can_attach: bool, draft: Draft) -> str | None:
    if not can_attach:
        return text_board(scene)
    return code_block(board_text(scene)) if draft.in_text else None


def _with_story(
    table: Table, scene: Scene, card: Post, kind: EventKind | None, board: str | None
) -> Post:
    above = [terms_text(table)] if _carries_terms(table) else []
    below = [card.text, board] if board else [card.text]
    if above:
        below.append(hash_note(table.seed))
    asked = table.proposals.latest
    if asked and asked.answer is Answer.LAPSED:
        below.insert(0, answer_text(table, asked))
    if kind is EventKind.RESUMED:
        story = [_("The clock is running again.")]
    elif kind is EventKind.INTERRUPTED and not table.is_paused:
        story = [
            _("I was offline for a moment. If you moved during that time, make your move again.")
        ]
    elif kind is EventKind.INTERRUPTED:
        both = " ".join(map(address, table.seats))
        story = [
            f"{both} "
            + _("I was offline for a while, so the clock is paused until you are both here.")
        ]
        card = replace(card, pings=table.deciders(*Color))
    elif kind is EventKind.ANSWERED and asked:
        story = [answer_text(table, asked)]
    else:
        room = LONGEST_MESSAGE - length("\n".join([*above, *below, card.footer, ""]))
        story = latest(_story(table, scene.seat), room - _ROOM_FOR_PINGS * table.has_team)
    return replace(card, text="\n".join([*above, *story, *below]))


def _story(table: Table, viewer: Color) -> list[str]:
    """Return the last few turns in small print, and then what has just happened."""
    progress, names = table.progress, bold_names(table)
    events = progress.news
    told = sum(isinstance(event.action, Move) for event in events)
    earlier = progress.last_turns[: max(0, len(progress.last_turns) - told)][-_EARLIER_TURNS:]
    if table.chouette:
        members = bold_members(table)
        names, news = (
            chouette.side_names(members, table.chouette.box),
            chouette.story(table, events, members),
        )
    elif progress.taken_back:
        news = taken_back_lines(progress.taken_back, progress.kept_rolls, names)
    else:
        news = tell(events, names, teammate(table, progress.news_by))
    lines = []
    for turn in earlier:
        name = teammate(table, (turn.color, turn.member))
        lines.append(small(turn_line(turn, (name, name) if name else names)))
    lines += news
    renumbered = seen_from(viewer, progress.last_turns)
    if renumbered and table.is_open:
        lines.append(small(renumbered))
    return lines


def teammate(table: Table, by: By) -> str | None:
    """Return the name of the member who acted for a team, if one did."""
    color, member = by
    if color is None or member is None or not isinstance(table.seats[color], Team):
        return None
    black, white = (side.members for side in table.seats)
    return bold(short_names([*black, *white])[member + color * len(black)])
