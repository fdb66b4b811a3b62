"""The shipped file against a one-roll look-ahead that uses nothing but the bot's rules."""

import random

import numpy as np
import pytest

from bot.backgammon.engine import Chances
from bot.backgammon.engine.hypergammon.columns import CHANCES, COLUMNS, EQUITIES
from bot.backgammon.engine.hypergammon.placements import placements
from bot.backgammon.engine.hypergammon.solution import SHIPPED_FILE, shipped
from bot.backgammon.engine.hypergammon.table import ROUNDING, STEPS, join_bytes, split_bytes
from bot.backgammon.rules import BAR, HYPERGAMMON, OFF, ROLLS, Position, legal_plays, win_against


def sample(count, wanted):
    chance, found = random.Random(7), []
    while len(found) < count:
        position = Position(*chance.choices(placements(3)[1:], k=2))
        shared = any(position.mine[point] and position.opposing(point) for point in range(1, BAR))
        if not shared and wanted(position):
            found.append(position)
    return found


def points(chances):
    return sum(result * chance for result, chance in chances.outcomes().items())


def after_each(results):
    """My chances and my six equities after each play."""
    rows = shipped().look_up([result.flipped() for result in results]).tolist()
    for result, row in zip(results, rows, strict=True):
        if result.mine[OFF] == 3:
            win = win_against(result.theirs)
            yield Chances.certain(win), [win, win, win, 1, 1, 1]
            continue
        owned, unavailable, centred, jacoby, beavers, win_only = row[EQUITIES]
        doubled = min(1, 2 * unavailable)
        theirs = [
            unavailable,
            max(owned, doubled),
            max(centred, doubled),
            max(jacoby, doubled),
            max(beavers, min(doubled, 4 * unavailable)),
            win_only,
        ]
        yield Chances(*row[CHANCES]).flipped(), [-equity for equity in theirs]


def look_ahead(position):
    total = np.zeros(COLUMNS)
    for dice in ROLLS:
        results = [play.result for play in legal_plays(position, dice)] or [position]
        chances, equities = zip(*after_each(results), strict=True)
        best = [*max(chances, key=points), *np.max(equities, axis=0)]
        total += np.array(best) * (1 if dice.is_double else 2) / 36
    return total


def errors(positions):
    return abs(shipped().look_up(positions) - [look_ahead(position) for position in positions])


@pytest.mark.parametrize(
    "wanted",
    [
        lambda position: position.has_contact,
        lambda position: position.mine[BAR] and max(position.theirs[1:7]) > 1,
        lambda position: position.has_contact and position.mine[OFF] + position.theirs[OFF],
    ],
    ids=["contact", "blocked on the bar", "bearing off"],
)
def test_values_follow_from_the_next_roll(wanted):
    found = errors([HYPERGAMMON.start, *sample(60, wanted)])
    # Both sides of the comparison are rounded.
    assert found.max() <= 2 * ROUNDING
    assert found.mean() <= ROUNDING / 5


def test_races_follow_from_the_next_roll_more_closely():
    found = errors(sample(60, lambda position: not position.has_contact))
    assert found[:, EQUITIES].max() <= 1.5 / STEPS  # a double's rounding counts twice
    assert found.mean() <= 0.5 / STEPS


def test_chances_are_possible():
    positions = sample(3000, lambda position: True)
    for position, row in zip(positions, shipped().look_up(positions), strict=True):
        chances = Chances(*row[CHANCES])
        assert min(chances.outcomes().values()) >= 0
        assert not (position.theirs[OFF] and chances.gammon)
        assert not (position.mine[OFF] and chances.lose_gammon)


def test_the_file_is_small_enough_to_ship():
    assert SHIPPED_FILE.stat().st_size <= 15_000_000


def test_numbers_survive_being_split_into_bytes():
    numbers = np.array([[0, 1, -1], [32767, -32768, 300]])
    assert np.array_equal(join_bytes(split_bytes(numbers, 2)), numbers)
    with pytest.raises(OverflowError):
        split_bytes(numbers + 1, 2)
