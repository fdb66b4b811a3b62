"""The message for a table in play: who must do what, by when, and the buttons for it."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.backgammon.notation.moves import encode_steps, opening_play, write_joined
from bot.backgammon.rules import Color, Format, Phase
from bot.chat.framework.markup import address, bold_names, relative, small
from bot.chat.framework.post import Button, Post, in_rows, within_limit
from bot.chat.views.newcomers import marks_button
from bot.chat.views.requests import request_buttons, request_text, wish_to_resign
from bot.chat.views.taps import Steps, keycap, notation_note, tap_view
from bot.matches.model.clock import State
from bot.matches.model.conditions import MINUTE
from bot.matches.model.seats import deciders_of
from bot.matches.model.table import AutoRoll, Table
from bot.matches.model.undoing import why_no_undo
from bot.narration.standing import prompt
from bot.runtime.i18n import _
from bot.runtime.uptime import Uptime

_GO = ButtonStyle.primary


class _Notice(NamedTuple):
    """Something beside the turn that needs a player's answer."""

    to: Color | None
    """The side that the board must notify of it."""
    text: str
    buttons: list[Button]


class Draft(NamedTuple):
    """The part of a play that has been tapped so far."""

    steps: Steps = ()
    die: int = 0
    """The one whose steps to show, where both dice's do not fit."""
    in_text: bool = False
    """The board is spelt out, which is cheaper than a picture."""


NO_DRAFT = Draft()


def prompt_card(
    table: Table, uptime: Uptime, draft: Draft, *, at_once: bool, guided: bool, is_new: bool
) -> Post:
    """Return the words and buttons that tell the player on turn what to do.

    `at_once`: the player does not confirm taps. `is_new`: this is their first match.
    `guided`: it is also one of their first boards.
    """
    color, game = table.to_act, table.match.game
    assert color is not None
    notices = _notices(table, uptime)
    called = {notice.to for notice in notices if notice.to is not None} or {color}
    clock = table.clock
    if clock and (clock.is_running or clock.awaits_board):
        called.add(color)
    if clock and clock.away[color] > uptime.now(table.place.server_id):
        called.discard(color)
    name = address(table.seats[color]) if color in called else bold_names(table)[color]
    line = f"{'⚫' if color is Color.BLACK else '⚪'} {prompt(table.match, name)}"
    if clock and clock.is_nearly_out:
        line = "\n".join([_("⏰ A reminder: time is running out."), line])
    controls = [] if draft.steps else _controls(table, color, guided)
    others = [*(button for notice in notices for button in notice.buttons), *_resume(table)]
    if game.dice and not game.resignation:
        so_far, rows = tap_buttons(table, draft, controls, at_once=at_once)
    else:
        so_far, rows = "", in_rows([*_decisions(table), *controls])
    footer = [so_far, *(notice.text for notice in notices), _banks(table, uptime)]
    tips = [] if draft.steps else _tips(table)
    spelling = _spelling(table, rows) if is_new else None
    footer += [small(note) for note in (*tips, spelling, _clock_note(table, uptime)) if note]
    rows = within_limit([*rows, *in_rows(others)])
    pings = {each.id for side in called for each in deciders_of(table.to_call(side))}
    return Post(line, rows=rows, pings=sorted(pings), footer="\n".join(filter(None, footer)))


def tap_buttons(
    table: Table, draft: Draft, controls: Sequence[Button] = (), *, at_once: bool
) -> tuple[str, list[Sequence[Button]]]:
    def step(label: str, steps: Steps, die: int) -> Button:
        return Button.of(label, "step", table, encode_steps(steps), *([die] if die else []))

    def confirm(label: str, steps: Steps) -> Button:
        return Button.of(label, "play", table, encode_steps(steps), style=ButtonStyle.success)

    game = table.match.game
    return tap_view(game, draft.steps, draft.die, step, confirm, at_once=at_once, extra=controls)


def _notices(table: Table, uptime: Uptime) -> list[_Notice]:
    clock, asked, notices = table.clock, table.proposals.awaited, []

    def between(by: Color) -> dict[str, str]:
        return {"name": address(table.to_call(by.opponent)), "opponent": bold_names(table)[by]}

    # A request and a wish to resign have each had a message of their own, with its ping.
    if asked:
        text = request_text(table, asked, uptime)
        notices.append(_Notice(None, text, request_buttons(table, asked)))
    if wish := wish_to_resign(table, uptime):
        notices.append(_Notice(None, wish.text, [*wish.rows[0]]))
    if clock and clock.is_held and (back := clock.here) not in (None, table.computer):
        assert back is not None
        text = _("{name}, {opponent} is here, and ready to play.", **between(back))
        notices.append(_Notice(back.opponent, text, []))
    if clock and clock.state is State.OVERDUE:
        text = _(
            "{name}, {opponent} is out of time. You may `/claim` the win, or wait.",
            **between(clock.color),
        )
        claim = Button.of(_("Claim the win"), "claim", table, style=ButtonStyle.danger)
        notices.append(_Notice(clock.color.opponent, text, [claim]))
    return notices


def _decisions(table: Table) -> list[Button]:
    match, game = table.match, table.match.game
    if game.resignation:
        buttons = [
            Button.of(_("Accept"), "accept", table, style=ButtonStyle.success),
            Button.of(_("Refuse"), "decline", table),
        ]
    elif game.phase is Phase.DOUBLED:
        buttons = [
            # Translators: accept a double.
            Button.of(_("Take"), "take", table, style=ButtonStyle.success),
            # Translators: refuse a double.
            Button.of(_("Drop"), "drop", table, style=ButtonStyle.danger),
        ]
        if match.may_beaver:
            buttons.append(Button.of(_("Beaver"), "beaver", table))
    else:
        buttons = [
            Button.of(_("Roll"), "roll", table, style=_GO),
            # Translators: offer the cube.
            Button.of(_("Double"), "double", table),
        ]
        if game.position.is_shut_out:
            buttons.append(Button.of(_("Roll until I can enter"), "roll", table, True))
        else:
            # Translators: a button. From now on the bot rolls at once, and offers no double.
            buttons.append(Button.of(_("Always roll, never double"), "autoroll", table, True))
    return buttons


def _controls(table: Table, color: Color, guided: bool) -> list[Button]:
    match, game = table.match, table.match.game
    buttons = [Button.of(_("Hint"), "hint", table)] if table.conditions.hints else []
    if table.auto_roll[color] is AutoRoll.ON:
        buttons.append(Button.of(_("Stop rolling for me"), "autoroll", table, False))
    if not all(why_no_undo(table, side) for side in Color):
        # Translators: a button. It asks to take back the last move of whoever presses it.
        buttons.append(Button.of(_("Undo my move"), "undo", table))
    if guided:
        buttons.append(marks_button())
    if game.phase is not Phase.DOUBLED and not game.resignation:
        label = _("Resign or stop…") if match.terms.format is Format.SESSION else _("Resign…")
        buttons.append(Button.of(label, "resign", table))
    return buttons


def _resume(table: Table) -> list[Button]:
    if table.clock is None or not table.clock.is_held:
        return []
    is_new = table.clock.state is State.STARTING
    label = _("Start the clock") if is_new else _("Resume the clock")
    return [Button.of(label, "resume", table, style=ButtonStyle.success)]


def _tips(table: Table) -> list[str]:
    """Return the tips that each player gets on their first turn."""
    game = table.match.game
    if table.match.results or game.moves > 1 or game.resignation:
        return []
    tips = [_("Each player counts the points from their own side.")] if game.moves else []
    if game.dice:
        tips.append(
            _(
                "{die} `8/5` uses a 3 to move a checker from 8 to 5. "
                "A button with no die on it uses both. Tap your play, or type it with `/move`.",
                die=keycap(3),
            )
        )
        if not table.conditions.rated and (play := opening_play(game.position, game.dice)):
            tips.append(_("A good opening move is `{play}`.", play=write_joined(play.steps)))
    return [" ".join(tips)] if tips else []


def _spelling(table: Table, rows: Sequence[Sequence[Button]]) -> str | None:
    """Explain the notation on the buttons, or else in the last play."""
    last = [write_joined(turn.steps) for turn in table.progress.last_turns[-1:]]
    return notation_note([*(button.label for row in rows for button in row), *last])


def _banks(table: Table, uptime: Uptime) -> str | None:
    if table.clock is None or not table.clock.control.bank:
        return None
    names, banks = bold_names(table), table.clock.stopped(uptime.now(table.place.server_id)).banks
    left = [divmod(max(0, round(bank)), MINUTE) for bank in banks]
    people = [color for color in Color if color is not table.computer]
    return "⏱️ " + " · ".join(f"{names[c]} {left[c][0]}:{left[c][1]:02}" for c in people)


def away_note(name: str, until: float) -> str:
    return _("🏖️ {name} is away until {date}.", name=name, date=f"<t:{round(until)}:f>")


def _clock_note(table: Table, uptime: Uptime) -> str | None:
    clock, server_id = table.clock, table.place.server_id
    if clock is None:
        return None

    def when(moment: float) -> str:
        return relative(uptime.unix(server_id, moment))

    if clock.state is State.STARTING:
        return _("The clock starts when you are both here.")
    if clock.is_held:
        return _(
            "The clock is paused until you are both back, and restarts {when} at the latest.",
            when=when(clock.until),
        )
    if table.computer is not None and not clock.control.bank:
        return None
    if clock.state is State.OVERDUE:
        return _(
            "If nobody moves or claims the win, the match ends unrated {when}.",
            when=when(clock.expires_at),
        )
    now, names = uptime.now(server_id), bold_names(table)
    notes = [
        away_note(names[color], uptime.unix(server_id, clock.away[color]))
        for color in Color
        if clock.away[color] > now
    ]
    deadline = clock.deadline(max(now, clock.away[clock.color]))
    return " ".join([*notes, _("Time runs out {when}.", when=when(deadline))])
