"""Finds what the good plays of a roll have in common, and the bad ones lack.

Two plays differ in many ways, and most of those are beside the point. A difference counts as a
reason only if it also tells the other candidates apart.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from bot.backgammon.engine.analysis.facts import PlayFacts
from bot.backgammon.engine.evaluator import RankedPlay
from bot.backgammon.rules import BAR, HOME, OFF, Position

# Both are wider than a mistake's 0.02, since another strong program's figures differ a little.
_NEAR_BEST = 0.05
_NEARLY_AS_BAD = 0.04

_FEW_SHOTS = 4
_DIRECT_SHOT = 11
_SHORTEST_PRIME = 4
# Most valuable first.
_POINTS = (5, 20, 4, 21, 7, 18, 6, 22, 3, 8, 9, 2, 19, 23, 10, 11, 13, 1, 24, 12, 14, 15, 16, 17)
_KEY_POINTS = 11


class Merit(Enum):
    """A way in which one play can outdo another, the most telling first."""

    HITS = auto()
    HITS_ON = auto()
    RACES = auto()
    KEEPS_CONTACT = auto()
    LEAVES_NO_SHOT = auto()
    HOLDS = auto()
    PRIMES = auto()
    BEARS_OFF = auto()
    COMES_HOME = auto()
    ESCAPES = auto()
    FEWER_SHOTS = auto()
    NO_BLOT_ON = auto()
    FEWER_BLOTS = auto()
    DOES_NOT_HIT = auto()
    STAYS_BACK = auto()
    KEEPS_IN_PLAY = auto()
    CLEARS = auto()
    MOVES_BACK_CHECKERS = auto()
    LEAVES_BACK_CHECKERS = auto()
    OCCUPIES = auto()
    UNSTACKS = auto()


def _back_pips(play: PlayFacts) -> int:
    """The pips that it takes to get every checker out of the opponent's home."""
    return sum(pips * count for pips, count in enumerate(play.after.mine[BAR - HOME :], start=1))


# How much of each merit a play has. The second argument is the point, for a merit that names one.
_MEASURES: dict[Merit, Callable[[PlayFacts, int], int]] = {
    Merit.HITS: lambda play, _: len(play.hits),
    Merit.HITS_ON: lambda play, point: point in play.hits,
    Merit.RACES: lambda play, _: not play.after.has_contact and play.lead > 0,
    Merit.KEEPS_CONTACT: lambda play, _: play.after.has_contact,
    Merit.LEAVES_NO_SHOT: lambda play, _: not play.shots,
    Merit.HOLDS: lambda play, point: point in play.points and play.after.has_contact,
    Merit.PRIMES: lambda play, _: max(play.prime, _SHORTEST_PRIME - 1),
    Merit.BEARS_OFF: lambda play, _: play.after.mine[OFF],
    Merit.COMES_HOME: lambda play, _: 0 if play.before.has_contact else play.home,
    Merit.ESCAPES: lambda play, _: -play.back,
    Merit.FEWER_SHOTS: lambda play, _: -play.shots,
    Merit.NO_BLOT_ON: lambda play, point: point not in play.blots,
    Merit.FEWER_BLOTS: lambda play, _: -len(play.blots),
    Merit.DOES_NOT_HIT: lambda play, _: not play.hits,
    Merit.STAYS_BACK: lambda play, _: play.back,
    Merit.KEEPS_IN_PLAY: lambda play, _: -sum(play.after.mine[:3]),
    Merit.CLEARS: lambda play, point: not play.after.mine[point],
    Merit.MOVES_BACK_CHECKERS: lambda play, _: -_back_pips(play),
    Merit.LEAVES_BACK_CHECKERS: lambda play, _: _back_pips(play),
    Merit.OCCUPIES: lambda play, point: play.after.mine[point] > 0,
    Merit.UNSTACKS: lambda play, point: -play.after.mine[point],
}


class Reason(NamedTuple):
    """A merit of which the best play has more than a `worse` one."""

    merit: Merit
    point: int
    worse: RankedPlay

    def favours(self, play: PlayFacts, worse: PlayFacts) -> bool:
        measure = _MEASURES[self.merit]
        least = _FEW_SHOTS if self.merit is Merit.FEWER_SHOTS else 1
        return measure(play, self.point) - measure(worse, self.point) >= least


def find_reasons(
    position: Position, plays: Sequence[RankedPlay], made: RankedPlay
) -> tuple[Reason, ...]:
    """Return the reason why `made` is a mistake, or two that hold only together, or none.

    Every near-best play has them, and no play that is about as bad as `made`, or worse, does.
    The second of two tells the best play from `made`, or else from a bad play that has the first.
    """
    good = [play for play in plays if plays[0].equity - play.equity <= _NEAR_BEST]
    if made in good:
        return ()
    bad = [play for play in plays[len(good) :] if play.equity <= made.equity + _NEARLY_AS_BAD]
    facts = {play: PlayFacts(position, play.result) for play in (*good, *bad)}

    def having(reason: Reason, among: list[RankedPlay]) -> Iterator[RankedPlay]:
        return (play for play in among if reason.favours(facts[play], facts[reason.worse]))

    @cache
    def against(worse: RankedPlay) -> list[Reason]:
        possible = (Reason(*each, worse) for each in _possible(facts[good[0]], facts[worse]))
        return [r for r in possible if all(r.favours(facts[p], facts[worse]) for p in good)]

    for reason in against(made):
        if not any(having(reason, bad)):
            return (reason,)
    for first in against(made):
        rivals = list(having(first, bad))
        for second in (*against(made), *against(rivals[0])):
            if not any(having(second, rivals)):
                return first, second
    return ()


def _possible(best: PlayFacts, worse: PlayFacts) -> Iterator[tuple[Merit, int]]:
    """Yield each merit, with its point, that would make sense to a player here."""
    mine = best.before.mine
    points = {
        Merit.HITS_ON: sorted(best.hits),
        Merit.RACES: [0] if worse.after.has_contact else [],
        Merit.LEAVES_NO_SHOT: [0] if worse.shots >= _DIRECT_SHOT else [],
        Merit.HOLDS: [point for point in _POINTS if point not in worse.points],
        Merit.KEEPS_IN_PLAY: [0] if best.after.has_contact else [],
        Merit.NO_BLOT_ON: worse.targets,
        Merit.CLEARS: [point for point in reversed(range(HOME - 2, BAR)) if mine[point]],
        Merit.OCCUPIES: _POINTS[:_KEY_POINTS],
        Merit.UNSTACKS: [point for point in range(1, BAR) if worse.after.mine[point] > 3],
    }
    for merit in Merit:
        yield from ((merit, point) for point in points.get(merit, [0]))
