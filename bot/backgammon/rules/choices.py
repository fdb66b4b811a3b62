"""What a player may choose in a position, and the one table of words for cube actions."""

from bot.backgammon.rules.actions import Beaver, Double, Drop, Move, Take
from bot.backgammon.rules.game import Phase
from bot.backgammon.rules.match import Match

CubeAction = Double | Take | Drop | Beaver | None
"""None is rolling without doubling."""
Choice = Move | CubeAction

CUBE_ACTIONS: dict[str, CubeAction] = {
    "no double": None,
    "double": Double(),
    "take": Take(),
    "drop": Drop(),
    "beaver": Beaver(),
}
"""Reviews and votes are stored under these words, so they never change."""


def cube_word(action: CubeAction) -> str:
    return next(word for word, meaning in CUBE_ACTIONS.items() if meaning == action)


def cube_choices(match: Match) -> list[CubeAction]:
    """Return the cube actions open to the player who must act now."""
    if match.game.phase is Phase.DOUBLED:
        return [Take(), Drop(), *([Beaver()] if match.may_beaver else [])]
    return [Double(), None] if match.may_double else []
