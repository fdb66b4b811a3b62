"""What the coach makes of a match, and the form in which that is stored."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from bot.backgammon.engine.kinds import DecisionKind, Tally
from bot.backgammon.engine.performance import performance_rating
from bot.backgammon.rules import (
    CUBE_ACTIONS,
    Choice,
    Color,
    GameLog,
    Match,
    Move,
    Step,
    cube_word,
    replay,
)


@dataclass(frozen=True, slots=True)
class PlayerReview:
    """Losses are sums of equity."""

    checker_loss: float = 0.0
    checker_decisions: int = 0
    cube_loss: float = 0.0
    cube_decisions: int = 0
    luck: float = 0.0
    """What their own rolls gained: chance of winning the match, or outside one points."""
    kinds: Mapping[DecisionKind, Tally] | None = None
    """None in a review that was made before decisions were sorted."""

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "PlayerReview":
        """Read one player's part of a stored review."""
        if (kinds := data.get("kinds")) is not None:
            kinds = {DecisionKind(kind): Tally(*tally) for kind, tally in kinds.items()}
        return cls(**{**data, "kinds": kinds})

    @property
    def loss(self) -> float:
        return self.checker_loss + self.cube_loss

    @property
    def decisions(self) -> int:
        return self.checker_decisions + self.cube_decisions

    @property
    def pr(self) -> float | None:
        return performance_rating(self.loss, self.decisions)

    @property
    def checker_pr(self) -> float | None:
        return performance_rating(self.checker_loss, self.checker_decisions)

    @property
    def cube_pr(self) -> float | None:
        return performance_rating(self.cube_loss, self.cube_decisions)


@dataclass(frozen=True, slots=True)
class Mistake:
    """A wrong choice, at `games[game].actions[index]`. For a missed double that is the roll."""

    game: int
    index: int
    color: Color
    loss: float
    made: Choice
    best: Choice

    def before(self, games: Sequence[GameLog]) -> Match:
        """The match as it stood when the choice was made."""
        start, actions = games[self.game]
        return replay(start, actions[: self.index])


@dataclass(frozen=True, slots=True)
class Review:
    players: tuple[PlayerReview, PlayerReview]
    """Indexed by `Color`."""
    chances: tuple[float, ...]
    """Black's, of winning the match or outside one the game, at each start, turn and finish."""
    game_starts: tuple[int, ...]
    """Where in `chances` each game begins."""
    mistakes: tuple[Mistake, ...]
    """Costliest first."""
    is_match: bool = True
    withheld: bool = False
    """Some actions went unjudged, because their boards were not to be shown."""

    def to_json(self) -> str:
        data = asdict(self)
        data["mistakes"] = [
            {**asdict(m), "made": _write(m.made), "best": _write(m.best)} for m in self.mistakes
        ]
        return json.dumps(data, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Review":
        data = json.loads(text)
        black, white = map(PlayerReview.from_data, data["players"])
        mistakes = tuple(
            Mistake(
                m["game"],
                m["index"],
                Color(m["color"]),
                m["loss"],
                _read(m["made"]),
                _read(m["best"]),
            )
            for m in data["mistakes"]
        )
        chances, starts = tuple(data["chances"]), tuple(data["game_starts"])
        return cls((black, white), chances, starts, mistakes, data["is_match"], data["withheld"])


def _write(choice: Choice) -> str | tuple[Step, ...]:
    if isinstance(choice, Move):
        return choice.steps
    return cube_word(choice)


def _read(data: Any) -> Choice:
    if isinstance(data, str):
        return CUBE_ACTIONS[data]
    return Move(tuple(Step(*step) for step in data))
