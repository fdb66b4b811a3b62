"""What actions, shown boards and breaks do to a table's clock."""

from dataclasses import replace

from bot.backgammon.rules import Accept, Action, Color, Forfeit, Match, Phase, Resign, Roll, Stop
from bot.matches.model.clock import GONE_AFTER, LONGEST_NOTICE, LONGEST_PAUSE, Clock, State
from bot.matches.model.conditions import MINUTE, TimeControl
from bot.matches.model.progress import Cause, Entry
from bot.matches.model.proposals import Proposals
from bot.matches.model.status import Status
from bot.matches.model.table import Outcome, Table

REFEREES_PATIENCE = 15 * MINUTE
_SHORT_WAITS_A_TURN = 6


def _turn(match: Match) -> object:
    """Return what stays the same from the start of a turn, through its roll, to its move."""
    game = match.game
    return match.game_number, game.moves, game.cube, game.phase is Phase.DOUBLED


def is_play(action: Action) -> bool:
    """Tell whether the action plays on, and so shows that its player is no longer away."""
    return not isinstance(action, Accept | Forfeit | Resign | Stop)


def after_action(before: Table, entry: Entry, after: Match, at: float) -> Clock:
    """Return the clock after an action. `after` includes the rolls and forced plays it led to."""
    clock, to_act = before.clock, after.to_act
    assert clock is not None and to_act is not None
    actor = entry.color if entry.cause is Cause.PLAYER else None
    if actor is not None and is_play(entry.action):
        clock = clock.back(actor, at)
    changes_hands = to_act is not clock.color and not after.game.resignation
    # A chouette's short wait for a cube must not become the time for the move.
    was_short = before.chouette is not None and isinstance(entry.action, Roll)
    if changes_hands or was_short or _turn(before.match) != _turn(after):
        clock = clock.new_turn(to_act, at)
    else:
        clock = clock.stopped(at)
    # A player may take their turn and then leave, trusting in the pause.
    if actor is None or (clock.state is State.PAUSED and clock.here is not actor.opponent):
        return clock
    return clock.arrived(actor, at, opponent_stays=before.computer is not None)


def short_wait(control: TimeControl) -> int:
    """Return how long a chouette waits for a member who is neither the box nor the captain."""
    return control.per_turn // _SHORT_WAITS_A_TURN


def in_chouette(table: Table, at: float, *, is_new_turn: bool = False) -> Table:
    """Give a new captain or box a whole turn, and any other member only a short wait."""
    clock, chouette, to_act = table.clock, table.chouette, table.to_act
    if clock is None or chouette is None or to_act is None:
        return table
    is_awaited = chouette.mover(to_act) in table.awaited_members
    if is_new_turn or (clock.state is State.OVERDUE and not is_awaited):
        clock = clock.new_turn(to_act, at)
    if not is_awaited:
        stopped = clock.stopped(at)
        left = min(stopped.turn_left, short_wait(clock.control))
        stopped = stopped._replace(turn_left=left, reminded=True)
        clock = stopped.shown(at) if clock.is_running else stopped
    return replace(table, clock=clock)


def is_timed(table: Table) -> bool:
    """Return whether a clock runs. Against the computer, only a match clock does."""
    return table.clock is not None and (table.computer is None or table.clock.control.bank > 0)


def shown(table: Table, now: float) -> Table:
    """Start the clock, now that its board can be seen. One that came very late is a long break."""
    clock = table.clock
    if clock is None or not clock.awaits_board or not is_timed(table):
        return table
    if table.computer in (clock.color, table.to_act):
        return table
    if clock.control.is_live and now - clock.since > GONE_AFTER:
        return waiting(table, now)
    return replace(table, clock=clock.shown(now))


def arrived(table: Table, color: Color, now: float) -> Table:
    """Note that a side is ready for a held clock to run."""
    clock = table.clock and table.clock.arrived(
        color, now, opponent_stays=table.computer is not None
    )
    return replace(table, clock=clock)


def after_break(table: Table, now: float, seconds: float, *, lossy: bool) -> Table:
    """Call back whoever could lose by a break. `lossy` means that a move may have been missed.

    A player with over a day left needs no call, since their reminder is still to come.
    """
    clock = table.clock
    if clock is None or not (clock.is_running or clock.awaits_board) or not is_timed(table):
        return table
    if clock.control.is_live and seconds >= GONE_AFTER:
        return waiting(table, now)
    if clock.control.is_live or (lossy and clock.deadline(now) - now <= LONGEST_NOTICE):
        return replace(table, clock=clock.called(now))
    return table


def silenced(table: Table, now: float, until: float) -> Table:
    """Give back the turn of a side that a moderator has timed out, and wait until that ends."""
    clock = table.clock
    assert clock is not None
    # Discord does not say when a timeout began, so none of this turn is charged.
    unspent = clock.unspent()._replace(since=now)
    if clock.control.is_live:
        return waiting(replace(table, clock=unspent), now, max(until - now, _patience(table)))
    return replace(table, clock=unspent.away_until(clock.color, until, now))


def _patience(table: Table) -> float:
    return REFEREES_PATIENCE if table.conditions.refereed or table.chouette else LONGEST_PAUSE


def waiting(table: Table, now: float, patience: float | None = None) -> Table:
    """Hold the clock for both sides. Where others wait for the result, it is not held for long."""
    assert table.clock is not None
    if patience is None:
        patience = _patience(table)
    held = table.clock.held(State.WAITING, now, now + patience, table.computer)
    return replace(table, clock=held)


def closed(table: Table, status: Status, by: int | None = None) -> Table:
    return replace(table, outcome=Outcome(status, by), clock=None, proposals=Proposals())
