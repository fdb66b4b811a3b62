import pytest

from bot.backgammon.rules import Refusal
from bot.features.tournaments.model import divisions, progress
from bot.features.tournaments.model.season import season_table
from bot.features.tournaments.model.standings import champion, standings
from bot.features.tournaments.model.state import Decision, Pairing, Result, System, Tournament


def start(system, size, **more):
    return progress.advance(Tournament(system, size, **more))


def waiting(tournament):
    return [pairing.players for pairing in tournament.undecided]


def between(tournament, *players):
    return [p for p in tournament.pairings if set(players) <= set(p.players)][-1]


def win(tournament, *winners, decision=Decision.PLAYED, loser_scores=0):
    for winner in winners:
        pairing, score = between(tournament, winner), None
        if decision is Decision.PLAYED:
            score = (5, loser_scores) if winner == pairing.first else (loser_scores, 5)
        result = Result(decision, winner, score)
        tournament = progress.decide(tournament, pairing._replace(result=result))
    return tournament


def order(tournament):
    return [row.player for row in standings(tournament)]


def test_top_seeds_get_the_byes_and_a_match_starts_once_its_players_are_known():
    cup = start(System.KNOCKOUT, 5)
    assert waiting(cup) == [(3, 4), (1, 2)]
    assert waiting(win(cup, 4)) == [(1, 2), (0, 4)]


def test_those_who_go_out_in_one_round_share_a_place():
    cup = win(start(System.KNOCKOUT, 4), 0, 2, 2)
    assert [(row.place, row.player) for row in standings(cup)] == [(1, 2), (2, 0), (3, 1), (3, 3)]


def test_when_neither_comes_the_next_opponent_has_a_bye():
    cup = start(System.KNOCKOUT, 4)
    cup = progress.decide(cup, between(cup, 0)._replace(result=Result(Decision.WALKOVER, None)))
    assert champion(cup) is None
    assert champion(win(cup, 2)) == 2


def test_with_two_lives_equal_losses_meet():
    assert waiting(win(start(System.KNOCKOUT, 4, lives=2), 0, 3)) == [(0, 3), (1, 2)]


def test_a_correction_changes_who_goes_on_until_the_next_match_begins():
    cup = win(start(System.KNOCKOUT, 4), 0, 1)
    assert waiting(progress.award(cup, between(cup, 0, 3), 3)) == [(3, 1)]
    cup = cup.with_pairings(between(cup, 0, 1)._replace(begun=True))
    with pytest.raises(Refusal, match="a later match depends on it"):
        progress.award(cup, between(cup, 0, 3), 3)


def test_a_void_scores_nothing_but_leaves_a_bracket_standing():
    league = win(start(System.LEAGUE, 2), 1)
    league = progress.void(league, between(league, 1))
    assert [(r.record.points, r.record.losses) for r in standings(league)] == [(0, 0), (0, 0)]
    assert champion(league) is None
    cup = win(start(System.KNOCKOUT, 4), 0, 1)
    assert waiting(progress.void(cup, between(cup, 0, 3))) == [(0, 1)]


def test_a_swiss_opens_with_the_top_half_against_the_bottom_and_credits_the_bye():
    swiss = start(System.SWISS, 7)
    assert waiting(swiss) == [(0, 3), (1, 4), (2, 5)]
    assert (order(swiss)[0], standings(swiss)[0].record.points) == (6, 1)


def test_a_swiss_no_show_is_withdrawn_ranks_last_and_may_come_back():
    swiss = win(start(System.SWISS, 4, swiss_rounds=3), 2, decision=Decision.WALKOVER)
    assert swiss.withdrawn == {0}
    assert order(win(swiss, 1))[-1] == 0
    assert (0, 3) in waiting(win(progress.rejoin(swiss, 0), 1))


def test_a_late_entrant_plays_from_the_next_round_until_half_way():
    swiss = win(progress.enter_late(start(System.SWISS, 4)), 0, 1)
    assert swiss.total_rounds == 2
    assert between(swiss, 4).second is not None
    with pytest.raises(Refusal, match="too late"):
        progress.enter_late(swiss)


def test_a_league_drops_a_player_at_their_second_no_show_running():
    league = start(System.LEAGUE, 4)
    for withdrawn in (set(), {3}):
        absent = between(league, 3)
        other = next(p for p in league.undecided if p != absent)
        league = win(win(league, absent.first, decision=Decision.WALKOVER), other.first)
        assert league.withdrawn == withdrawn
    assert between(league, 3).result.decision is Decision.WITHDRAWAL


def test_a_match_that_has_begun_outlasts_a_withdrawal():
    cup = start(System.KNOCKOUT, 2)
    assert champion(progress.withdraw(cup, 0, opponent_came=True)) == 1
    cup = cup.with_pairings(between(cup, 0)._replace(begun=True))
    assert waiting(progress.withdraw(cup, 0)) == [(0, 1)]


def league_of(size, results):
    league = start(System.LEAGUE, size)
    while league.undecided:
        winner, loser_scores = results[league.undecided[0].players]
        league = win(league, winner, loser_scores=loser_scores)
    return league


def test_head_to_head_comes_before_score_difference():
    results = {(0, 1): (1, 4), (0, 2): (0, 0), (0, 3): (0, 0)}
    results |= {(1, 2): (1, 4), (1, 3): (3, 0), (2, 3): (2, 4)}
    assert order(league_of(4, results)) == [1, 0, 2, 3]


def test_score_difference_settles_a_circle():
    assert order(league_of(3, {(0, 1): (0, 4), (1, 2): (1, 3), (0, 2): (2, 0)})) == [2, 1, 0]


def test_stronger_opponents_break_a_swiss_tie():
    swiss = win(start(System.SWISS, 8, swiss_rounds=2), 0, 1, 2, 3)
    swiss = win(swiss, 0, 1, 5, 6)
    assert [(row.player, row.buchholz) for row in standings(swiss)[:2]] == [(1, 2), (0, 1)]


def test_a_season_counts_a_point_for_coming_and_one_for_each_player_below():
    first = win(start(System.KNOCKOUT, 4), 0, 1, 0)
    second = win(start(System.KNOCKOUT, 2), 0, decision=Decision.WALKOVER)
    table = season_table([(first, [10, 11, 12, None]), (second, [11, 12])])
    assert table == [(1, 11, 5, 1, 2), (2, 10, 4, 1, 1), (3, 12, 1, 0, 1)]


def swiss_after(size, total, *rounds):
    """Each round lists its pairs with the winner first, by seeds that count from 1."""
    played = [
        Pairing(number, table, won - 1, lost - 1, Result(Decision.PLAYED, won - 1, (5, 0)))
        for number, pairs in enumerate(rounds)
        for table, (won, lost) in enumerate(pairs)
    ]
    return progress.advance(
        Tournament(System.SWISS, size, swiss_rounds=total).with_pairings(*played)
    )


def test_the_two_unbeaten_of_six_meet_in_the_third_round():
    swiss = swiss_after(6, 3, [(1, 4), (2, 5), (3, 6)], [(1, 2), (3, 4), (5, 6)])
    assert waiting(swiss) == [(0, 2), (1, 5), (4, 3)]


def test_a_draw_leaves_room_for_the_last_round():
    swiss = swiss_after(6, 4, [(1, 4), (2, 5), (3, 6)], [(2, 1), (3, 4), (6, 5)])
    assert {frozenset(pair) for pair in waiting(swiss)} != set(
        map(frozenset, [(1, 2), (0, 5), (3, 4)])
    )


def test_buchholz_counts_an_opponent_once_played_and_a_bye_as_the_players_own_points():
    assert [row.buchholz for row in standings(swiss_after(4, 2, [(1, 3), (2, 4)]))] == [0, 0, 1, 1]
    with_bye, *_others = standings(start(System.SWISS, 3))
    assert (with_bye.player, with_bye.buchholz) == (2, 1)


def test_a_swiss_has_no_more_rounds_than_its_players_allow():
    assert start(System.SWISS, 3, swiss_rounds=5).total_rounds == 3
    swiss = progress.withdraw(start(System.SWISS, 3, swiss_rounds=5), 2)
    assert champion(win(swiss, 1)) == 1


def test_nobody_comes_back_for_a_round_that_will_not_be_drawn():
    swiss = progress.withdraw(start(System.SWISS, 4, swiss_rounds=1), 0)
    with pytest.raises(Refusal, match="too late"):
        progress.rejoin(swiss, 0)


def test_a_correction_does_not_bring_back_someone_who_chose_to_leave():
    swiss = progress.withdraw(start(System.SWISS, 4), 0)
    assert progress.award(swiss, between(swiss, 0), 0).withdrawn == {0}


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        (range(9), [[0, 1, 3], [2, 4, 6], [5, 7, 8]]),
        ([20, 21, 22, *range(9)], [[0, 1, 3, 4], [2, 6, 7, 8], [5, 20, 21, 22]]),
        ([0, 1, 2, 3, 4, 5, 6], [[0, 1, 3], [2, 4, 6, 5]]),
        (range(1, 9), [[1, 3, 4], [2, 6, 7], [5, 8]]),
    ],
)
def test_promotion_and_relegation_hold_whoever_joins_or_leaves(players, expected):
    league = start(System.LEAGUE, 9, divisions=(3, 3, 3))
    while league.undecided:
        league = win(league, league.undecided[0].first)
    assert divisions.split(list(players), 3, divisions.earned(league)) == expected
