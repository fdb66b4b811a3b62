"""Requests to pause or abort, which take both players' agreement."""

from enum import StrEnum
from typing import NamedTuple

from bot.backgammon.rules import Color


class Proposal(StrEnum):
    ABORT = "abort"
    PAUSE = "pause"


class Answer(StrEnum):
    AWAITED = "awaited"
    AGREED = "agreed"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


class Asked(NamedTuple):
    """The latest request. One that is settled stays until the next action, to be told."""

    proposal: Proposal
    by: Color
    answer: Answer = Answer.AWAITED


class Proposals(NamedTuple):
    latest: Asked | None = None
    unsure: Color | None = None
    """A player who may not know that a request to them is gone, so their bare yes is unclear."""

    @property
    def awaited(self) -> Asked | None:
        return self.latest if self.latest and self.latest.answer is Answer.AWAITED else None

    def asked(self, proposal: Proposal, by: Color) -> "Proposals":
        return self._replace(latest=Asked(proposal, by))

    def answered(self, answer: Answer, by: Color) -> "Proposals":
        assert self.latest is not None
        settled = self.latest._replace(answer=answer)
        return Proposals(settled, by.opponent if by is settled.by else None)

    def after_action(self, by: Color) -> "Proposals":
        """Playing on answers a request, but one may ask for a pause and still take one's turn.

        An abort never outlasts an action, or it could be agreed to once the game has turned.
        """
        asked = self.awaited
        if asked is None:
            return Proposals(None, None if self.unsure is by else self.unsure)
        if asked.proposal is Proposal.PAUSE and asked.by is by:
            return self
        return self.answered(Answer.LAPSED, by)
