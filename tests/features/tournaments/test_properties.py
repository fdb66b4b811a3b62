"""Every field from 2 to 128, with random results, no-shows and withdrawals.

Above 32 players the slower formats take the fields in turn. EVERY_FIELD=1 plays them all in each.
"""

import os
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
import rustworkx

from bot.backgammon.rules import Refusal
from bot.features.tournaments.model import bracket, divisions, progress
from bot.features.tournaments.model.season import season_table
from bot.features.tournaments.model.standings import champion, records, standings
from bot.features.tournaments.model.state import Decision, Result, System, Tournament


def fields(turn=None):
    everything = turn is None or os.environ.get("EVERY_FIELD")
    return [size for size in range(2, 129) if everything or size <= 32 or size % 4 == turn]


def result(pairing, chance, trouble):
    if chance.random() < trouble:
        outcome = Result(Decision.WALKOVER, chance.choice([*pairing.players, None]))
        return pairing._replace(result=outcome)
    winner = chance.choice(pairing.players)
    score = (3, 1) if winner == pairing.first else (1, 3)
    return pairing._replace(result=Result(Decision.PLAYED, winner, score), begun=True)


def play(tournament, seed, trouble, on_draw=lambda tournament: None):
    """To the end, half of the open matches at a time. No step may rewrite a result."""
    chance = random.Random(seed)
    tournament = progress.advance(tournament)
    while waiting := tournament.undecided:
        playing = [player for pairing in waiting for player in pairing.players]
        assert len(playing) == len(set(playing))
        assert not set(playing) & tournament.withdrawn
        before = tournament
        if chance.random() < trouble:
            tournament = progress.withdraw(tournament, chance.randrange(tournament.size))
        elif chance.random() < trouble and progress.takes_late_entries(tournament):
            tournament = progress.enter_late(tournament) if tournament.size < 128 else tournament
        else:
            some = waiting if chance.random() < 0.7 else waiting[: len(waiting) // 2 + 1]
            tournament = progress.decide(tournament, *(result(p, chance, trouble) for p in some))
        for old, new in zip(before.rounds, tournament.rounds, strict=False):
            assert old is new or all(new[p.table] == p for p in old.values() if p.result)
        if len(tournament.rounds) > len(before.rounds):
            on_draw(tournament)
    assert tournament.is_over
    return tournament


def is_fairly_drawn(tournament):
    *earlier, drawn = tournament.rounds
    history = [pairing for tables in earlier for pairing in tables.values()]
    met = {frozenset(pairing.players) for pairing in history}
    byes = Counter(pairing.first for pairing in history if pairing.second is None)
    players = [player for pairing in drawn.values() for player in pairing.players]
    due_a_bye = [p for p in players if byes[p] == min(byes[other] for other in players)]
    resting = [pairing.first for pairing in drawn.values() if pairing.second is None]
    assert len(resting) == len(players) % 2
    assert set(resting) <= set(due_a_bye)
    if any(p.second is not None and frozenset(p.players) in met for p in drawn.values()):
        fresh = [pair for pair in combinations(players, 2) if frozenset(pair) not in met]
        graph = rustworkx.PyGraph()
        graph.extend_from_edge_list(fresh + [(p, tournament.size) for p in due_a_bye if resting])
        assert len(rustworkx.max_weight_matching(graph, max_cardinality=True)) < len(drawn)


def is_fully_ranked(tournament):
    rows = standings(tournament)
    assert sorted(row.player for row in rows) == list(range(tournament.size))
    assert [row.place for row in rows] == list(range(1, tournament.size + 1))
    wins = Counter(pairing.winner for pairing in tournament.pairings)
    assert all(row.record.points == wins[row.player] for row in rows)
    order = [(not row.record.came, -row.record.points) for row in rows]
    assert order == sorted(order)


@pytest.mark.parametrize("lives", [1, 2, 3])
@pytest.mark.long
def test_a_knockout_leaves_one_player_with_a_life(lives):
    for size in fields(lives if lives > 1 else None):
        trouble = 0.15 * (size % 3 > 0)
        check = {"on_draw": is_fairly_drawn} if lives > 1 else {}
        done = play(Tournament(System.KNOCKOUT, size, lives), size, trouble, **check)
        losses = Counter(x for p in done.pairings for x in p.players if x != p.winner)
        left = [x for x in range(size) if losses[x] < lives and x not in done.withdrawn]
        assert len(left) <= 1 if trouble else len(left) == 1
        assert champion(done) == next((x for x in left if records(done)[x].came), None)
        assert max(losses.values()) <= lives
        rows = standings(done)
        assert sorted(row.player for row in rows) == list(range(size))
        assert not left or (rows[0].player, rows[1].place) == (left[0], 2)


def test_a_swiss_ranks_everyone_with_no_avoidable_rematch_or_second_bye():
    for size in fields(0):
        is_fully_ranked(play(Tournament(System.SWISS, size), size, 0.1, is_fairly_drawn))


def test_a_small_swiss_with_many_rounds_is_still_drawn_fairly():
    for seed in range(200):
        swiss = Tournament(System.SWISS, 2 + seed % 9, swiss_rounds=3 + seed % 7)
        done = play(swiss, seed, 0.05 * (seed % 2), is_fairly_drawn)
        is_fully_ranked(done)
        met = Counter(frozenset(pairing.players) for pairing in done.pairings)
        assert max(met.values()) == 1  # a bye is a set of one
        if seed % 2 == 0:
            assert len(done.rounds) == min(swiss.swiss_rounds, done.size - 1 + done.size % 2)


@pytest.mark.parametrize(("size", "rounds"), [(5, 4), (6, 4), (6, 5), (8, 7), (11, 10), (16, 15)])
def test_no_draw_forces_a_rematch_later(size, rounds):
    for seed in range(240 // size // (1 + size // 8)):
        done = play(Tournament(System.SWISS, size, swiss_rounds=rounds), seed, 0)
        assert len({frozenset(p.players) for p in done.pairings}) == rounds * ((size + 1) // 2)


def test_a_swiss_of_the_usual_length_leaves_at_most_one_player_unbeaten():
    for seed in range(400):
        done = play(Tournament(System.SWISS, 3 + seed % 16), seed, 0)
        assert sum(record.losses == 0 for record in records(done)) <= 1


def test_buchholz_is_the_points_of_opponents_played_and_ones_own_for_the_rest():
    def check(tournament):
        points, expected = Counter(p.winner for p in tournament.pairings), Counter()
        for p in (each for each in tournament.pairings if each.result):
            for player in p.players:
                expected[player] += points[p.opponent(player) if p.result.score else player]
        assert all(row.buchholz == expected[row.player] for row in standings(tournament))

    for seed in range(40):
        check(play(Tournament(System.SWISS, 3 + seed % 10), seed, 0.2, check))


FORMATS = [*((system, 1) for system in System), (System.KNOCKOUT, 2)]


@pytest.mark.parametrize(("system", "lives"), FORMATS)
def test_if_nobody_comes_there_is_no_champion_and_no_season_point(system, lives):
    for size in range(2, 14):
        for leavers in range(min(size, 3)):
            tournament = progress.advance(Tournament(system, size, lives))
            for player in range(leavers):
                tournament = progress.withdraw(tournament, player)
            while waiting := tournament.undecided:
                missed = (p._replace(result=Result(Decision.WALKOVER, None)) for p in waiting)
                tournament = progress.decide(tournament, *missed)
            assert champion(tournament) is None
            assert season_table([(tournament, range(size))]) == []


@pytest.mark.parametrize("system", [System.SWISS, System.LEAGUE])
def test_a_no_show_that_is_corrected_to_a_win_withdraws_nobody(system):
    for size in range(2, 14):
        tournament, chance = progress.advance(Tournament(system, size)), random.Random(size)
        while not tournament.withdrawn and tournament.undecided:
            p = tournament.undecided[0]
            absent = p._replace(result=Result(Decision.WALKOVER, p.opponent(0)))
            tournament = progress.decide(
                tournament, absent if 0 in p.players else result(p, chance, 0)
            )
        for missed in tournament.pairings:
            if missed.result and missed.result.decision is Decision.WALKOVER:
                assert not progress.award(tournament, missed, 0).withdrawn


@pytest.mark.parametrize(("system", "lives"), FORMATS[1:])
def test_everyone_still_in_has_a_match_or_is_known_to_have_none(system, lives):
    def check(tournament):
        if not tournament.is_over:
            free = progress.without_opponent(tournament, len(tournament.rounds) - 1)
            playing = [player for p in tournament.undecided for player in p.players]
            left = [row.player for row in standings(tournament) if row.still_in]
            assert sorted(free + playing) == sorted(left)

    for size in range(3, 20):
        play(Tournament(system, size, lives), size, 0.1, check)


def test_divisions_play_among_themselves_and_keep_the_places_that_were_earned():
    for seed in range(30):
        chance, count, places = random.Random(seed), 2 + seed % 3, {}
        for _season in range(3):
            players = chance.sample(range(26), chance.randint(20, 26))
            split = divisions.split(players, count, places)
            order = [player for division in split for player in division]
            assert sorted(order) == sorted(players)
            for number, division in enumerate(split):
                for was in (places[player] for player in division if player in places):
                    assert number <= was.division
                    assert was.move <= 0 or number == was.division or len(split) < count
            league = Tournament(System.LEAGUE, len(order), divisions=tuple(map(len, split)))
            done = play(league, seed, 0)
            pairs = [pair for seeds in done.division_seeds for pair in combinations(seeds, 2)]
            assert sorted(p.players for p in done.pairings) == pairs
            assert champion(done) in done.division_seeds[0]
            places = {order[n]: place for n, place in divisions.earned(done).items()}
            assert sum(place.move for place in places.values()) == 0


def test_no_two_matches_of_a_bracket_need_the_same_table_at_once():
    for size in range(2, 42):
        cup, chance = progress.advance(Tournament(System.KNOCKOUT, size)), random.Random(size)
        numbers = bracket.table_numbers(size)
        while waiting := cup.undecided:
            in_use = [numbers[pairing.round][pairing.table] for pairing in waiting]
            assert len(set(in_use)) == len(in_use)
            assert set(in_use) <= set(range(1, size // 2 + 1))
            cup = progress.decide(cup, result(chance.choice(waiting), chance, 0))


def test_a_champion_who_was_announced_wins_every_tie_until_a_result_changes():
    ties = 0
    for seed in range(20):
        done = play(Tournament(System.SWISS, 7, swiss_rounds=2), seed, 0)
        first, second, *_others = standings(done)
        crowned = replace(done, crowned=second.player)
        is_tied = first.record.points == second.record.points
        assert champion(crowned) == (second if is_tied else first).player
        assert champion(crowned.with_pairings(next(done.pairings))) == first.player
        ties += is_tied
    assert ties


def test_in_a_league_everyone_meets_everyone_once():
    for size in fields(1):
        done = play(Tournament(System.LEAGUE, size), size, 0.05)
        assert sorted(p.players for p in done.pairings) == list(combinations(range(size), 2))
        is_fully_ranked(done)


@pytest.mark.parametrize(("system", "lives"), FORMATS)
def test_it_finishes_whatever_is_corrected_or_voided(system, lives):
    for seed in range(60):
        chance = random.Random(seed)
        tournament = progress.advance(Tournament(system, 2 + seed % 11, lives))
        for _step in range(30):
            pairing = chance.choice([p for p in tournament.pairings if p.second is not None])
            if not pairing.result:
                tournament = progress.decide(tournament, result(pairing, chance, 0.2))
            elif pairing.result.decision is Decision.PLAYED and chance.random() < 0.3:
                tournament = progress.void(tournament, pairing)
            else:
                winner = chance.choice(pairing.players)
                try:
                    tournament = progress.award(tournament, pairing, winner)
                except Refusal:
                    assert pairing.winner == winner or system is System.KNOCKOUT
                else:
                    assert tournament.rounds[pairing.round][pairing.table].winner == winner
        done = play(tournament, seed, 0)
        if system is System.KNOCKOUT:
            left = [row.player for row in standings(done) if row.still_in]
            assert champion(done) == next((x for x in left if records(done)[x].came), None)
            assert len(left) <= 1
        else:
            is_fully_ranked(done)
