import hmac
from collections import Counter

import pytest

from bot.backgammon import dice
from bot.backgammon.rules import ROLLS, Dice
from bot.narration.fairness import chance_of_doubles, chance_of_faces, dice_lines

SEED = bytes(range(32))


def test_all_36_outcomes_are_equally_likely():
    counts = Counter(dice.throw(SEED, n, 1) for n in range(1, 36_001))
    assert set(counts) == {(a, b) for a in range(1, 7) for b in range(1, 7)}
    # Fair dice exceed 66.6 once in a thousand, at 35 degrees of freedom.
    assert sum((seen - 1000) ** 2 / 1000 for seen in counts.values()) < 66.6


def test_the_seed_alone_does_not_give_the_roll():
    assert len({dice.throw(SEED, 1, event) for event in range(500)}) == 36


def test_bytes_that_would_favour_low_faces_are_skipped(monkeypatch):
    digests = iter([bytes([255] * 31 + [251]), bytes([252, 6] + [0] * 30)])
    monkeypatch.setattr(hmac, "digest", lambda *_: next(digests))
    assert dice.throw(SEED, 1, 1) == (6, 1)


def test_each_match_has_a_seed_of_its_own():
    assert len({dice.new_seed() for _ in range(10)}) == 10


def test_the_chances_agree_with_known_values():
    assert chance_of_doubles(3, 3) == pytest.approx(1 / 216)
    assert chance_of_doubles(1, 2) == pytest.approx(11 / 36)
    # These counts give a chi-squared of 11.2; the 5% point at five degrees of freedom is 11.07.
    assert chance_of_faces([18, 4, 8, 12, 8, 10]) == pytest.approx(0.0476, abs=0.0005)


def test_the_verdict_in_words():
    fair = {roll: 10 if roll.is_double else 20 for roll in ROLLS}
    assert ["ordinary" in line for line in dice_lines(fair)[1:]] == [True, True]
    assert ["unusual" in line for line in dice_lines({**fair, Dice(6, 6): 90})[1:]] == [True, True]
    assert "I need 36 rolls" in dice_lines({Dice(6, 6): 5})[1]
