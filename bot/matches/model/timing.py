"""What actions, shown boards and passing time do to a table's clock."""

from dataclasses import replace

from bot.backgammon.rules import Color, Match, Phase, Refuse, Resign
from bot.matches.model.clock import TIME_TO_ARRIVE, Alert, Clock, Pause
from bot.matches.model.conditions import HOUR, MINUTE
from bot.matches.model.progress import Entry
from bot.matches.model.proposals import Proposals
from bot.matches.model.status import Status
from bot.matches.model.table import Outcome, Table

GONE_AFTER = 5 * MINUTE
"""A player who has been kept waiting this long may have left."""
LITTLE_TIME = HOUR
"""With less than this, someone who has left may not be back in time."""
_REFEREES_PATIENCE = 15 * MINUTE


def _turn(match: Match) -> object:
    """The same from the start of a player's turn, through their roll, to their move."""
    game = match.game
    return match.game_number, game.moves, game.cube, game.phase is Phase.DOUBLED


def after_action(clock: Clock, before: Match, entry: Entry, after: Match, at: float) -> Clock:
    """`after` includes the rolls and forced plays that followed."""
    assert after.to_act is not None
    if clock.pause and entry.color is not None:
        clock = clock.player_back(entry.color, at)
    if _turn(before) != _turn(after):
        return clock.new_turn(after.to_act, at)
    clock = clock.stopped(at)
    offer = before.game.resignation
    if isinstance(entry.action, Resign):
        if entry.color is not clock.color:
            return clock.new_turn(clock.color, at)
        # Offering to resign gains no time, and never takes a claim from the opponent.
        if not clock.is_out(at):
            return clock.new_turn(after.to_act, at)._replace(set_aside=clock.turn_left)
    elif isinstance(entry.action, Refuse) and offer and offer.color is not clock.color:
        fresh = clock.new_turn(after.to_act, at)
        return fresh if clock.set_aside is None else fresh._replace(turn_left=clock.set_aside)
    return clock


def is_timed(table: Table) -> bool:
    """The computer neither nags nor claims, so against it only a match clock runs."""
    return table.clock is not None and (table.computer is None or table.clock.control.bank > 0)


def shown(table: Table, now: float) -> Table:
    """Time runs from when the player can see the board."""
    clock = table.clock
    if clock is None or table.awaits_computer or not is_timed(table):
        return table
    return replace(table, clock=clock.started(now))


def arrived(table: Table, color: Color, now: float) -> Table:
    """A player acts during a pause. A match clock does not start on an opponent who has left."""
    clock = table.clock
    if clock is None or (pause := clock.pause) is None:
        return table
    waited_long = pause.back is color.opponent and now - clock.since > GONE_AFTER
    can_wait = table.computer is None and not table.conditions.refereed
    if waited_long and can_wait and _is_short(table, now):
        # Notice once given stands, or a losing player could put off the end of a pause for ever.
        until = now + TIME_TO_ARRIVE if pause.before_start else pause.until
        clock = clock._replace(pause=pause._replace(until=until, back=color))
    return replace(table, clock=clock.player_back(color, now)._replace(since=now))


def is_shown_too_late(table: Table, now: float) -> bool:
    """The board was so long in coming that the players cannot be expected to be watching."""
    clock = table.clock
    if clock is None or clock.running or clock.pause:
        return False
    return now - clock.since > GONE_AFTER and _is_short(table, now)


def _is_short(table: Table, now: float) -> bool:
    assert table.clock is not None
    left = table.clock.control.per_turn + min(table.clock.stopped(now).banks)
    return table.conditions.forfeits_on_time and left < LITTLE_TIME


def interrupted(table: Table, now: float) -> Table:
    """Its clock waits for both players, after trouble that was not theirs."""
    assert table.clock is not None
    clock = table.clock.paused(now)
    assert clock.pause is not None
    until = now + _REFEREES_PATIENCE if table.conditions.refereed else clock.pause.until
    return replace(table, clock=clock._replace(pause=Pause(until, table.computer)))


def alerted(clock: Clock, now: float) -> Clock:
    return clock._replace(alert=Alert.OVERDUE if clock.is_out(now) else Alert.REMINDED)


def closed(table: Table, status: Status, by: int | None = None) -> Table:
    return replace(table, outcome=Outcome(status, by), clock=None, proposals=Proposals())
