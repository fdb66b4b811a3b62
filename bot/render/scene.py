"""What a picture shows, and from whose seat."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from bot.backgammon.rules import Color, Cube, Match, Phase, Position, Step
from bot.render.themes import DEFAULT_THEME


class Role(Enum):
    BOX = auto()
    CAPTAIN = auto()
    IN_LINE = auto()
    NEW = auto()
    """They play from the next game."""
    AWAY = auto()


MOVERS = Role.BOX, Role.CAPTAIN
"""By colour."""


class Listed(NamedTuple):
    """A line in the list under a chouette's board."""

    name: str
    role: Role
    score: int
    is_awaited: bool = False
    cube: Cube | None = None
    """None for the box, and for anyone who is not in this game any more."""
    is_doubled: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    match: Match
    names: tuple[str, str] = ("", "")
    """A player with no name is called by their colour."""
    viewer: Color | None = None
    """Whose home is at the bottom. By default, whoever must act."""
    last_play: tuple[Color, tuple[Step, ...]] | None = None
    """Already made in `match`, and in the mover's numbering."""
    draft: tuple[Step, ...] = ()
    """Steps that the player on turn has chosen but `match` does not hold yet."""
    theme: str = DEFAULT_THEME
    home: Literal["auto", "left", "right"] = "auto"
    guide: bool = False
    """Shows the viewer which way they move, and where their home is."""
    roster: tuple[Listed, ...] = ()

    @property
    def seat(self) -> Color:
        """The viewer, with the default filled in."""
        if self.viewer is not None:
            return self.viewer
        to_act = self.match.to_act
        return self.match.game.turn if to_act is None else to_act

    @property
    def home_on_right(self) -> bool:
        return self.seat is Color.BLACK if self.home == "auto" else self.home == "right"

    @property
    def position(self) -> Position:
        """Return the position after the draft, as the viewer sees it."""
        game = self.match.game
        position = game.position
        for step in self.draft:
            position = position.after(step)
        return position if self.seat is game.turn else position.flipped()

    @property
    def marked_play(self) -> tuple[Color, tuple[Step, ...]]:
        """Return the play to mark: the draft if there is one, or else the last play."""
        if self.draft or self.last_play is None:
            return self.match.game.turn, self.draft
        return self.last_play

    @property
    def dice(self) -> list[tuple[int, bool]]:
        """Return each die to play, four for a double, and whether the draft has used it."""
        game = self.match.game
        if game.dice is None or game.phase is not Phase.TO_MOVE or self.match.over:
            return []
        used = [step.die for step in self.draft]
        return [
            (die, game.dice.pips[:index].count(die) < used.count(die))
            for index, die in enumerate(game.dice.pips)
        ]

    @property
    def shows_cube(self) -> bool:
        terms = self.match.terms
        return terms.cube and terms.length != 1 and not self.match.game.crawford
