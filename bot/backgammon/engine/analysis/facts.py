"""What can be counted about a play or a double, with no opinion in it."""

from collections.abc import Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from bot.backgammon.engine.equity import cube_model
from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.rules import (
    BAR,
    HOME,
    OFF,
    ROLLS,
    Dice,
    Match,
    Position,
    Side,
    legal_plays,
    pip_count,
    rearmost,
)


@dataclass(frozen=True)
class PlayFacts:
    """About the mover, once the play is made. Points are in the mover's numbering."""

    before: Position
    after: Position

    @cached_property
    def hits(self) -> frozenset[int]:
        """The points on which it hits."""
        was, now = self.before.opposing, self.after.opposing
        return frozenset(point for point in range(1, BAR) if now(point) < was(point))

    @cached_property
    def points(self) -> frozenset[int]:
        return points_held(self.after.mine)

    @cached_property
    def blots(self) -> frozenset[int]:
        """The lone checkers that the opponent has yet to pass."""
        passed = BAR - rearmost(self.after.theirs)
        return frozenset(point for point in range(passed + 1, BAR) if self.after.mine[point] == 1)

    @property
    def targets(self) -> list[int]:
        """The blots that some roll can hit."""
        return [point for point in sorted(self.blots) if self.shots_at({point})]

    @property
    def shots(self) -> int:
        """The rolls out of 36 with which the opponent can hit."""
        return self.shots_at(self.blots)

    def shots_at(self, blots: Set[int]) -> int:
        """Return the rolls out of 36 that can hit at least one of these blots."""
        if not blots:
            return 0
        return sum(1 if dice.is_double else 2 for dice, hit in self._replies.items() if hit & blots)

    @property
    def back(self) -> int:
        """Checkers on the bar or in the opponent's home."""
        return sum(self.after.mine[BAR - HOME :])

    @property
    def home(self) -> int:
        """Checkers at home or borne off."""
        return sum(self.after.mine[: HOME + 1])

    @property
    def prime(self) -> int:
        """The most points in a row that stand in the opponent's way."""
        ahead = range(BAR - rearmost(self.after.theirs) + 1, BAR)
        rows = groupby(point in self.points for point in ahead)
        return max((len(list(row)) for held, row in rows if held), default=0)

    @property
    def lead(self) -> int:
        """In pips, and negative when behind."""
        return pip_count(self.after.theirs) - pip_count(self.after.mine)

    @cached_property
    def _replies(self) -> dict[Dice, set[int]]:
        return {dice: {BAR - hit for hit in _can_hit(self.after.flipped(), dice)} for dice in ROLLS}


def points_held(side: Side) -> frozenset[int]:
    return frozenset(point for point in range(1, BAR) if side[point] > 1)


def take_point(match: Match, chances: Chances) -> float:
    """The wins needed to take a double, at this score and with the doubler's `chances`' gammons."""
    taker = Stakes.of(match, match.game.turn.opponent)
    return cube_model.take_point(chances.flipped(), taker.payoffs)


def gammon_values(match: Match) -> tuple[float, float]:
    """Return what a gammon adds to a win of the player on turn, and what it takes from a loss.

    Under the Jacoby rule it is what a gammon will be worth once the cube is turned.
    """
    stakes = replace(Stakes.of(match, match.game.turn), jacoby=False)
    return stakes.to_equity(stakes.worth(2)) - 1, -1 - stakes.to_equity(stakes.worth(-2))


def _can_hit(position: Position, dice: Dice) -> set[int]:
    """Return the points on which some legal play of the roll hits."""
    if not dice.is_double:
        plays = legal_plays(position, dice)
        return {step.target for play in plays for step in play.steps if step.hit}
    # A double has hundreds of plays, but one checker makes each hit once the bar is empty.
    die, entering = dice.high, position.mine[BAR]
    if entering and position.opposing(BAR - die) > 1:
        return set()
    hits, spare = set(), max(0, 4 - entering)
    for start in (point for point in range(1, BAR + 1) if position.mine[point]):
        for target in range(start - die, OFF, -die)[: spare + (start == BAR)]:
            if position.opposing(target) > 1:
                break
            if position.opposing(target):
                hits.add(target)
    return hits
