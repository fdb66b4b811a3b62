from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.features.tournaments.model.times import Repeat, next_edition

LONDON = ZoneInfo("Europe/London")


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=LONDON).timestamp()


@pytest.mark.parametrize(
    ("first", "repeat", "now", "then"),
    [
        ("2026-10-23 19:00", Repeat.WEEKLY, "2026-10-23 19:00", "2026-10-30 19:00"),
        ("2026-10-23 19:00", Repeat.WEEKLY, "2026-10-20 10:00", "2026-10-30 19:00"),
        ("2026-10-23 19:00", Repeat.WEEKLY, "2026-12-01 10:00", "2026-12-04 19:00"),
        ("2026-01-31 19:00", Repeat.MONTHLY, "2026-01-31 19:00", "2026-02-28 19:00"),
        ("2026-01-31 19:00", Repeat.MONTHLY, "2026-02-28 19:00", "2026-03-31 19:00"),
        ("2026-12-15 19:00", Repeat.MONTHLY, "2026-12-15 19:00", "2027-01-15 19:00"),
    ],
)
def test_a_repeat_keeps_its_local_time(first, repeat, now, then):
    assert next_edition(at(first), repeat, at(now), LONDON) == at(then)
