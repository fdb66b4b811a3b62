"""The games that can be played. Each owns its set-up, its opening and its scoring."""

from dataclasses import dataclass

from bot.backgammon.rules.color import Color
from bot.backgammon.rules.position import Position
from bot.backgammon.rules.scoring import GameResult, Win
from bot.runtime.errors import Refusal
from bot.runtime.i18n import Message
from bot.runtime.values.names import fold

_NAMES = {
    # Translators: the game, and not the triple win.
    "backgammon": Message("Backgammon"),
    "nackgammon": Message("Nackgammon"),
    "hypergammon": Message("Hypergammon"),
    # Translators: backgammon as Turkey plays it. Greeks call it Portes.
    "tavla": Message("Tavla"),
}


@dataclass(frozen=True, slots=True)
class Variant:
    key: str
    start: Position
    has_cube: bool = True
    highest_win: Win = Win.BACKGAMMON
    starter_rolls_again: bool = False
    """The throw of one die each only decides who starts, so a double can open the game."""
    winner_starts: bool = False
    """Only the first game has a throw for the start."""
    usual_length: int | None = None
    """The length of a match that names none, where the variant has a custom."""

    @property
    def name(self) -> str:
        """Return the variant's name in the current language."""
        return str(_NAMES[self.key])

    @property
    def checkers(self) -> int:
        return sum(self.start.mine)

    def scored(self, win: Win) -> Win:
        """Return what a win of this kind counts as."""
        return min(win, self.highest_win)

    def starter_after(self, last: GameResult | None) -> Color | None:
        """Return who starts the next game, or None if the players throw for it."""
        return last.winner if last and self.winner_starts else None


def _both_sides(points: dict[int, int]) -> Position:
    return Position.of(points, points, sum(points.values()))


BACKGAMMON = Variant("backgammon", _both_sides({24: 2, 13: 5, 8: 3, 6: 5}))
NACKGAMMON = Variant("nackgammon", _both_sides({24: 2, 23: 2, 13: 4, 8: 3, 6: 4}))
HYPERGAMMON = Variant("hypergammon", _both_sides({24: 1, 23: 1, 22: 1}))
TAVLA = Variant(
    "tavla",
    BACKGAMMON.start,
    has_cube=False,
    highest_win=Win.GAMMON,
    starter_rolls_again=True,
    winner_starts=True,
    usual_length=5,
)
VARIANTS = {variant.key: variant for variant in (BACKGAMMON, NACKGAMMON, HYPERGAMMON, TAVLA)}

_TYPED = VARIANTS | {
    "nack": NACKGAMMON,
    "hyper": HYPERGAMMON,
    **dict.fromkeys(("portes", "πορτες"), TAVLA),
}
_NOT_PLAYED = ("tavli", "plakoto", "fevga", "ταβλι", "πλακωτο", "φευγα")


def variant_named(word: str) -> Variant | None:
    """Return the variant that a typed word names, or None if it names no game.

    Raises `Refusal` for a game of the same family that is not played here.
    """
    if fold(word) in map(fold, _NOT_PLAYED):
        raise Refusal(
            Message(
                "Of the three games of tavli, I play only Portes, which is also called Tavla. "
                "I do not play Plakoto or Fevga. Ask for `portes` or `tavla`."
            )
        )
    return next((variant for name, variant in _TYPED.items() if fold(name) == fold(word)), None)
