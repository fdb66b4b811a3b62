from dataclasses import replace

import pytest

from bot.backgammon.engine.analysis.judging import is_judged
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.notation.files.mat_writing import write_mat
from bot.backgammon.notation.ids import read_id
from bot.backgammon.rules import (
    BACKGAMMON,
    TAVLA,
    Color,
    Dice,
    Double,
    Forfeit,
    Format,
    Game,
    Illegal,
    Malformed,
    Match,
    Move,
    Phase,
    Position,
    Refusal,
    Resign,
    Roll,
    Terms,
    Win,
    apply,
    events,
    legal_plays,
    replay,
    variant_named,
)
from bot.matches.model.preferences import Config
from bot.matches.service.challenge_options import ChallengeOptions
from bot.narration.story import tell
from tests.backgammon.notation.files.reading import read

BLACK, WHITE = Color
START = Match.start(Terms(TAVLA, length=5))


def played(match, *steps):
    """The log of these actions, where None is any legal play."""
    log = []
    for action in steps:
        game = match.game
        log.append(action or Move(legal_plays(game.position, game.dice)[0].steps))
        match = apply(match, log[-1])
    return log


TWO_GAMES = played(
    START,
    *(Roll(Dice(4, 4)), Roll(Dice(2, 5)), Roll(Dice(6, 6)), None, Resign(WHITE, Win.GAMMON)),
    *(Roll(Dice(3, 3)), None, Resign(BLACK, Win.GAMMON), Roll(Dice(6, 1)), None),
)


def test_the_higher_die_rolls_again_and_may_open_with_a_double():
    tied, thrown, rolled = (replay(START, TWO_GAMES[:n]).game for n in (1, 2, 3))
    assert tied.phase is Phase.OPENING
    assert (thrown.phase, thrown.turn, thrown.dice) == (Phase.TO_ROLL, WHITE, None)
    assert (rolled.turn, rolled.dice) == (WHITE, Dice(6, 6))


def test_the_winner_starts_the_next_game_with_whatever_they_roll():
    second, third = (replay(START, TWO_GAMES[:n]).game for n in (6, 9))
    assert (second.turn, second.dice) == (BLACK, Dice(3, 3))
    assert (third.turn, third.dice) == (WHITE, Dice(6, 1))
    assert "Game 2: Ann won the last game, and starts." in tell(
        list(events(START, TWO_GAMES)), ("Ann", "Bo")
    )


@pytest.mark.parametrize(("variant", "points"), [(TAVLA, 2), (BACKGAMMON, 3)])
def test_nothing_is_worth_three_points(variant, points):
    last_checker = Game(Position.of({1: 1}, {24: 2, 6: 13}), phase=Phase.TO_ROLL)
    match = Match(Terms(variant, Format.SINGLE, 0), last_checker)
    assert replay(match, played(match, Roll(Dice(2, 1)), None)).score == (points, 0)
    assert apply(match, Resign(WHITE, Win.BACKGAMMON)).score == (points, 0)
    assert apply(match, Forfeit(WHITE)).score == (points, 0)
    assert match.most_to_lose(WHITE) == points
    assert Stakes.of(match, BLACK).payoffs.won == (1, 2, points)


def test_there_is_no_cube_whatever_a_challenge_or_an_id_says():
    with pytest.raises(Illegal, match="without the cube"):
        replay(START, [*TWO_GAMES[:2], Double()])
    with pytest.raises(Refusal, match="Tavla has no doubling cube"):
        ChallengeOptions(variant=TAVLA, cube=True).conditions(Config(), computer=False)
    xgid = "XGID=-b----E-C---eE---c-e----B-:{}:1:00:0:0:0:5:10"
    assert not read_id(xgid.format("0:0"), TAVLA).may_double
    with pytest.raises(Malformed, match="no doubling cube"):
        read_id(xgid.format("1:1"), TAVLA)


def test_the_throw_for_the_start_is_no_luck_of_the_dice():
    judged = [is_judged(before, action) for before, action, _ in events(START, TWO_GAMES[:3])]
    assert judged == [False, False, True]


def test_an_export_reads_back_and_holds_the_winner_to_starting():
    text = write_mat(START, ("Ann", "Bo"), TWO_GAMES)
    end, expected = read(text).end, replay(START, TWO_GAMES)
    assert (end.terms, end.score, end.game) == (expected.terms, (2, 2), expected.game)
    loser_starts = text.replace("  1) 33:", "  1) " + " " * 34 + "33:")
    with pytest.raises(Illegal, match="other player's turn"):
        read(loser_starts)


@pytest.mark.parametrize("word", ["tavla", "Portes", "ΠΟΡΤΕΣ", "πόρτες"])
def test_a_challenge_is_a_rated_match_to_five(word):
    conditions = ChallengeOptions.from_words([word]).conditions(Config(), computer=False)
    assert (conditions.terms, conditions.rated) == (START.terms, True)


@pytest.mark.parametrize("word", ["tavli", "Plakoto", "fevga", "Τάβλι"])
def test_the_other_games_of_tavli_get_a_plain_answer(word):
    with pytest.raises(Refusal, match="I play only Portes"):
        variant_named(word)


def test_another_way_to_open_and_score_needs_only_another_variant():
    house_rules = replace(TAVLA, highest_win=Win.SINGLE, winner_starts=False)
    match = replay(Match.start(Terms(house_rules)), TWO_GAMES[:6])
    assert (match.score, match.game.phase) == ((1, 0), Phase.OPENING)
