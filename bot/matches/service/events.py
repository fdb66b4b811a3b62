"""Hands each match's stored events to their consumers: in order, and at least once."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from bot.matches.model.challenge import Challenge
from bot.matches.model.events import MatchEvent
from bot.matches.model.table import Table
from bot.matches.store import events as stored
from bot.runtime.jobs import Jobs
from bot.runtime.storage.database import Database, Transaction


class Consumer(NamedTuple):
    name: str
    """Stored with its events, so it never changes."""
    wants: Callable[[MatchEvent, Challenge | Table | None], bool]
    """Asked as the event is stored. It gets None for a real board, or a damaged match."""
    handle: Callable[[Sequence[MatchEvent]], Awaitable[object]]
    """Gets all that wait for one match. If it raises, it gets them again later."""


class Events:
    """Each consumer has a job for each match, so one that is stuck holds up no other."""

    def __init__(self, database: Database, jobs: Jobs) -> None:
        self._database = database
        self._jobs = jobs
        self._consumers: dict[str, Consumer] = {}
        self._waiting: dict[tuple[str, int], set[MatchEvent]] = {}

    def subscribe(self, consumer: Consumer) -> None:
        self._consumers[consumer.name] = consumer

    async def announce(
        self, tx: Transaction, event: MatchEvent, subject: Challenge | Table | None
    ) -> None:
        names = [name for name, each in self._consumers.items() if each.wants(event, subject)]
        await stored.add(tx, event, names)
        tx.after_commit += [partial(self._hand_over, name, event) for name in names]

    async def catch_up(self) -> None:
        """Hands over what the last run left unhandled."""
        for name in self._consumers:
            for event in await stored.waiting(self._database, name):
                if event not in self._waiting.get((name, event.match_id), ()):
                    self._hand_over(name, event)

    async def handled(self, tx: Transaction, name: str, match_id: int, up_to: int) -> None:
        """A consumer may say so inside its own transaction, which makes it exactly once."""
        await stored.remove(tx, name, match_id, up_to)
        tx.after_commit.append(partial(self._forget, name, match_id, up_to))

    async def finish(self, name: str, match_id: int) -> None:
        """Tries now what the consumer has waiting for a match, and waits for that attempt."""
        if not self._jobs.knows((name, match_id)) or self.failures(name, match_id):
            self._submit(name, match_id)
        await self._jobs.finished((name, match_id))

    def waiting(self, name: str, match_id: int) -> list[MatchEvent]:
        return sorted(self._waiting.get((name, match_id), ()))

    def failures(self, name: str, match_id: int) -> int:
        return self._jobs.failures((name, match_id))

    def _hand_over(self, name: str, event: MatchEvent) -> None:
        self._waiting.setdefault((name, event.match_id), set()).add(event)
        self._submit(name, event.match_id)

    def _submit(self, name: str, match_id: int) -> None:
        self._jobs.submit((name, match_id), partial(self._consume, name, match_id))

    def _forget(self, name: str, match_id: int, up_to: int) -> None:
        waiting = self._waiting.pop((name, match_id), ())
        if later := {event for event in waiting if event.revision > up_to}:
            self._waiting[name, match_id] = later

    async def _consume(self, name: str, match_id: int) -> None:
        if events := self.waiting(name, match_id):
            await self._consumers[name].handle(events)
            if events[-1] in self._waiting.get((name, match_id), ()):
                async with self._database.transaction() as tx:
                    await self.handled(tx, name, match_id, events[-1].revision)
