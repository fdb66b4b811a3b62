"""The message for a table in play: who must do what, by when, and the buttons for it."""

from discord import ButtonStyle

from bot.chat.post import Button, Post
from bot.chat.text import bold_names, mention, relative, small
from bot.narration.standing import prompt
from bot.notation import write_play
from bot.rules import Color, Format, Phase, legal_plays
from bot.service.clock import Clock
from bot.storage.table import Alarm, Proposal, Table

_GO = ButtonStyle.primary


def prompt_card(table: Table, clock: Clock) -> Post:
    color = table.to_act
    assert color is not None
    names = bold_names(table)
    rows = [_turn_buttons(table)]
    called, notice = color, None
    if table.proposal is Proposal.RESUME and table.proposer is not None:
        called = table.proposer.opponent
        notice = f"{names[table.proposer]} is back, and ready to play on."
        rows.append([Button.of("Resume the clock", "resume", table)])
    elif table.proposal and table.proposer is not None:
        called = table.proposer.opponent
        wish = "abort the match, unrated" if table.proposal is Proposal.ABORT else "pause the clock"
        notice = f"{names[table.proposer]} asks to {wish}. Do you agree?"
        rows.append(
            [
                Button.of(f"Agree to {table.proposal}", "agree", table, table.proposal, style=_GO),
                Button.of("Play on", "disagree", table, table.proposal),
            ]
        )
    elif table.alarm is Alarm.EXPIRE and table.deadline is not None:
        called = color.opponent
        notice = f"{names[color]} is out of time. You may `/claim` the win, or wait."
        rows.append([Button.of("Claim the win", "claim", table, style=ButtonStyle.danger)])
    elif table.is_paused:
        rows.append([Button.of("Resume the clock", "resume", table)])

    who = mention(table.player(color)) if called is color else names[color]
    line = f"{_disc(color)} {who}, {prompt(table.match)}"
    if table.alarm is Alarm.TIME_UP and not notice:
        line = f"⏰ A reminder: {line}"
    footer = [f"{mention(table.player(called))}, {notice}"] if notice else []
    footer += [small(note) for note in (*_tips(table), _clock_note(table, clock)) if note]
    return Post(line, rows=rows, ping=table.player(called).id, footer="\n".join(footer))


def _disc(color: Color) -> str:
    return "⚫" if color is Color.BLACK else "⚪"


def _turn_buttons(table: Table) -> list[Button]:
    match, game = table.match, table.match.game
    if game.resignation:
        buttons = [
            Button.of("Accept", "accept", table, style=ButtonStyle.success),
            Button.of("Refuse", "decline", table),
        ]
    elif game.phase is Phase.DOUBLED:
        buttons = [
            Button.of("Take", "take", table, style=ButtonStyle.success),
            Button.of("Drop", "drop", table, style=ButtonStyle.danger),
        ]
        if match.may_beaver:
            buttons.append(Button.of("Beaver", "beaver", table))
    elif game.phase is Phase.TO_ROLL:
        buttons = [
            Button.of("Roll", "roll", table, style=_GO),
            Button.of("Double", "double", table),
        ]
        if game.position.is_shut_out:
            buttons.append(Button.of("Roll until I can enter", "roll", table, True))
    else:
        buttons = [Button.of("Tap to move", "tap", table, style=_GO)]
    if table.offer.hints:
        buttons.append(Button.of("Hint", "hint", table))
    if game.phase is not Phase.DOUBLED and not game.resignation:
        label = "Resign or stop…" if match.terms.format is Format.SESSION else "Resign…"
        buttons.append(Button.of(label, "resign", table))
    return buttons


def _tips(table: Table) -> list[str]:
    """For each player's first turn."""
    game = table.match.game
    if table.match.results or game.moves > 1 or game.resignation:
        return []
    tips = ["Each player counts the points from their own side."] if game.moves else []
    if game.dice and (plays := legal_plays(game.position, game.dice)):
        example = write_play(game.position, game.dice, plays[0].steps)
        tips.append(f"Tap the button, or type from/to. One legal play is `/move {example}`.")
    return tips


def _clock_note(table: Table, clock: Clock) -> str | None:
    if table.alarm_at is None:
        return None
    alarm = relative(clock.unix(table.alarm_at))
    if table.is_paused:
        return f"The clock is paused until you are both back, and restarts {alarm} at the latest."
    if table.deadline is None:
        return None
    if table.alarm is Alarm.EXPIRE:
        return f"If nobody moves or claims, the match expires unrated {alarm}."
    return f"Time runs out {relative(clock.unix(table.deadline))}."
