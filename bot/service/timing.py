"""A table's deadlines. Each table has one alarm at a time, and ringing it sets the next."""

from dataclasses import replace

from bot.rules import Color, Refuse, Stop
from bot.storage.table import Alarm, Entry, Proposal, Status, Table

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600

SHORTEST_LIMIT = 2 * MINUTE
LONGEST_LIMIT = 14 * DAY
TIME_TO_CLAIM = 7 * DAY
LONGEST_PAUSE = 30 * DAY
NOTICE_TO_RESUME = DAY
_LAST_SHARE = 0.25
"""Of the turn's time, at which the reminder comes."""
_PROMPTLY = 5


def offered(table: Table, now: float) -> Table:
    """A fast game's challenge is brief, or a late taker could claim against someone long gone."""
    lasts = min(DAY, max(10 * MINUTE, table.offer.time_limit or DAY))
    return replace(table, alarm=Alarm.LAPSE, alarm_at=now + lasts)


def new_turn(table: Table, now: float) -> Table:
    limit = table.offer.time_limit
    if limit is None:
        return replace(table, alarm=None, alarm_at=None)
    if table.offer.level is not None:
        # The computer neither nags nor claims, but an abandoned match must free its channel.
        return replace(table, alarm=Alarm.EXPIRE, alarm_at=now + limit + TIME_TO_CLAIM)
    return _running(table, now + limit, now, turn_shown=False)


def _running(table: Table, deadline: float, now: float, *, turn_shown: bool) -> Table:
    assert table.offer.time_limit is not None
    alarms = (
        (Alarm.REMIND, deadline - table.offer.time_limit * _LAST_SHARE),
        (Alarm.TIME_UP, deadline),
    )
    alarm, at = next((a for a in alarms if a[1] > now), (Alarm.EXPIRE, deadline + TIME_TO_CLAIM))
    return replace(table, deadline=deadline, turn_shown=turn_shown, alarm=alarm, alarm_at=at)


def after_action(table: Table, entry: Entry, now: float) -> Table:
    """The clock once `entry` has been played. Stopping and offering to resign gain no time."""
    if table.is_paused:
        return table if entry.color is None else back(table, entry.color, now)
    action, time_left = entry.action, table.time_left
    if isinstance(action, Stop):
        return table
    if table.proposal or time_left is not None:
        table = replace(table, proposal=None, proposer=None, time_left=None)
    if isinstance(action, Refuse) and time_left is not None:
        return _running(table, now + time_left, now, turn_shown=True)
    game = table.match.game
    if game.resignation and game.resignation.color is game.turn and table.deadline is not None:
        table = replace(table, time_left=max(0, table.deadline - now))
    return new_turn(table, now)


def as_shown(table: Table, now: float) -> Table:
    """A turn that reaches its player late starts from that moment."""
    if table.turn_shown or table.deadline is None or table.offer.time_limit is None:
        return table
    if now > table.deadline - table.offer.time_limit + _PROMPTLY:
        return _running(table, now + table.offer.time_limit, now, turn_shown=True)
    return replace(table, turn_shown=True)


def paused(table: Table, now: float) -> Table:
    table = replace(table, proposal=None, proposer=None, deadline=None, time_left=None)
    return replace(table, alarm=Alarm.RESUME, alarm_at=now + LONGEST_PAUSE)


def back(table: Table, color: Color, now: float) -> Table:
    """`color` is back from a pause. It ends when both are, or after notice to the other."""
    assert table.alarm_at is not None
    if table.offer.level or (table.proposal, table.proposer) == (Proposal.RESUME, color.opponent):
        return new_turn(replace(table, proposal=None, proposer=None), now)
    at = min(table.alarm_at, now + NOTICE_TO_RESUME)
    return replace(table, proposal=Proposal.RESUME, proposer=color, alarm_at=at)


def closed(table: Table, status: Status) -> Table:
    return replace(
        table, status=status, deadline=None, alarm=None, alarm_at=None, proposal=None, proposer=None
    )


def rung(table: Table, now: float) -> Table:
    if table.alarm is Alarm.LAPSE:
        return closed(table, Status.LAPSED)
    if table.alarm is Alarm.EXPIRE:
        return closed(table, Status.EXPIRED)
    # A request that went unanswered for so long must not hide the reminder behind it.
    table = replace(table, proposal=None, proposer=None)
    if table.alarm is Alarm.RESUME:
        return new_turn(table, now)
    assert table.deadline is not None
    return _running(table, table.deadline, now, turn_shown=table.turn_shown)
