"""What can be counted about a play or a double, with no opinion in it."""

from dataclasses import dataclass, replace

from bot.backgammon.engine.equity import cube_model
from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.rules import (
    BAR,
    HOME,
    OFF,
    ROLLS,
    Match,
    Position,
    Side,
    legal_plays,
    pip_count,
)


@dataclass(frozen=True, slots=True)
class PlayFacts:
    """About the mover, once the play is made."""

    hits: int
    points: frozenset[int]
    """Those held by two checkers or more."""
    shots: int
    """The rolls out of 36 with which the opponent can hit, other than in their own home board."""
    back: int
    """Checkers on the bar or in the opponent's home."""
    home: int
    """Checkers at home or borne off."""
    off: int
    lead: int
    """In pips, and negative when behind."""
    contact: bool


def play_facts(before: Position, after: Position) -> PlayFacts:
    mine, theirs = after
    return PlayFacts(
        hits=theirs[BAR] - before.theirs[BAR],
        points=points_held(mine),
        shots=_shots(after),
        back=sum(mine[BAR - HOME :]),
        home=sum(mine[: HOME + 1]),
        off=mine[OFF],
        lead=pip_count(theirs) - pip_count(mine),
        contact=after.has_contact,
    )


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


def _shots(position: Position) -> int:
    if not position.has_contact or 1 not in position.mine[1 : BAR - HOME]:
        return 0
    return sum(
        1 if dice.is_double else 2
        for dice in ROLLS
        if any(
            step.hit and step.target > HOME
            for play in legal_plays(position.flipped(), dice)
            for step in play.steps
        )
    )
