import pytest

from bot.runtime.errors import Refusal
from bot.runtime.i18n import languages, speaking
from bot.runtime.values.durations import duration_in, read_duration
from bot.runtime.values.names import fold
from bot.runtime.values.zones import read_zone, zone_name, zones_like

LENGTHS = {
    5400: ["90m", "1h30m", "1h30", "1.5h", "1,5 Std", "1 hour and 30 minutes", "1時間半"],
    43200: ["12h", "１２ｈ", "12 Hours", "12 heures", "12 horas", "12 ώρες", "12 saat", "12時間"],
    172800: ["2d", "2 Tage", "2 jours", "2 días", "2 ΗΜΕΡΕΣ", "2 gün", "2日", "two days"],
    604800: ["1 week", "a week", "1w", "eine Woche", "une semaine", "1週間"],
}


@pytest.mark.parametrize("language", languages())
def test_a_length_of_time_is_read_in_any_language_whoever_reads(language):
    with speaking(language):
        for seconds, texts in LENGTHS.items():
            assert {text: read_duration(text) for text in texts} == dict.fromkeys(texts, seconds)


@pytest.mark.parametrize(
    "text", ["", "30", "0m", "-5m", "2 months", "999 weeks", "1h 2h", "1,000m", "1.2.3h", "9" * 999]
)
def test_what_is_no_length_of_time_is_refused(text):
    with pytest.raises(Refusal, match="like `30 minutes`"):
        read_duration(text)


def test_a_length_can_be_looked_for_without_limits():
    assert [duration_in(text) for text in ("12s", "5", "nackgammon")] == [12, None, None]


@pytest.mark.parametrize(
    ("zone", "shown", "typed"),
    [
        ("Etc/GMT-3", "UTC+3", ["GMT+3", "utc +3", "+03:00", "ＵＴＣ＋３"]),
        ("Etc/GMT+5", "UTC-5", ["GMT-5", "UTC−5"]),
        ("UTC", "UTC", ["utc", "GMT", "GMT+0"]),
        ("Asia/Kolkata", "Asia/Kolkata", ["UTC+5:30"]),
        ("America/New_York", "America/New_York", ["EST", "new york", "america/new_york"]),
        ("Europe/Istanbul", "Europe/Istanbul", ["İstanbul"]),
    ],
)
def test_a_zone_is_the_one_that_people_mean(zone, shown, typed):
    assert {read_zone(text) for text in [*typed, shown]} == {zone}
    assert zone_name(zone) == shown
    assert zones_like(typed[0])[0] == zone


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("MST", "`America/Denver`, `America/Phoenix`"),
        ("Etc/GMT+3", r"`UTC\+3`, `UTC-3`"),
        ("UTC+15", "Name a time zone"),
        ("Europe", "Name a time zone"),
    ],
)
def test_a_zone_in_doubt_is_asked_about(typed, answer):
    with pytest.raises(Refusal, match=answer):
        read_zone(typed)


def test_names_match_whatever_their_case_accents_or_width():
    assert fold("İzmir  Kupası") == fold("izmir kupası") == fold("IZMIR KUPASI")
    assert fold("Κύπελλο Αθήνας") == fold("ΚΥΠΕΛΛΟ ΑΘΗΝΑΣ")
    assert fold("Ｃｕｐ ｶｯﾌﾟ") == fold("cup カップ") != fold("cup カッフ")
