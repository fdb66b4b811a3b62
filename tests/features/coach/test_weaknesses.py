"""What a report claims, and from how few decisions."""

import pytest

from bot.backgammon.engine import DecisionKind as Kind
from bot.backgammon.engine import PlayerReview, Tally
from bot.features.coach.model.weaknesses import Report
from bot.features.coach.narration.weaknesses import report_lines, report_notes


def side(**tallies):
    kinds = {Kind[name.upper()]: Tally(*tally) for name, tally in tallies.items()}
    whole = Tally.total(kinds.values())
    return PlayerReview(whole.loss, whole.decisions, kinds=kinds)


def text(*matches):
    report = Report(matches)
    return "\n".join([*report_lines(report), *report_notes(report)])


def test_nothing_is_claimed_from_too_few_decisions():
    assert "I have 0" in text()
    few = text(side(priming=(99, 30, 5)))
    assert "I have 99" in few and "PR" not in few and "Priming" not in few
    assert "Your PR is **25.0**" in text(side(priming=(100, 30, 5)))


def test_each_kind_has_its_own_pr_once_it_has_enough_decisions():
    half = side(racing=(50, 2, 0.2), missed_double=(10, 2, 0.3), wrong_pass=(9, 3, 2))
    shown = text(half, half)
    assert "- Racing home: 4 of 100 · PR **2.0**\n" in shown
    assert "- Missed doubles: 4 of 20 · PR **15.0**\n" in shown
    assert "- Wrong drops: 6 of 18\n" in shown


def test_the_two_costliest_habits_are_to_be_practised():
    match = side(
        racing=(100, 5, 0.5),
        priming=(40, 8, 1.5),
        attacking=(40, 2, 3),  # two slips
        wrong_take=(19, 5, 3),  # too few decisions
        missed_double=(10, 2, 1),
        wrong_double=(10, 2, 1),
    )
    assert Report([match]).to_practise == [("doubling", 0.2), ("priming", 0.15)]


@pytest.mark.parametrize(
    ("prs", "said"),
    [
        ((20, 21, 19, 20, 5, 6, 4), "To see a trend I need 8"),
        ((20, 21, 19, 20, 5, 6, 4, 5), "improving: PR 20.0 in your earlier matches, and 5.0"),
        ((5, 6, 4, 5, 20, 21, 19, 20), "You are playing worse"),
        ((20, 5, 25, 10, 4, 20, 6, 10), "No clear trend: PR 15.0"),
    ],
)
def test_a_trend_must_stand_out_from_the_spread_of_the_matches(prs, said):
    assert said in text(*(side(racing=(50, 5, pr / 10)) for pr in prs))


def test_a_review_from_before_kinds_counts_only_in_the_pr():
    shown = text(PlayerReview(2, 100))
    assert "**10.0**" in shown and "too early" in shown and "1 older analysis" in shown
