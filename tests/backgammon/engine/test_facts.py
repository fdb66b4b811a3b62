import random
from itertools import product

import pytest

from bot.backgammon.engine import Chances, PlayFacts, take_point
from bot.backgammon.engine.equity.cube_model import cubeful_worth
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.rules import OFF, ROLLS, Color, Position, legal_plays
from tests.backgammon.engine.situations import START, situation


def sequences(movers, targets, dice):
    """Every way to play `dice` in order, as (dice used, hit), without the rules.

    Both sides are lists of checkers, on the mover's points.
    """
    found = []
    for source in {25} if 25 in movers else set(movers):
        if not dice:
            break
        to = source - dice[0]
        bears_off = max(movers) <= 6 and (to == 0 or source == max(movers))
        if targets.count(to) < 2 if to > 0 else bears_off:
            rest = list(movers)
            rest.remove(source)
            left = [point for point in targets if point != to]
            for used, hit in sequences(rest + [to] * (to > 0), left, dice[1:]):
                found.append(((dice[0], *used), hit or left != targets))
    return set(found) or {((), False)}


def checkers(side):
    return [point for point, count in enumerate(side) for _ in range(count) if point]


def shots_by_brute_force(position):
    movers = checkers(position.theirs)
    targets = [25 - point for point in checkers(position.mine) if point < 25]
    shots = 0
    for a, b in product(range(1, 7), repeat=2):
        orders = [(a,) * 4] if a == b else [(a, b), (b, a)]
        ways = set().union(*(sequences(movers, targets, order) for order in orders))
        most = max((len(used), sum(used)) for used, _ in ways)
        shots += any(hit for used, hit in ways if (len(used), sum(used)) == most)
    return shots


def test_the_facts_of_random_plays_match_a_brute_force_count():
    chance, before, seen = random.Random(5), START, set()
    for turn in range(240):
        plays = legal_plays(before, chance.choice(ROLLS))
        steps, after = chance.choice(plays) if plays else ((), before)
        if turn % 5 == 0:
            facts, mine = PlayFacts(before, after), checkers(after.mine)
            assert facts.shots == shots_by_brute_force(after)
            assert facts.hits == {step.target for step in steps if step.hit}
            assert facts.points == {p for p in mine if mine.count(p) > 1 and p < 25}
            assert facts.lead == sum(checkers(after.theirs)) - sum(mine)
            assert facts.back == sum(point > 18 for point in mine)
            assert facts.home == 15 - sum(p > 6 for p in mine)
            seen.add(facts.shots)
        before = START if after.mine[OFF] == 15 else after.flipped()
    assert len(seen) > 12


@pytest.mark.parametrize(("distance", "shots"), [(1, 11), (6, 17), (7, 6), (12, 3), (13, 0)])
def test_a_lone_blot_has_the_shots_in_every_book(distance, shots):
    position = Position.of({1 + distance: 1}, {24: 1})
    assert PlayFacts(position, position).shots == shots


@pytest.mark.parametrize("away", [None, (2, 2), (4, 2), (3, 7), (9, 9)])
@pytest.mark.parametrize("gammons", [0, 0.3])
def test_the_take_point_is_where_a_take_and_a_drop_are_level(away, gammons):
    def chances(win):
        return Chances(win, gammons * win, 0, 0.1 * (1 - win), 0)

    match = situation(away=away)
    stakes = Stakes.of(match, Color.BLACK)
    first_take = next(
        wins / 1000
        for wins in range(1, 1000)
        if cubeful_worth(chances(1 - wins / 1000), stakes.doubled().payoffs) <= stakes.worth(1)
    )
    assert take_point(match, chances(0.7)) == pytest.approx(first_take, abs=0.001)


def test_the_take_points_that_players_learn():
    no_gammons = Chances(0.7, 0, 0, 0, 0)
    assert take_point(situation(), no_gammons) == pytest.approx(0.215, abs=0.003)
    assert take_point(situation(away=(2, 2)), no_gammons) == pytest.approx(0.323, abs=0.001)
