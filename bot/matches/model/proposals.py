"""Requests that take the other side's agreement: to pause, abort, undo or resign for less.

A request is no turn. It is not in the log, and it changes neither the clock nor the board.
"""

from enum import StrEnum
from typing import NamedTuple

from bot.backgammon.rules import Color, Refusal, Win
from bot.runtime.i18n import Message


class Proposal(StrEnum):
    ABORT = "abort"
    PAUSE = "pause"
    RESIGN = "resign"
    UNDO = "undo"


class Answer(StrEnum):
    AWAITED = "awaited"
    AGREED = "agreed"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


class Offer(NamedTuple):
    """A resignation, with what the log needs if it is accepted."""

    win: Win
    event_id: int
    member: int | None


class Asked(NamedTuple):
    """The latest request. One that is settled stays until the next action, to be told."""

    proposal: Proposal
    by: Color
    answer: Answer = Answer.AWAITED
    until: float | None = None
    """The end of a pause, on the server's uptime, if one is named."""
    offer: Offer | None = None

    @property
    def summary(self) -> tuple[str, int, int]:
        return self.proposal, self.by, self.offer.win if self.offer else 0


class Proposals(NamedTuple):
    latest: Asked | None = None
    unsure: Color | None = None
    """A player who may not know that a request to them is gone, so their bare yes is unclear."""
    made: tuple[tuple[str, int, int], ...] = ()
    """The summaries of the requests since the last action. None may be repeated, to pester."""

    @property
    def awaited(self) -> Asked | None:
        return self.latest if self.latest and self.latest.answer is Answer.AWAITED else None

    def most_offered(self, color: Color) -> int:
        """Return the largest resignation that the side has offered since the last action, or 0."""
        return max((win for _proposal, by, win in self.made if by == color), default=0)

    def asked(self, new: Asked) -> "Proposals":
        """Open a request. Raises a refusal if another is open, or if it is a repeat."""
        if self.awaited and self.awaited.summary == new.summary:
            raise Refusal(Message("You have asked already. Your opponent has to agree."))
        if self.awaited:
            raise Refusal(Message("The earlier request must be answered first."))
        if any(old[:2] == new.summary[:2] and old >= new.summary for old in self.made):
            raise Refusal(Message("You have just asked for that. Ask again after the next move."))
        return Proposals(new, self.unsure, (*self.made, new.summary))

    def answered(self, answer: Answer, by: Color) -> "Proposals":
        assert self.latest is not None
        settled = self.latest._replace(answer=answer)
        made = () if answer in (Answer.AGREED, Answer.LAPSED) else self.made
        return Proposals(settled, by.opponent if by is settled.by else None, made)

    def after_action(self, by: Color) -> "Proposals":
        """Playing on answers a request, but one may ask for a pause and still take one's turn.

        No other request outlasts an action, or it could be agreed to once the game has turned.
        """
        asked = self.awaited
        if asked is None:
            return Proposals(None, None if self.unsure is by else self.unsure)
        if asked.proposal is Proposal.PAUSE and asked.by is by:
            return self
        return self.answered(Answer.LAPSED, by)
