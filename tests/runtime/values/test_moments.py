import json
from datetime import datetime, time
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.runtime.errors import Refusal
from bot.runtime.i18n import languages, speaking
from bot.runtime.values.moments import read_moment, readings, write_moment
from bot.runtime.values.zones import read_zone

LONDON = "Europe/London"


def at(text, zone=LONDON):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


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
        ("2026-06-12 19:00", ["am Freitag um 19 Uhr", "vendredi à 19h", "el viernes a las 19"]),
        ("2026-06-12 19:00", ["ΠΑΡΑΣΚΕΥΗ 7 μ.μ.", "Cuma saat 19:00'da", "金曜日の午後7時"]),
        ("2026-06-11 19:00", ["morgen 19.00 Uhr", "mañana a las 7 de la tarde", "YARIN 19.00"]),
        ("2026-06-11 19:00", ["αύριο στις 19:00", "明日19時", "in 1 day at 7pm", "yarın akşam 7"]),
        ("2026-07-05 19:30", ["5. Juli 19:30", "le 5 juillet 19h30", "5 de julio 19:30"]),
        ("2026-07-05 19:30", ["στις 5 Ιουλίου 19:30", "5 Temmuz 19:30", "7月5日(日)19時半"]),
        ("2026-07-05 19:30", ["2026年7月5日 19時30分", "5.7 19:30", "05.07 19.30"]),
        ("2026-07-05 12:30", ["am 5.7. 12:30", "12:30 Uhr am 5. Juli"]),
        ("2026-06-10 17:00", ["in zwei Stunden", "dans 2 heures", "en 2 horas", "σε 2 ώρες"]),
        ("2026-06-10 17:00", ["2 saat sonra", "2時間後", "2 hours", "2 hours from now"]),
        ("2026-06-12 15:00", ["48h", "2 days", "σε 2 μέρες", "2日後"]),
        ("2026-06-13 00:00", ["friday midnight", "friday 24:00", "friday night 12:00"]),
        ("2026-06-10 19:00", ["2pm EST", "8pm UTC+2", "21:00 GMT +3", "2pm New York", "19h"]),
        ("2027-01-05 19:00", ["5 jan 19:00"]),
        ("2026-06-10 16:30", ["in 90 minutes", "in 1h30", "in 1.5 hours", "in an hour and 30 min"]),
    ],
)
def test_a_time_is_read_in_the_servers_zone(meant, typed):
    assert {text: read_moment(text, NOW, LONDON) for text in typed} == dict.fromkeys(
        typed, at(meant)
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("friday 7:30", "Which do you mean.*2026-06-12 07:30.*2026-06-12 19:30"),
        ("5/7 19:00", "Which do you mean.*2026-07-05.*2027-05-07"),
        ("2h", "Which do you mean.*06-10 17:00.*06-11 02:00.*06-11 14:00"),
        ("7pm CST", "Which do you mean"),
        ("2026-10-25 01:30", "Which do you mean.*00:30 UTC.*01:30 UTC"),
        ("20.02", "a date or a time of day"),
        ("friday 7", "cannot read"),
        ("7am pm", "cannot read"),
        ("2 hours ago", "cannot read"),
        ("19:30 " * 1000, "cannot read"),
        ("today 9am", "passed"),
        ("2020-01-01 19:00", "passed"),
        ("2062-01-01 19:00", "a year away"),
        ("31 june 19:00", "no such date"),
        ("25:00", "no such date"),
        ("13am", "no such date"),
        ("friday 25 july 7pm", "day of the week"),
        ("2027-03-28 01:30", "change to summer time"),
        ("7pm XYZ", "cannot read"),
        ("friday", "Add the time of day"),
        ("7pm 8pm", "cannot read"),
        ("", "cannot read"),
        ("in a while", "cannot read"),
    ],
)
def test_a_time_in_doubt_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_moment(typed, NOW, LONDON)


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
        moment = read_moment(text, NOW, LONDON)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert moment > NOW


CASES = Path(__file__).with_name("times.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, CASES)), ids=lambda case: case["typed"])
def test_a_time_is_the_one_meant_where_its_writer_lives(case):
    asked = case["typed"], at(case["now"], case["lives_in"]), read_zone(case["time_zone"])
    if case["right"]:
        assert read_moment(*asked) == at(case["right"], case["lives_in"])
    else:
        with pytest.raises(Refusal):
            read_moment(*asked)


@pytest.mark.parametrize("language", languages())
def test_what_the_bot_writes_or_gives_as_an_example_is_read_in_every_language(language):
    with speaking(language):
        for zone in (LONDON, "Etc/GMT-3", "America/Port_of_Spain"):
            days = [at(f"2026-06-{day} 07:30") for day in range(11, 18)]
            for moment in days + readings("2026-10-25 01:30", NOW, LONDON):
                assert read_moment(write_moment(moment, zone), NOW, "Asia/Tokyo") == moment
        examples = ("19:30", "friday 7pm", "25 July 19:30", "in 2 hours", "20.02. 19:30", "12:30am")
        read = [read_moment(example, NOW, LONDON) for example in examples]
    assert read == [read_moment(example, NOW, LONDON) for example in examples]


def test_a_day_alone_is_at_the_usual_time_if_there_is_one():
    assert read_moment("friday", NOW, LONDON, usual_time=time(9)) == at("2026-06-12 09:00")
