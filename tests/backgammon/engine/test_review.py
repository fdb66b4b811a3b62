import json
from dataclasses import replace

import pytest

from bot.backgammon.engine import Level, Mistake, Review, performance_rating, skill_band
from bot.backgammon.engine.equity.match_equity import match_equity
from bot.backgammon.rules import (
    Accept,
    Beaver,
    Color,
    Dice,
    Double,
    Drop,
    Forfeit,
    Format,
    GameLog,
    Illegal,
    Match,
    Move,
    Resign,
    Roll,
    Step,
    Stop,
    Take,
    Terms,
    Win,
    events,
    split_games,
)
from bot.features.coach.narration.coaching import WIDTH, mistake_text, review_lines
from tests.backgammon.engine.situations import (
    FAR_AHEAD,
    SINGLE,
    needs_bgsage,
    play_through,
    situation,
)

pytestmark = needs_bgsage

BLACK_31, WHITE_31 = Roll(Dice(3, 1)), Roll(Dice(1, 3))
FIVE_POINT = Move((Step(8, 5, 3), Step(6, 5, 1)))
BLUNDER = Move((Step(6, 3, 3), Step(3, 2, 1)))


def games_of(*actions, terms=SINGLE):
    return split_games(Match.start(terms), actions)


async def test_a_blunder_is_charged_to_whoever_made_it(engine, color):
    games = games_of((BLACK_31, WHITE_31)[color], BLUNDER, BLACK_31, FIVE_POINT)
    review = await engine.review(games, user=1)
    (mistake,) = review.mistakes
    assert (mistake.game, mistake.index, mistake.color) == (0, 1, color)
    assert (mistake.made, mistake.best) == (BLUNDER, FIVE_POINT)
    assert review.players[color].checker_loss == mistake.loss > 0.2
    assert review.players[color.opponent].loss == 0
    assert review.players[color].pr is None
    assert (review.chances[-1] < 0.5) == (color is Color.BLACK)
    assert mistake_text(games, mistake).splitlines()[:4] == [
        "Game 1, move 1",
        f"{color.label} to play 3-1",
        "Played: 6/2",
        "Best: 8/5 6/5",
    ]


async def test_each_kind_of_cube_error_is_found(engine):
    beavers = replace(SINGLE, beavers=True)
    games = [
        *games_of(BLACK_31, FIVE_POINT, Double(), Drop()),
        *games_of(BLACK_31, FIVE_POINT, Double(), Take(), terms=beavers),
        GameLog(situation(FAR_AHEAD.flipped()), (Double(), Take())),
        GameLog(situation(away=(2, 1)), (BLACK_31,)),
    ]
    review = await engine.review(games, user=1)
    assert {(m.game, m.color, m.made, m.best) for m in review.mistakes} == {
        (0, Color.WHITE, Double(), None),
        (0, Color.BLACK, Drop(), Take()),
        (1, Color.WHITE, Double(), None),
        (1, Color.BLACK, Take(), Beaver()),
        (2, Color.BLACK, Double(), None),
        (3, Color.BLACK, None, Double()),
    }
    assert Review.from_json(review.to_json()) == review
    missed = next(mistake for mistake in review.mistakes if mistake.made is None)
    assert "Black may double\nPlayed: no double\nBest: double" in mistake_text(games, missed)


async def test_forced_plays_and_obvious_no_doubles_are_not_decisions(engine):
    one_way = Move((Step(1, 0, 6), Step(1, 0, 5)))
    games = [GameLog(situation(FAR_AHEAD.flipped()), (Roll(Dice(6, 5)), one_way))]
    review = await engine.review(games, user=1)
    assert [player.decisions for player in review.players] == [0, 0]


async def test_luck_is_the_roll_against_the_average(engine, color):
    # Only a double wins: one chance in six of a point, against five of losing one.
    start = situation(
        FAR_AHEAD._replace(theirs=(14, 1, *[0] * 24)), turn=color, cube=64, owner=color
    )
    for dice, luck in ((Dice(2, 2), 5 / 3), (Dice(2, 5), -1 / 3)):
        review = await engine.review([GameLog(start, (Roll(dice),))], user=1)
        assert review.players[color].luck == pytest.approx(64 * luck, rel=1e-3)
        assert review.players[color.opponent].luck == 0


async def test_a_whole_match_is_followed_from_even_to_decided(engine):
    games = await play_through(engine, Terms(length=3), (Level.BEGINNER, Level.MASTER), seed=2)
    steps = []
    review = await engine.review(games, user=1, progress=lambda *step: steps.append(step))

    assert steps == [(done, len(steps)) for done in range(1, len(steps) + 1)]
    assert len(review.game_starts) == len(games)
    assert review.chances[0] == 0.5 and review.chances[-1] in (0, 1)
    assert review.players[Color.WHITE].checker_pr == 0 < review.players[Color.BLACK].checker_pr
    losses = [mistake.loss for mistake in review.mistakes]
    assert losses == sorted(losses, reverse=True)
    assert Review.from_json(review.to_json()) == review
    lines = review_lines(review, ("A name far too long for the line of a phone", "Bo"))
    assert "Bo (White)" in lines and max(map(len, lines)) <= WIDTH


async def test_games_may_end_in_any_way(engine):
    games = games_of(
        *(Roll(Dice(4, 4)), BLACK_31, FIVE_POINT, Resign(Color.WHITE, Win.GAMMON), Accept()),
        *(WHITE_31, Resign(Color.WHITE, Win.BACKGAMMON)),
        Forfeit(Color.BLACK),
        terms=Terms(length=7),
    )
    review = await engine.review(games, user=1)
    assert review.game_starts == (0, 3, 5)
    starts = [review.chances[index] for index in review.game_starts]
    assert starts == pytest.approx([0.5, match_equity(5, 7), match_equity(2, 7)], abs=1e-4)
    assert review.chances[-1] == 0


async def test_a_session_stopped_before_a_move_has_nothing_to_judge(engine):
    games = games_of(
        Roll(Dice(2, 2)),
        Stop(Color.BLACK, at_once=True),
        terms=replace(SINGLE, format=Format.SESSION),
    )
    review = await engine.review(games, user=1)
    assert (review.chances, review.mistakes, review.is_match) == ((0.5,), (), False)
    assert "Too few decisions for a PR" in review_lines(review, ("Al", "Bo"))


@pytest.mark.parametrize(
    ("games", "words"), [([], "no game"), (games_of(BLACK_31, terms=Terms(length=31)), "up to 25")]
)
async def test_what_cannot_be_reviewed_is_refused(engine, games, words):
    with pytest.raises(Illegal, match=words):
        await engine.review(games, user=1)


def test_a_stored_review_opens_whole():
    player = {"checker_loss": 0.3, "checker_decisions": 12, "cube_loss": 0, "cube_decisions": 1}
    play = {
        "made": [[6, 3, 3, False], [3, 2, 1, False]],
        "best": [[8, 5, 3, False], [6, 5, 1, False]],
    }
    stored = {
        "withheld": False,
        "players": [{**player, "luck": 0.1}, {**player, "luck": -0.2}],
        "chances": [0.5, 0.4],
        "game_starts": [0],
        "mistakes": [{"game": 0, "index": 1, "color": 1, "loss": 0.3, **play}],
        "is_match": True,
    }
    review = Review.from_json(json.dumps(stored))
    assert review.mistakes == (Mistake(0, 1, Color.WHITE, 0.3, BLUNDER, FIVE_POINT),)
    # It was stored before decisions were sorted into kinds, and is written back saying so.
    unsorted = [{**part, "kinds": None} for part in stored["players"]]
    assert json.loads(review.to_json()) == {**stored, "players": unsorted}
    assert Review.from_json(review.to_json()) == review


def test_pr_and_its_bands():
    assert performance_rating(0.8, 100) == 4
    assert performance_rating(0.8, 5) is None
    assert [skill_band(pr) for pr in (2.5, 4, 7.5, 12, 30)] == [
        "world champion",
        "world class",
        "expert",
        "advanced",
        "beginner",
    ]


async def test_a_match_judged_as_it_was_played_needs_no_more_work(engine):
    start, log = Match.start(SINGLE), (Roll(Dice(2, 2)), BLACK_31, BLUNDER, Double(), Drop())
    judged = await engine.judge(dict(enumerate(events(start, log))))
    games, steps = split_games(start, log), []
    review = await engine.review(games, None, lambda *step: steps.append(step), judged=judged)
    assert (list(judged), steps) == ([1, 2, 3, 4], [])
    assert review == await engine.review(games, user=1)
