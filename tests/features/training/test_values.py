from datetime import date

from bot.backgammon.notation import read_id, write_xgid
from bot.backgammon.rules import Color, Move, cube_choices, legal_plays, play_out
from bot.features.training.model.decision import (
    black_to_act,
    has_choice,
    read_answer,
    write_answer,
)
from bot.features.training.model.drill import Schedule
from bot.features.training.model.poll import Streak, day_at, moment_of
from bot.features.training.service.starters import starter_set
from bot.matches.model.conditions import DAY, HOUR


def intervals(*answers):
    schedule, now, days = Schedule(), 1_800_000_000, []
    for right in answers:
        schedule = schedule.after(right=right, now=now)
        days.append((schedule.due_at - now) / DAY)
        now = schedule.due_at
    return days


def test_a_drill_returns_ever_later_up_to_a_year_and_soon_after_a_lapse():
    assert intervals(False, *[True] * 7) == [1, 2, 6, 17, 44, 102, 220, 365]
    assert intervals(True, True, True, False) == [2, 11, 46, 3]


def test_a_streak_ends_with_a_wrong_answer_or_a_day_missed():
    streak = Streak().after(10, right=True).after(11, right=True)
    assert [streak.on(day) for day in (11, 12, 13)] == [2, 2, 0]
    assert streak.after(12, right=False) == Streak(12, 0, 2, 2, 3)
    assert streak.after(13, right=True) == Streak(13, 1, 2, 3, 3)


def test_a_day_is_the_servers_own_even_when_its_clocks_change():
    day = date(2026, 3, 29).toordinal()
    begins, ends = (moment_of(each, "Europe/Berlin") for each in (day, day + 1))
    assert ends - begins == 23 * HOUR
    assert [day_at(at, "Europe/Berlin") - day for at in (begins - 1, begins, ends)] == [-1, 0, 1]


def test_swapping_colours_takes_the_cube_and_the_score_along():
    whites = read_id("XGID=aa----E-C---eE---c-e----B-:1:-1:-1:52:1:3:0:7:6")
    assert write_xgid(black_to_act(whites)) == "XGID=-b----E-C---eE---c-e----AA:1:1:1:52:3:1:0:7:6"


def test_the_starters_are_different_decisions_for_black_whose_answers_all_read_back():
    starters = starter_set()
    assert len({match.game.position for match in starters}) == len(starters) >= 60
    for match in starters:
        assert has_choice(match) and match.to_act is Color.BLACK
        for choice in cube_choices(match):
            assert read_answer(match, write_answer(match, choice)) == choice
        position, dice = match.game.position, match.game.dice
        for play in legal_plays(position, dice)[:20] if dice else ():
            read = read_answer(match, write_answer(match, Move(play.steps)))
            assert play_out(position, dice, read.steps) == play.result
