"""What a game is being played for: all that an evaluator knows besides the checkers."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, lru_cache

from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.cube_model import Payoffs, cubeful_worth
from bot.backgammon.engine.equity.match_equity import CubeUse, match_equity
from bot.backgammon.rules import HYPERGAMMON, TOP_CUBE, Color, Match, Win

HYPERGAMMON_OPENING = Chances(0.522, 0.309, 0.020, 0.272, 0.017)
"""For whoever starts: the solution's average over the best opening plays."""


class Owner(IntEnum):
    THEM = -1
    NOBODY = 0
    ME = 1


@dataclass(frozen=True, slots=True)
class Stakes:
    """Seen by one player, like a `Position`. The default is a single game with a centred cube.

    Two scales measure a game. Its *worth* is my chance of winning the match, or outside one my
    expected points. Its *equity* is worth rescaled so that winning the cube's present value is +1
    and losing it is -1.
    """

    cube: int = 1
    owner: Owner = Owner.NOBODY
    top_cube: int = TOP_CUBE
    """1 when the cube is switched off."""
    away: tuple[int, int] | None = None
    """The points I need and they need, each 1 to 25; None outside a match."""
    crawford: bool = False
    """This is the Crawford game."""
    cube_use: CubeUse = CubeUse.CRAWFORD
    """For the games after this one."""
    jacoby: bool = False
    """In force now, so only outside a match and with the cube centred."""
    beavers: bool = False
    opening: Chances | None = None
    """The starter's chances, in a variant too unlike Backgammon to share its table."""
    highest_win: Win = Win.BACKGAMMON

    @classmethod
    def of(cls, match: Match, color: Color) -> "Stakes":
        """Return the stakes for `color`. A double that is on offer does not count yet."""
        terms, cube = match.terms, match.game.cube
        away = (match.away(color), match.away(color.opponent)) if terms.is_match else None
        if not terms.cube:
            cube_use = CubeUse.NO_CUBE
        elif away and (min(away) == 1 or not terms.crawford):
            cube_use = CubeUse.NO_CRAWFORD
        else:
            cube_use = CubeUse.CRAWFORD
        return cls(
            cube=cube.value,
            owner={None: Owner.NOBODY, color: Owner.ME}.get(cube.owner, Owner.THEM),
            top_cube=terms.top_cube if terms.cube else 1,
            away=away,
            crawford=match.game.crawford,
            cube_use=cube_use,
            jacoby=match.jacoby_in_force and not away,
            beavers=terms.beavers and not away,
            opening=HYPERGAMMON_OPENING if away and terms.variant == HYPERGAMMON else None,
            highest_win=terms.variant.highest_win,
        )

    def flipped(self) -> "Stakes":
        away = self.away and (self.away[1], self.away[0])
        return replace(self, owner=Owner(-self.owner), away=away)

    def doubled(self) -> "Stakes":
        """Return the stakes once I have doubled and they have taken. Twice over, it is a beaver."""
        return replace(self, cube=self.cube * 2, owner=Owner.THEM, jacoby=False)

    @property
    def may_double(self) -> bool:
        """Whether the rules let me double when it is my turn."""
        dead = self.crawford or (self.away is not None and self.cube >= self.away[0])
        return not dead and self.owner is not Owner.THEM and self.cube * 2 <= self.top_cube

    @property
    def cube_is_live(self) -> bool:
        return self.may_double or self.flipped().may_double

    @property
    def may_be_beavered(self) -> bool:
        return self.beavers and self.cube * 4 <= self.top_cube

    def worth(self, result: int) -> float:
        """Return the value of a result at this cube: 1 to 3 for my wins, negative for my losses."""
        most = 1 if self.jacoby else self.highest_win.value
        points = self.cube * max(-most, min(most, result))
        if self.away is None:
            return points
        mine, theirs = self.away
        return self.match_equity(mine - max(points, 0), theirs + min(points, 0), self.cube_use)

    def match_equity(self, mine: int, theirs: int, cube_use: CubeUse) -> float:
        """My chance of the match before a game of this variant, with these points to go."""
        if self.opening is None or min(mine, theirs) <= 0:
            return match_equity(mine, theirs, cube_use)
        crawford = cube_use is CubeUse.CRAWFORD and 1 in (mine, theirs)
        new_game = Stakes(
            top_cube=1 if cube_use is CubeUse.NO_CUBE else TOP_CUBE,
            away=(mine, theirs),
            crawford=crawford,
            cube_use=CubeUse.NO_CRAWFORD if crawford else cube_use,
            opening=self.opening,
        )
        return _chance_at_start(new_game)

    @property
    def payoffs(self) -> Payoffs:
        return _payoffs(self)

    def cubeful_equity(self, chances: Chances) -> float:
        """An estimate, by the cube model."""
        return self.to_equity(cubeful_worth(chances, self.payoffs))

    def to_equity(self, worth: float) -> float:
        won, lost = self.worth(1), self.worth(-1)
        return (2 * worth - won - lost) / (won - lost)

    def to_worth(self, equity: float) -> float:
        won, lost = self.worth(1), self.worth(-1)
        return (equity * (won - lost) + won + lost) / 2


@lru_cache(maxsize=4096)
def _payoffs(stakes: Stakes) -> Payoffs:
    theirs = stakes.flipped()
    return Payoffs(
        won=tuple(map(stakes.worth, (1, 2, 3))),
        lost=tuple(map(stakes.worth, (-1, -2, -3))),
        after_my_double=stakes.doubled().payoffs if stakes.may_double else None,
        after_their_double=theirs.doubled().flipped().payoffs if theirs.may_double else None,
    )


@cache
def _chance_at_start(stakes: Stakes) -> float:
    """A match equity that no published table covers, from the cube model and the scores ahead."""
    assert stakes.away is not None and stakes.opening is not None
    mine, theirs = stakes.away
    if mine <= theirs:
        return 0.5 if mine == theirs else 1 - _chance_at_start(stakes.flipped())
    return (_trailing(stakes.opening, stakes) + _trailing(stakes.opening.flipped(), stakes)) / 2


def _trailing(chances: Chances, stakes: Stakes) -> float:
    waiting: float = cubeful_worth(chances, stakes.payoffs)
    if not stakes.may_double:
        return waiting
    # Far enough behind, as after the Crawford game, the trailer does better to double at once.
    taken: float = cubeful_worth(chances, stakes.doubled().payoffs)
    return max(waiting, min(taken, stakes.worth(1)))
