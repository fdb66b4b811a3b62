"""What an answer to a decision costs, by the figures of its hint."""

from typing import NamedTuple

from bot.backgammon.engine.analysis.hint import CubeAdvice, Hint
from bot.backgammon.engine.evaluator import RankedPlay
from bot.backgammon.rules import (
    Beaver,
    Choice,
    Double,
    Drop,
    Illegal,
    Match,
    Move,
    Phase,
    Take,
    play_out,
)
from bot.runtime.i18n import Message

_SMALLEST_MISTAKE = 0.02
_BLUNDER = 0.08
# By how much the best answer must lead for another strong program to agree with it.
_CLEAR_PLAY = 0.08
_CLEAR_CUBE = 0.1


class Grade(NamedTuple):
    made: Choice
    best: Choice
    loss: float

    @property
    def is_right(self) -> bool:
        """The best answer, or so near it that the engine might have them the wrong way round."""
        return self.loss < _SMALLEST_MISTAKE

    @property
    def is_blunder(self) -> bool:
        return self.loss >= _BLUNDER


def grade(match: Match, hint: Hint, made: Choice) -> Grade:
    """Refuses an answer that the rules do not allow here."""
    if isinstance(made, Move) and match.game.dice:
        if not hint.plays:
            return Grade(made, Move(()), 0.0)
        best = hint.plays[0]
        return Grade(made, Move(best.steps), best.equity - find_play(match, hint, made).equity)
    if hint.cube and made in (losses := _cube_losses(match, hint.cube)):
        return Grade(made, hint.cube.action, losses[made])
    raise Illegal(Message("That is not one of the choices in this position."))


def has_clear_answer(match: Match, hint: Hint) -> bool:
    """Whether one answer is so far ahead that the decision makes a fair puzzle."""
    if hint.cube:
        return sorted(_cube_losses(match, hint.cube).values())[1] >= _CLEAR_CUBE
    return len(hint.plays) > 1 and hint.plays[0].equity - hint.plays[1].equity >= _CLEAR_PLAY


def find_play(match: Match, hint: Hint, move: Move) -> RankedPlay:
    """Return the hint's entry for `move`, whatever the order of its steps."""
    assert match.game.dice is not None
    result = play_out(match.game.position, match.game.dice, move.steps)
    return next(play for play in hint.plays if play.result == result)


def _cube_losses(match: Match, cube: CubeAdvice) -> dict[Choice, float]:
    left: dict[Choice, float] = {Take(): cube.take, Drop(): cube.drop}
    if cube.beaver is not None:
        left[Beaver()] = cube.beaver
    doubling = left[cube.answer]
    if match.game.phase is Phase.DOUBLED:
        return {answer: equity - doubling for answer, equity in left.items()}
    gain = doubling - cube.no_double
    return {None: max(0.0, gain), Double(): 0.0 if cube.action else -gain}
