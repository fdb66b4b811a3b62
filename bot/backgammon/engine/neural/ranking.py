"""Ranks the plays of a roll, and decides which of them are worth a search.

Which play is best, and how deeply each other one is compared with it, depend on the position
alone. So a review, which works out only the play that was made, gives it the cost that a hint does.
"""

from functools import cache
from typing import NamedTuple

from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.engine.evaluator import Depth, RankedPlay
from bot.backgammon.engine.neural.network import Network, board_of
from bot.backgammon.rules import OFF, Dice, Position, legal_plays, pip_count


class _Filter(NamedTuple):
    """Keeps the first `most` plays, if they are within `window` of the leader."""

    most: int
    window: float


# The plays that may still turn out best, and so go on to two plies and then to three.
_CONTENDERS = {2: _Filter(4, 0.06), 3: _Filter(2, 0.02)}
# How many plays in all are compared with the best at that depth.
_COMPARED = {2: 24, 3: 8}
# A play made that is nearer than this to the leader at two plies is taken to be no mistake.
_NEAR_ENOUGH = 0.02


def rank_plays(
    network: Network,
    position: Position,
    dice: Dice,
    stakes: Stakes,
    depth: Depth,
    played: Position | None,
) -> list[RankedPlay]:
    before, plays = board_of(position), legal_plays(position, dice)
    glances = network.glance([board_of(play.result) for play in plays], before, stakes)
    glanced = {p.result: RankedPlay(*p, *seen) for p, seen in zip(plays, glances, strict=True)}

    @cache
    def at(plies: int, result: Position) -> RankedPlay:
        play = glanced[result]
        if plies > 1:
            play = RankedPlay(*play[:2], *network.search(board_of(result), before, stakes, plies))
        return play._replace(equity=round(play.equity, 4))

    ranked = _ordered([at(1, result) for result in glanced])
    if depth is Depth.QUICK or not ranked:
        return ranked

    contenders, deepest = ranked, dict.fromkeys(glanced, 1)
    for plies, (most, window) in _CONTENDERS.items():
        deepest |= {play.result: plies for play in ranked[: _COMPARED[plies]]}
        floor = contenders[0].equity - window
        kept = [play.result for play in contenders[:most] if play.equity >= floor]
        if depth is Depth.SELECTIVE and kept == [played or kept[0]]:
            return _led_by(contenders[0], ranked[1:])
        if depth is Depth.SELECTIVE and plies > 2 and played:
            made = at(2, played)
            if contenders[0].equity - made.equity < _NEAR_ENOUGH:
                return _led_by(ranked[0], [made if p.result == played else p for p in ranked[1:]])
        contenders = _ordered([at(plies, result) for result in kept])
        ranked = [*contenders, *ranked[len(contenders) :]]

    best = contenders[0]

    def compared(play: RankedPlay) -> RankedPlay:
        wanted = depth is Depth.DEEP or play.result == played
        plies = deepest[play.result] if wanted else 1
        return _rebased(at(plies, play.result), at(plies, best.result), best)

    return _led_by(best, [*contenders[1:], *map(compared, ranked[len(contenders) :])])


def _rebased(play: RankedPlay, best_alike: RankedPlay, best: RankedPlay) -> RankedPlay:
    """Depths differ by more than plays do, so only the gap to the best carries over from one."""
    chances = zip(play.chances, best_alike.chances, best.chances, strict=True)
    moved = (own and min(1.0, max(0.0, own + deep - alike)) for own, alike, deep in chances)
    equity = round(play.equity + best.equity - best_alike.equity, 4)
    return play._replace(equity=equity, chances=Chances(*moved))


def _led_by(best: RankedPlay, others: list[RankedPlay]) -> list[RankedPlay]:
    """Rank the others behind the best play. One that would overtake it is shown level."""
    behind = (play._replace(equity=min(play.equity, best.equity)) for play in others)
    return [best, *sorted(behind, key=lambda play: -play.equity)]


def _ordered(plays: list[RankedPlay]) -> list[RankedPlay]:
    """Sort plays by equity. When they tie, as in a decided game, the natural play comes first."""

    def merit(play: RankedPlay) -> tuple[float, ...]:
        points = sum(result * chance for result, chance in play.chances.outcomes().items())
        mine = play.result.mine
        return play.equity, round(points, 4), mine[OFF], -pip_count(mine)

    return sorted(plays, key=merit, reverse=True)
