"""From the three equities of a cube decision to the right action on each side."""

from typing import NamedTuple

from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.rules import Beaver, Double, Drop, Take

Answer = Take | Drop | Beaver

_ROUNDING = 1e-4


class CubeEquities(NamedTuple):
    """The doubler's, all on the scale of the stakes before the double."""

    no_double: float
    """Rolling now, and keeping the right to double later."""
    take: float
    """Doubling and being taken, never beavered: a beaver is worth twice this."""
    chances: Chances
    """Before the roll."""
    drop: float = 1.0


def answers(cube: CubeEquities, stakes: Stakes) -> dict[Answer, float]:
    """What each legal answer leaves the doubler."""
    legal: dict[Answer, float] = {Take(): cube.take, Drop(): cube.drop}
    if stakes.may_be_beavered:
        legal[Beaver()] = 2 * cube.take
    return legal


def right_answer(cube: CubeEquities, stakes: Stakes) -> Answer:
    legal = answers(cube, stakes)
    return min(legal, key=legal.__getitem__)


def gain_by_doubling(cube: CubeEquities, stakes: Stakes) -> float:
    """Against the right answer. Negative when it is too early, or too good."""
    return min(answers(cube, stakes).values()) - cube.no_double


def right_double(cube: CubeEquities, stakes: Stakes) -> Double | None:
    # When any loss ends the match, as after the Crawford game, a taken double costs nothing. The
    # equities may hide that, since they count on doubling next turn.
    nothing_to_lose = stakes.away is not None and stakes.away[1] <= stakes.cube
    if nothing_to_lose and cube.take <= cube.drop:
        return Double()
    return Double() if gain_by_doubling(cube, stakes) > -_ROUNDING else None
