"""What actions, shown boards and passing time do to a table's clock."""

from dataclasses import replace

from bot.domain.clock import Alert, Clock
from bot.domain.progress import Entry
from bot.domain.proposals import Proposals
from bot.domain.status import Status
from bot.domain.table import Outcome, Table
from bot.rules import Match, Phase, Refuse, Resign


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


def shown(table: Table, now: float) -> Table:
    """Time runs from when the player can see the board. The computer neither nags nor claims."""
    clock = table.clock
    if clock is None or table.awaits_computer:
        return table
    if table.computer is not None and not clock.control.bank:
        return table
    return replace(table, clock=clock.started(now))


def alerted(clock: Clock, now: float) -> Clock:
    return clock._replace(alert=Alert.OVERDUE if clock.is_out(now) else Alert.REMINDED)


def closed(table: Table, status: Status, by: int | None = None) -> Table:
    return replace(table, outcome=Outcome(status, by), clock=None, proposals=Proposals())
