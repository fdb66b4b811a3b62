"""One of a player's mistakes, and when to ask it again."""

from datetime import UTC, datetime
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler, State

from bot.backgammon.rules import Match

# FSRS's steps of a few minutes would only test the memory of the explanation just read.
_FSRS = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)


class Schedule(NamedTuple):
    """Times are Unix times. All but the first are None until the first answer."""

    due_at: float = 0
    answered_at: float | None = None
    stability: float | None = None
    difficulty: float | None = None

    def after(self, *, right: bool, now: float) -> "Schedule":
        card = Card(card_id=0, due=_moment(self.due_at))
        if self.answered_at is not None:
            memory = self.stability, self.difficulty
            card = Card(0, State.Review, None, *memory, card.due, _moment(self.answered_at))
        card, _ = _FSRS.review_card(card, Rating.Good if right else Rating.Again, _moment(now))
        return Schedule(card.due.timestamp(), now, card.stability, card.difficulty)


class Drill(NamedTuple):
    id: int
    server_id: int
    player_id: int
    match: Match
    schedule: Schedule


def _moment(unix: float) -> datetime:
    return datetime.fromtimestamp(unix, UTC)
