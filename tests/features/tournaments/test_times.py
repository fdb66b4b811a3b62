from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.backgammon.rules import Refusal
from bot.features.tournaments.model.times import Repeat, next_edition, read_duration, read_time

LONDON = ZoneInfo("Europe/London")


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=LONDON).timestamp()


NOW = at("2026-06-10 15:00")  # a Wednesday


@pytest.mark.parametrize(
    ("meant", "typed"),
    [
        ("2026-06-10 19:30", ["19:30", "7:30pm", "7.30 P.M.", "19h30", "19.30", "１９：３０"]),
        ("2026-06-10 19:30", ["today at 19:30", "tonight 7:30", "wed 19:30", "18:30 UTC"]),
        ("2026-06-11 12:00", ["noon", "12pm", "tomorrow 12:00", "12 noon tomorrow", "thurs 12h"]),
        ("2026-06-11 00:00", ["12am", "0:00", "00:00"]),
        ("2026-06-12 19:00", ["Friday 7pm", "fri, 7 pm", "7pm on Friday", "next friday 19:00"]),
        ("2026-06-17 09:00", ["wednesday 9am", "next wed 09:00"]),
        ("2026-06-17 19:00", ["next wednesday 7pm"]),
        (
            "2026-07-25 19:00",
            ["2026-07-25 19:00", "2026-07-25T19:00:00", "25/7 7pm", "7/25/26 7pm"],
        ),
        ("2026-07-25 19:00", ["25 July 7pm", "Sat, Jul 25th, 2026 at 7pm", "7pm 25th of july"]),
        ("2026-07-05 19:00", ["5.7.2026 19:00", "5.7. 19.00", "5. Jul 19:00", "<t:1783274400:F>"]),
        ("2027-01-05 19:00", ["5 jan 19:00"]),
        ("2026-06-10 16:30", ["in 90 minutes", "in 1h30", "in 1.5 hours", "in an hour and 30 min"]),
    ],
)
def test_a_time_is_read_in_the_servers_zone(meant, typed):
    assert {text: read_time(text, NOW, LONDON) for text in typed} == dict.fromkeys(typed, at(meant))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("friday 7:30", "morning or evening"),
        ("5/7 19:00", "two ways"),
        ("today 9am", "passed"),
        ("2020-01-01 19:00", "passed"),
        ("2062-01-01 19:00", "a year away"),
        ("31 june 19:00", "no such date"),
        ("25:00", "no such date"),
        ("13pm", "no such date"),
        ("friday 25 july 7pm", "day of the week"),
        ("2027-03-28 01:30", "clocks go forward"),
        ("7pm EST", "cannot read"),
        ("friday", "cannot read"),
        ("7pm 8pm", "cannot read"),
        ("", "cannot read"),
        ("in a while", "like `30 minutes`"),
    ],
)
def test_a_time_in_doubt_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_time(typed, NOW, LONDON)


PIECES = [
    "in",
    "next",
    "fri",
    "may",
    "pm",
    "h",
    "0",
    "7",
    "31",
    "9999",
    ":",
    ".",
    "/",
    "-",
    " ",
    "٣",
]


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_is_a_time_to_come_or_a_refusal(text):
    try:
        moment = read_time(text, NOW, LONDON)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert moment > NOW


def test_lengths_of_time():
    assert [read_duration(text) for text in ("30m", "2 Days", "a week")] == [1800, 172800, 604800]
    for text in ("30", "0m", "-5m", "2 months", "999 weeks"):
        with pytest.raises(Refusal):
            read_duration(text)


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
