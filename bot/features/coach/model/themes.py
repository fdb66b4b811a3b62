"""What a player can choose to practise."""

from typing import Literal

from bot.backgammon.engine import DecisionKind

Theme = Literal["pure race", "racing", "attacking", "priming", "anchoring", "doubling", "taking"]

# A cube theme holds both of its errors, since the name of one would give every answer away.
THEME_OF: dict[DecisionKind, Theme] = {
    DecisionKind.PURE_RACE: "pure race",
    DecisionKind.RACING: "racing",
    DecisionKind.ATTACKING: "attacking",
    DecisionKind.PRIMING: "priming",
    DecisionKind.ANCHORING: "anchoring",
    DecisionKind.MISSED_DOUBLE: "doubling",
    DecisionKind.WRONG_DOUBLE: "doubling",
    DecisionKind.WRONG_TAKE: "taking",
    DecisionKind.WRONG_PASS: "taking",
}
