"""The state of a match, single game or session, and what it allows."""

from dataclasses import dataclass

from bot.backgammon.rules.color import Color
from bot.backgammon.rules.game import Game, Phase
from bot.backgammon.rules.scoring import GameResult, Win, worst_loss
from bot.backgammon.rules.terms import Terms
from bot.runtime.i18n import Message


@dataclass(frozen=True, slots=True)
class Match:
    """A finished game stays in `game`, final position and all, until the next opening roll."""

    terms: Terms
    game: Game
    score: tuple[int, int] = (0, 0)
    results: tuple[GameResult, ...] = ()
    crawford_played: bool = False
    """True from the start of the Crawford game."""
    stopping: bool = False
    """This game is the last of the session."""
    over: bool = False
    winner: Color | None = None
    """Stays None when a session ends level."""

    @classmethod
    def start(cls, terms: Terms) -> "Match":
        return cls(terms, Game(terms.variant.start))

    @property
    def to_act(self) -> Color | None:
        return None if self.over else self.game.to_act

    @property
    def game_number(self) -> int:
        return len(self.results) + (self.game.result is None)

    def away(self, color: Color) -> int:
        """Points `color` still needs. It means something only in a match."""
        return self.terms.length - self.score[color]

    @property
    def jacoby_in_force(self) -> bool:
        """Gammons count as singles, because no double has been taken yet."""
        return self.terms.jacoby and self.terms.cube and self.game.cube.owner is None

    def why_no_double(self, color: Color) -> Message | None:
        """What keeps the cube from `color` at this score, whoever's turn it is."""
        cube = self.game.cube
        if not self.terms.cube:
            return Message("This game is played without the cube.")
        if self.game.crawford:
            return Message("This is the Crawford game, so nobody may double.")
        if cube.owner is color.opponent:
            return Message("Your opponent owns the cube, so only they may double.")
        if self.terms.is_match and cube.value >= self.away(color):
            return Message("You cannot double: winning this game already wins you the match.")
        if cube.value * 2 > self.terms.top_cube:
            return Message("The cube cannot go above {top}.", top=self.terms.top_cube)
        return None

    @property
    def may_double(self) -> bool:
        """Return whether the player on turn has a cube decision right now."""
        game = self.game
        waiting = not self.over and game.phase is Phase.TO_ROLL and game.resignation is None
        return waiting and self.why_no_double(game.turn) is None

    @property
    def may_beaver(self) -> bool:
        within_top = self.game.cube.value * 4 <= self.terms.top_cube
        return self.game.phase is Phase.DOUBLED and self.terms.beavers and within_top

    def scored(self, win: Win) -> Win:
        """Return what a win of this kind counts as now."""
        return Win.SINGLE if self.jacoby_in_force else self.terms.variant.scored(win)

    def most_to_lose(self, color: Color) -> Win:
        """The smallest loss that costs `color` as much as this game still can."""
        worst = self.scored(worst_loss(self.game.seen_by(color)))
        if self.terms.is_match:
            for win in Win:
                if win < worst and win * self.game.cube.value >= self.away(color.opponent):
                    return win
        return worst
