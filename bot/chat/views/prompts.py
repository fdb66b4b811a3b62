"""The message for a table in play: who must do what, by when, and the buttons for it."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.chat.framework.markup import bold_names, mention, relative, small
from bot.chat.framework.post import Button, Post
from bot.domain.clock import Alert
from bot.domain.proposals import Proposal
from bot.domain.table import Table
from bot.i18n import _
from bot.narration.standing import prompt
from bot.notation import write_play
from bot.rules import Color, Format, Phase, legal_plays
from bot.service.background.uptime import Uptime

_GO = ButtonStyle.primary


class _Notice(NamedTuple):
    """Something beside the turn that needs a player's answer."""

    to: Color
    text: str
    buttons: list[Button]


def prompt_card(table: Table, uptime: Uptime) -> Post:
    color = table.to_act
    assert color is not None
    notices = _notices(table)
    called = notices[0].to if notices else color
    name = mention(table.seats[color]) if called is color else bold_names(table)[color]
    line = f"{'⚫' if color is Color.BLACK else '⚪'} {prompt(table.match, name)}"
    if table.clock and table.clock.alert is Alert.REMINDED:
        line = "\n".join([_("⏰ A reminder: time is running out."), line])
    rows = [_turn_buttons(table), *(notice.buttons for notice in notices)]
    if table.is_paused:
        rows.append([Button.of(_("Resume the clock"), "resume", table)])
    footer = [notice.text for notice in notices]
    footer += [small(note) for note in (*_tips(table), _clock_note(table, uptime)) if note]
    pings = {table.seats[notice.to].id for notice in notices} or {table.seats[color].id}
    return Post(
        line, rows=[row for row in rows if row], pings=sorted(pings), footer="\n".join(footer)
    )


def _notices(table: Table) -> list[_Notice]:
    clock, asked, notices = table.clock, table.proposals.awaited, []

    def between(by: Color) -> dict[str, str]:
        return {"name": mention(table.seats[by.opponent]), "opponent": bold_names(table)[by]}

    if asked:
        if asked.proposal is Proposal.ABORT:
            text = _("{name}, {opponent} asks to abort the match, unrated.", **between(asked.by))
            label = _("Agree to abort")
        else:
            text = _("{name}, {opponent} asks to pause the clock.", **between(asked.by))
            label = _("Agree to pause")
        buttons = [
            Button.of(label, "agree", table, asked.proposal, style=_GO),
            Button.of(_("Play on"), "disagree", table, asked.proposal),
        ]
        notices.append(_Notice(asked.by.opponent, text, buttons))
    if clock and clock.pause and (back := clock.pause.back) not in (None, table.computer):
        assert back is not None
        text = _("{name}, {opponent} is here, and ready to play.", **between(back))
        notices.append(_Notice(back.opponent, text, []))
    if clock and clock.alert is Alert.OVERDUE:
        text = _(
            "{name}, {opponent} is out of time. You may `/claim` the win, or wait.",
            **between(clock.color),
        )
        claim = Button.of(_("Claim the win"), "claim", table, style=ButtonStyle.danger)
        notices.append(_Notice(clock.color.opponent, text, [claim]))
    return notices


def _turn_buttons(table: Table) -> list[Button]:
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
    elif game.phase is Phase.TO_ROLL:
        buttons = [
            Button.of(_("Roll"), "roll", table, style=_GO),
            # Translators: offer the cube.
            Button.of(_("Double"), "double", table),
        ]
        if game.position.is_shut_out:
            buttons.append(Button.of(_("Roll until I can enter"), "roll", table, True))
    else:
        buttons = [Button.of(_("Tap to move"), "tap", table, style=_GO)]
    if table.conditions.hints:
        buttons.append(Button.of(_("Hint"), "hint", table))
    if game.phase is not Phase.DOUBLED and not game.resignation:
        label = _("Resign or stop…") if match.terms.format is Format.SESSION else _("Resign…")
        buttons.append(Button.of(label, "resign", table))
    return buttons


def _tips(table: Table) -> list[str]:
    """For each player's first turn."""
    game = table.match.game
    if table.match.results or game.moves > 1 or game.resignation:
        return []
    tips = [_("Each player counts the points from their own side.")] if game.moves else []
    if game.dice and (plays := legal_plays(game.position, game.dice)):
        play = write_play(game.position, game.dice, plays[0].steps)
        tips.append(
            _("Tap the button, or type from/to. One legal play is `/move {play}`.", play=play)
        )
    return tips


def _clock_note(table: Table, uptime: Uptime) -> str | None:
    clock, server_id = table.clock, table.place.server_id
    if clock is None:
        return None

    def when(moment: float) -> str:
        return relative(uptime.unix(server_id, moment))

    if clock.pause and clock.pause.before_start:
        return _("The clock starts when you are both here.")
    if clock.pause:
        return _(
            "The clock is paused until you are both back, and restarts {when} at the latest.",
            when=when(clock.pause.until),
        )
    if table.computer is not None and not clock.control.bank:
        return None
    if clock.alert is Alert.OVERDUE:
        return _(
            "If nobody moves or claims, the match expires unrated {when}.",
            when=when(clock.expires_at),
        )
    return _("Time runs out {when}.", when=when(clock.deadline(uptime.now(server_id))))
