"""Tells those who follow matches of each event, through the outbox."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bot.matches.model.challenge import Challenge
from bot.matches.model.events import Aside, EventKind, MatchEvent
from bot.matches.model.place import TERMINAL, Place
from bot.matches.model.table import Table
from bot.runtime.outbox import Order, Outbox, Outgoing
from bot.runtime.storage.database import Transaction

Wants = Callable[[MatchEvent, Challenge | Table | None], bool]
"""Is asked as the event is stored. It gets None for a real board, or a damaged match."""


class Consumer(NamedTuple):
    name: str
    """The kind of its items in the outbox, so it never changes."""
    wants: Wants
    handle: Callable[[Sequence[MatchEvent]], Awaitable[object]]
    """Gets all that wait for one match. If it raises, it gets them again later."""


class Events:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._wanted: dict[str, Wants] = {}

    def subscribe(self, consumer: Consumer) -> None:
        """Hand a consumer the events that it wants, in order and at least once."""
        name, wants, handle = consumer
        self.store_as(name, wants)
        self._outbox.handle(
            name, lambda item: handle(self.waiting(name, item.subject)), Order.LATEST
        )

    def store_as(self, kind: str, wants: Wants) -> None:
        """Put the events that are wanted in the outbox, addressed to their match's channel."""
        self._wanted[kind] = wants

    def announce(
        self, tx: Transaction, event: MatchEvent, place: Place, subject: Challenge | Table | None
    ) -> None:
        for kind, wants in self._wanted.items():
            if wants(event, subject):
                self._outbox.add(tx, kind, event.match_id, place, event=event[1:])

    def announce_aside(self, tx: Transaction, aside: Aside, table: Table, request_id: int) -> None:
        if table.place.server_id != TERMINAL:
            self._outbox.add(tx, aside, table.id, table.place, request_id=request_id)

    def waiting(self, name: str, match_id: int) -> list[MatchEvent]:
        return sorted(map(event_of, self._outbox.waiting(name, match_id)))

    async def handled(self, tx: Transaction, name: str, match_id: int, up_to: int) -> None:
        """Settle events in the consumer's own transaction, which makes it exactly once."""
        waiting = self._outbox.waiting(name, match_id)
        self._outbox.remove(tx, [item for item in waiting if event_of(item).revision <= up_to])

    async def finish(self, name: str, match_id: int) -> bool:
        """Try now what a consumer has waiting for a match. Return False if that fails."""
        await self._outbox.finished(name, match_id, retry=True)
        return not self._outbox.failures(name, match_id)


def event_of(item: Outgoing) -> MatchEvent:
    revision, kind, request_id = item.details["event"]
    return MatchEvent(item.subject, revision, EventKind(kind), request_id)
