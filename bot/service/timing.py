"""A table's deadlines. Each table has one alarm at a time, and ringing it sets the next."""

from dataclasses import replace

from bot.storage.table import Alarm, Status, Table

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600

SHORTEST_LIMIT = 2 * MINUTE
LONGEST_LIMIT = 14 * DAY
CHALLENGE_LASTS = DAY
TIME_TO_CLAIM = 7 * DAY
LONGEST_PAUSE = 30 * DAY
_REMIND_AFTER = 0.75


def offered(table: Table, now: float) -> Table:
    return replace(table, alarm=Alarm.LAPSE, alarm_at=now + CHALLENGE_LASTS)


def new_turn(table: Table, now: float) -> Table:
    limit = table.offer.time_limit
    if limit is None:
        return replace(table, alarm=None, alarm_at=None)
    if table.offer.level is not None:
        # The computer neither nags nor claims, but an abandoned match must free its channel.
        return replace(table, alarm=Alarm.EXPIRE, alarm_at=now + limit + TIME_TO_CLAIM)
    remind_at = now + limit * _REMIND_AFTER
    return replace(table, deadline=now + limit, alarm=Alarm.REMIND, alarm_at=remind_at)


def paused(table: Table, now: float) -> Table:
    return replace(table, deadline=None, alarm=Alarm.RESUME, alarm_at=now + LONGEST_PAUSE)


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
    if now < table.deadline:
        return replace(table, alarm=Alarm.TIME_UP, alarm_at=table.deadline)
    return replace(table, alarm=Alarm.EXPIRE, alarm_at=table.deadline + TIME_TO_CLAIM)
