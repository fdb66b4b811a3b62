"""The rules of a vote game: what a vote is for, when it closes, and which choice wins."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.backgammon.rules import (
    Choice,
    Illegal,
    Match,
    Move,
    cube_choices,
    legal_plays,
    play_out,
)
from bot.matches.model.conditions import DAY, MINUTE, Origin
from bot.runtime.i18n import Message

VOTE_GAME = Origin("vote")
PACES = {"live": MINUTE, "daily": DAY}
"""How many seconds a vote stays open, counted from its first voter."""
RECENT_DECISIONS = 2
"""Whoever voted on one of this many decisions is waited for on the next."""


class Vote(NamedTuple):
    member: int
    """The voter's number in the channel's team."""
    choice: Choice
    event_id: int
    """Discord's ID for the request that made this choice. A later one is greater."""
    cast_at: float
    """When the member first voted on this decision, on the server's uptime."""


class Count(NamedTuple):
    choice: Choice
    votes: int


def as_counted(match: Match, choice: Choice) -> Choice:
    """Return the same value for all plays that lead to one position. Refuse an illegal choice."""
    game = match.game
    if game.dice and isinstance(choice, Move):
        result = play_out(game.position, game.dice, choice.steps)
        plays = legal_plays(game.position, game.dice)
        return Move(next(play.steps for play in plays if play.result == result))
    if choice not in cube_choices(match):
        raise Illegal(Message("That is not one of the choices in this position."))
    return choice


def tally(votes: Sequence[Vote]) -> list[Count]:
    """Return the choices from the winner down. The one proposed first wins a tie."""
    counts: dict[Choice, int] = {}
    for vote in sorted(votes, key=lambda vote: vote.event_id):
        counts[vote.choice] = counts.get(vote.choice, 0) + 1
    return sorted((Count(*each) for each in counts.items()), key=lambda count: -count.votes)


def closing_time(votes: Sequence[Vote], pace: float) -> float | None:
    """Return when the vote closes at the latest, or None while it waits for its first voter."""
    return min(vote.cast_at for vote in votes) + pace if votes else None


def all_are_in(votes: Sequence[Vote], recent_voters: Collection[int]) -> bool:
    """Tell whether the vote can close early. The first one cannot, so that people can find it."""
    return bool(recent_voters) and {vote.member for vote in votes}.issuperset(recent_voters)
