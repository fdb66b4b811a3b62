"""The games that can be played. They differ only in their checkers."""

from dataclasses import dataclass

from bot.backgammon.rules.position import Position
from bot.runtime.i18n import Message

_NAMES = {
    # Translators: the game, and not the triple win.
    "backgammon": Message("Backgammon"),
    "nackgammon": Message("Nackgammon"),
    "hypergammon": Message("Hypergammon"),
}


@dataclass(frozen=True, slots=True)
class Variant:
    key: str
    start: Position

    @property
    def name(self) -> str:
        """In the current language."""
        return str(_NAMES[self.key])

    @property
    def checkers(self) -> int:
        return sum(self.start.mine)


def _variant(key: str, points: dict[int, int]) -> Variant:
    return Variant(key, Position.of(points, points, sum(points.values())))


BACKGAMMON = _variant("backgammon", {24: 2, 13: 5, 8: 3, 6: 5})
NACKGAMMON = _variant("nackgammon", {24: 2, 23: 2, 13: 4, 8: 3, 6: 4})
HYPERGAMMON = _variant("hypergammon", {24: 1, 23: 1, 22: 1})
VARIANTS = {variant.key: variant for variant in (BACKGAMMON, NACKGAMMON, HYPERGAMMON)}
