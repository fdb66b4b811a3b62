"""What holds over any match, in every variant and format."""

from random import Random

from hypothesis import given, settings

from bot.backgammon.rules import (
    BAR,
    Color,
    Match,
    Move,
    events,
    legal_plays,
    next_steps,
    play_out,
    replay,
    split_games,
)
from tests.backgammon.rules.chance import random_match, seeds

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=20)


@seeded
@given(seeds)
def test_checkers_are_conserved_and_never_share_a_point(seed):
    terms, actions = random_match(seed)
    for _, _, match in events(Match.start(terms), actions):
        position = match.game.position
        assert [sum(side) for side in position] == [terms.variant.checkers] * 2
        assert min(*position.mine, *position.theirs) >= 0
        assert not any(position.mine[p] and position.opposing(p) for p in range(1, BAR))


@seeded
@given(seeds)
def test_every_match_ends_without_anyone_giving_up_and_its_games_add_up(seed):
    terms, actions = random_match(seed, quitting=0)
    end = replay(Match.start(terms), actions)
    assert end.over
    for color in Color:
        assert end.score[color] == sum(r.points for r in end.results if r.winner is color)
    if terms.is_match:
        assert end.score[end.winner] >= terms.length > end.score[end.winner.opponent]


@seeded
@given(seeds)
def test_the_log_replays_to_the_same_state_whole_or_game_by_game(seed):
    terms, actions = random_match(seed)
    start = Match.start(terms)
    games = split_games(start, actions)
    assert [action for game in games for action in game.actions] == actions
    assert replay(*games[-1]) == replay(start, actions)
    assert sum(game.start.game.crawford for game in games) <= 1


@settings(seeded, max_examples=8)
@given(seeds)
def test_any_chain_of_offered_steps_ends_in_a_legal_play(seed):
    terms, actions = random_match(seed)
    rng = Random(seed)
    for before, action, _ in events(Match.start(terms), actions[:150]):
        if isinstance(action, Move) and action.steps:
            position, dice, steps = before.game.position, before.game.dice, []
            while offered := next_steps(position, dice, steps):
                steps.append(rng.choice(offered))
            results = [play.result for play in legal_plays(position, dice)]
            assert play_out(position, dice, steps) in results
