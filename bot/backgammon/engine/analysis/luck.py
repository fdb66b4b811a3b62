"""What a roll gained or lost against the average roll, in worth (see `Stakes`)."""

from bot.backgammon.engine.equity.chances import share
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.engine.evaluator import Evaluator
from bot.backgammon.rules import Dice, Position


def roll_luck(evaluator: Evaluator, position: Position, stakes: Stakes, dice: Dice) -> float:
    worths = _worth_by_roll(evaluator, position, stakes)
    average = sum(share(roll) * worth for roll, worth in worths.items())
    return worths[Dice(dice.high, dice.low)] - average


def opening_luck(evaluator: Evaluator, position: Position, stakes: Stakes, dice: Dice) -> float:
    """Return the opening roll's luck for the player who starts, counting the luck of starting."""
    mine = _worth_by_roll(evaluator, position, stakes)
    theirs = evaluator.equity_by_roll(position.flipped(), stakes.flipped())
    openings = [
        (mine[roll] + stakes.to_worth(-theirs[roll])) / 2 for roll in mine if not roll.is_double
    ]
    return mine[Dice(dice.high, dice.low)] - sum(openings) / len(openings)


def _worth_by_roll(evaluator: Evaluator, position: Position, stakes: Stakes) -> dict[Dice, float]:
    equities = evaluator.equity_by_roll(position, stakes)
    return {roll: stakes.to_worth(equity) for roll, equity in equities.items()}
