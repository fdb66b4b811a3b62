"""What the channel sees of a chouette: its card, its board and its score sheet."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.backgammon.rules import Phase
from bot.backgammon.rules.chouette import BOX, MOST_PLAYERS, Stake
from bot.chat.framework.markup import MOST_MENTIONS, bold, bold_members, mention, small
from bot.chat.framework.post import Button, Post
from bot.features.groups.chat.cards import lobby_card, member_list, with_own_rematch
from bot.features.groups.chat.own_review import own_review_button
from bot.matches.model.challenge import Challenge
from bot.matches.model.clock import State
from bot.matches.model.seats import Computer, people_of
from bot.matches.model.table import Table
from bot.narration.chouette import chouette_of, listing
from bot.narration.standing import prompt
from bot.runtime.i18n import _

_MOST_ROWS = _ROW = 5
_KEPT = ("claim:", "resume:")
"""The usual buttons that a chouette keeps beside its own for the cube."""


async def chouette_card(item: Challenge | Table, usual: Post) -> Post:
    if isinstance(item, Challenge):
        return _lobby(item, usual) if item.is_open else usual
    if not item.is_open:
        result = with_own_rematch(item, usual, "chouette again")
        return replace(result, rows=[[own_review_button(item)], *result.rows])
    post = _move(item, usual) if item.match.game.dice else _cube(item, usual)
    notes = [small(note) for note in _notes(item)]
    return replace(post, footer="\n".join(filter(None, [*notes, post.footer])))


def _lobby(card: Challenge, usual: Post) -> Post:
    assert card.teams is not None
    team = card.teams[0]
    is_full = len(team.members) >= MOST_PLAYERS
    lines = [
        "🎲 "
        + _(
            "In a chouette, one player (the box) plays against all the others. Their captain "
            "moves for them. Each of you has your own cube and your own score against the box. A "
            "captain who wins becomes the box, and the next in line is captain."
        ),
        _("Players (3 to 8): {names}", names=member_list(team)),
    ]
    joining = [join_button(card, style=ButtonStyle.primary)._replace(disabled=is_full)]
    if not (is_full or any(isinstance(member, Computer) for member in team.members)):
        joining.append(Button.of(_("Add the computer"), "chouette computer", card))
    joining.append(Button.of(_("Rules"), "rules", None, "chouette"))
    return lobby_card(card, usual, lines, joining, "start chouette")


def join_button(about: Challenge | Table, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button.of(_("Join"), "join chouette", about, style=style)


def stop_button(table: Table) -> Button:
    # Translators: a button. The team then waits before its next roll, so that you can double.
    return Button.of(_("Wait for my cube"), "cube stop", table)


def _seat_buttons(table: Table) -> list[Button]:
    chouette = chouette_of(table)
    # Translators: a button in a chouette, which leads to leaving and to your cube's settings.
    buttons = [Button.of(_("My seat"), "my seat", table)]
    if len(chouette.in_play) > 1:
        buttons.append(stop_button(table))
    return buttons + [join_button(table)] * (len(chouette.staying) < MOST_PLAYERS)


def _move(table: Table, usual: Post) -> Post:
    """Return the usual card for a move, with the seats' buttons in place of resigning."""
    rows = [[b for b in row if not b.custom_id.startswith("resign:")] for row in usual.rows]
    if sum(map(len, rows)) == sum(map(len, usual.rows)):
        return usual  # a play is half made
    rows = [row for row in rows if row]
    last = rows.pop() if len(rows) == _MOST_ROWS else []
    return replace(usual, rows=[*rows, [*last, *_seat_buttons(table)][:_ROW]])


def _cube(table: Table, usual: Post) -> Post:
    chouette, board, awaited = chouette_of(table), table.match, table.awaited_members
    cubes = [stake for stake in chouette.open_cubes(board) if stake.said is None]
    if board.to_act is BOX:
        lines = [f"⚫ {_box_prompt(table, cubes)}"]
    else:
        cubes = [stake for stake in cubes if stake.member in awaited]
        lines = [f"⚪ {line}" for line in _team_prompts(table, cubes)]
    if table.clock and table.clock.is_nearly_out and chouette.mover(table.clock.color) in awaited:
        lines.insert(0, _("⏰ A reminder: time is running out."))
    buttons = _cube_buttons(table, cubes)
    if board.to_act is BOX and len(cubes) > 1:
        # Translators: a button for the box, to double or answer only some members.
        buttons.append(Button.of(_("Cube by cube…"), "pick cubes", table, 0))
    kept = [each for row in usual.rows for each in row if each.custom_id.startswith(_KEPT)]
    pings = {person.id for member in awaited for person in people_of(table.members[member])}
    if table.clock and (table.clock.state is State.OVERDUE or table.clock.is_held):
        pings.update(usual.pings)
    rows = [row for row in (buttons, kept, _seat_buttons(table)) if row]
    return replace(usual, text="\n".join(lines), rows=rows, pings=sorted(pings))


def _cube_buttons(table: Table, cubes: Sequence[Stake]) -> list[Button]:
    board, chouette = table.match, chouette_of(table)
    if board.game.phase is Phase.DOUBLED:
        may_beaver = any(stake.game_on(board).may_beaver for stake in cubes)
        return [
            Button.of(_("Take"), "take", table, style=ButtonStyle.success),
            Button.of(_("Drop"), "drop", table, style=ButtonStyle.danger),
            *[Button.of(_("Beaver"), "beaver", table)] * may_beaver,
        ]
    rolls = board.to_act is BOX or table.awaited_members == [chouette.captain]
    return [
        Button.of(_("Roll") if rolls else _("No double"), "roll", table, style=ButtonStyle.primary),
        Button.of(_("Double"), "double", table),
    ]


def _box_prompt(table: Table, cubes: Sequence[Stake]) -> str:
    name, names = mention(table.seats[BOX]), listing(bold_members(table), cubes)
    chouette = chouette_of(table)
    if table.match.game.phase is Phase.DOUBLED:
        if len(cubes) == len(chouette.open_cubes(table.match)) and (
            len({stake.cube.value for stake in cubes}) == 1
        ):
            return prompt(cubes[0].game_on(table.match), name) + _for_each(cubes)
        return _("{name}, take or drop the cubes of {names}.", name=name, names=names)
    if len(cubes) == len(chouette.in_play):
        return _("{name}, roll, or double the team.", name=name)
    return _("{name}, roll, or double {names}.", name=name, names=names)


def _for_each(cubes: Sequence[Stake]) -> str:
    return " " + _("These points are for each cube.") if len(cubes) > 1 else ""


def _team_prompts(table: Table, cubes: Sequence[Stake]) -> list[str]:
    """Return a line for each value of the cube, addressed to those who have to decide on it."""
    board, lines = table.match, []
    for value in sorted({stake.cube.value for stake in cubes}):
        same = [stake for stake in cubes if stake.cube.value == value]
        called = " ".join(mention(table.members[stake.member]) for stake in same)
        if len(same) == len(chouette_of(table).stakes) > MOST_MENTIONS:
            # Translators: calls the whole team of a chouette, as in "Everyone, take or drop."
            called = bold(_("Everyone"))
        if board.game.phase is Phase.DOUBLED or table.awaited_members == [
            chouette_of(table).captain
        ]:
            lines.append(prompt(same[0].game_on(board), called))
        else:
            lines.append(_("{name}, do you double to {cube}?", name=called, cube=value * 2))
    return lines


def _notes(table: Table) -> list[str]:
    chouette, names, notes = chouette_of(table), bold_members(table), []
    is_doubled = table.match.game.phase is Phase.DOUBLED
    if is_doubled and table.to_act is not BOX and len(chouette.open_cubes(table.match)) > 1:
        captain = chouette.stake_of(chouette.captain)
        notes.append(
            _("Nobody sees your answer yet. If you say nothing, you follow the captain.")
            if captain and captain.is_doubled
            else _("Nobody sees your answer yet. If you say nothing, you take.")
        )
    may_return = [each for each in chouette.in_play if each.is_away and not each.is_gone]
    if away := [each for each in may_return if each.member != chouette.captain]:
        notes.append(
            _(
                "Away, and following the captain: {names}. Join to come back.",
                names=listing(names, away),
            )
        )
    stops = [stake for stake in chouette.in_play if stake.wants_stop]
    if stops and (table.to_act is BOX or table.match.game.dice):
        notes.append(_("The team's next roll waits for {names}.", names=listing(names, stops)))
    return notes
