"""The one outbox: what must follow from a change is stored with it, and then done at least once."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Hashable, Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple, Protocol

from bot.runtime.jobs import Jobs, TryLater
from bot.runtime.storage.database import Database, StorageTrouble, Transaction
from bot.runtime.uptime import Time

GIVE_UP_AFTER = 6 * 3600
"""Seconds from the first refusal. Passing trouble is waited out, however long it lasts."""
_REFUSED_SINCE = "refused_since"
"""Stored among an item's details, so that a restart does not begin the count again."""


class Refused(TryLater):
    """The item was turned down, and is likely to be again. The handler has logged why."""


class Address(Protocol):
    @property
    def server_id(self) -> int: ...

    @property
    def channel_id(self) -> int: ...


class Outgoing(NamedTuple):
    """An item in the outbox. It says what to post about, and is worded only when it is posted."""

    kind: str
    subject: int
    """The match, tournament or other thing that it is about."""
    id: int
    server_id: int
    channel_id: int
    details: Mapping[str, Any]


class Order(Enum):
    """Which earlier items an item waits for."""

    CHANNEL = auto()
    """Those of any such kind for its channel."""
    SUBJECT = auto()
    """Those of its own kind and subject."""
    LATEST = auto()
    """None. Handling the latest of a kind and subject settles the earlier ones too."""


Handler = Callable[[Outgoing], Awaitable[object]]
Until = Callable[[Outgoing], asyncio.Future[None] | None]
_Key = tuple[str, int, int]


class _Kind(NamedTuple):
    handler: Handler
    order: Order
    give_up: Handler | None


class Outbox:
    """Each queue has its own job, so one that is stuck holds up no other."""

    def __init__(self, database: Database, jobs: Jobs, time: Time) -> None:
        self._database = database
        self._jobs = jobs
        self._time = time
        self._kinds: dict[str, _Kind] = {}
        self._put_off: dict[str, Until] = {}
        self._queues: dict[Hashable, dict[_Key, Outgoing]] = {}
        self._refused_since: dict[_Key, float] = {}
        self._last_id = 0

    def handle(
        self, kind: str, handler: Handler, order: Order, give_up: Handler | None = None
    ) -> None:
        """Name the handler of a kind. An item is tried until its handler returns.

        With `give_up`, an item that has been refused for `GIVE_UP_AFTER` goes to that instead.
        """
        self._kinds[kind] = _Kind(handler, order, give_up)

    def put_off(self, kind: str, until: Until) -> None:
        """Delay the jobs of a kind, so that an item which is settled meanwhile needs none.

        `until` gives a future for a new item's job to wait for, or None to start it now.
        """
        self._put_off[kind] = until

    def add(self, tx: Transaction, kind: str, subject: int, to: Address, /, **details: Any) -> None:
        """Store an item with the change that causes it. `details` are kept as JSON."""
        # The time makes an ID that no earlier run has used, so it can serve as Discord's nonce.
        self._last_id = max(self._last_id + 1, int(self._time.wall() * 1e6))
        item = Outgoing(kind, subject, self._last_id, to.server_id, to.channel_id, details)
        tx.queue("INSERT INTO outbox VALUES (?, ?, ?, ?, ?, ?)", (*item[:5], json.dumps(details)))
        tx.after_commit.append(partial(self._take_up, item))

    async def put(self, kind: str, subject: int, to: Address, /, **details: Any) -> None:
        """Store an item that comes with no other change."""
        async with self._database.transaction() as tx:
            self.add(tx, kind, subject, to, **details)

    def remove(self, tx: Transaction, items: Sequence[Outgoing]) -> None:
        """Settle items together with what they led to. Otherwise that follows their handler."""
        sql = "DELETE FROM outbox WHERE kind = ? AND subject = ? AND id = ?"
        tx.queue_many(sql, [item[:3] for item in items])
        tx.after_commit.append(partial(self._forget, items))

    def waiting(self, kind: str, subject: int) -> list[Outgoing]:
        """Return a subject's items, oldest first. Not for a kind in `Order.CHANNEL`."""
        return self._items_in((Outbox, kind, subject))

    def failures(self, kind: str, subject: int) -> int:
        """Return how many tries in a row have failed for a subject's items."""
        return self._jobs.failures((Outbox, kind, subject))

    async def finished(self, kind: str, subject: int, *, retry: bool = False) -> None:
        """Wait for the try in hand at a subject's items. With `retry`, repeat a failed one now."""
        if retry and self.failures(kind, subject):
            self._submit((Outbox, kind, subject))
        await self._jobs.finished((Outbox, kind, subject))

    def retry(self, server_id: int) -> None:
        """Try a server's items now, since what stood in their way may be gone."""
        for name, queue in self._queues.items():
            if next(iter(queue.values())).server_id == server_id:
                self._submit(name)

    async def load(self) -> None:
        """Take up what the last run left."""
        # In a transaction, so that nothing is settled between the reading and the taking up.
        async with self._database.transaction() as tx:
            rows = await tx.execute("SELECT * FROM outbox")
        for kind, subject, item_id, server, channel, stored in rows:
            self._last_id, details = max(self._last_id, item_id), json.loads(stored)
            if _REFUSED_SINCE in details:
                self._refused_since[kind, subject, item_id] = details.pop(_REFUSED_SINCE)
            self._take_up(Outgoing(kind, subject, item_id, server, channel, details))

    def reload(self) -> None:
        """Take up what has been added or changed in SQL, as by an erasure."""
        self._jobs.submit(Outbox, self.load)

    def _items_in(self, name: Hashable) -> list[Outgoing]:
        return sorted(self._queues.get(name, {}).values(), key=lambda item: item.id)

    def _queue_of(self, item: Outgoing) -> Hashable:
        if self._kinds[item.kind].order is Order.CHANNEL:
            return Outbox, item.channel_id
        return Outbox, item.kind, item.subject

    def _take_up(self, item: Outgoing) -> None:
        if item.kind in self._kinds:  # any other waits for a program that has its handler
            name = self._queue_of(item)
            self._queues.setdefault(name, {})[item[:3]] = item
            if (until := self._put_off.get(item.kind)) and (future := until(item)):
                future.add_done_callback(lambda _: self._catch_up(name))
            else:
                self._submit(name)

    def _catch_up(self, name: Hashable) -> None:
        # A failed job is run even with an empty queue, to reset its back-off.
        if name in self._queues or self._jobs.knows(name):
            self._submit(name)

    def _forget(self, items: Iterable[Outgoing]) -> None:
        for item in items:
            self._refused_since.pop(item[:3], None)
            name = item.kind in self._kinds and self._queue_of(item)
            if queue := self._queues.get(name):
                queue.pop(item[:3], None)
                if not queue:
                    del self._queues[name]

    def _submit(self, name: Hashable) -> None:
        self._jobs.submit(name, partial(self._work_through, name))

    async def _refused_for(self, key: _Key) -> float:
        """Return the seconds since an item was first refused, and record it if that is now."""
        now = self._time.wall()
        if key not in self._refused_since:
            async with self._database.transaction(durable=False) as tx:
                tx.queue(
                    """UPDATE outbox SET details = json_set(details, ?, ?)
                       WHERE kind = ? AND subject = ? AND id = ?""",
                    (f"$.{_REFUSED_SINCE}", now, *key),
                )
        return now - self._refused_since.setdefault(key, now)

    async def _work_through(self, name: Hashable) -> None:
        """Handle a queue's items in order. A refused one is passed over until the next try."""
        refused: dict[_Key, Exception] = {}
        while due := [item for item in self._items_in(name) if item[:3] not in refused]:
            kind = self._kinds[due[0].kind]
            items = due if kind.order is Order.LATEST else due[:1]
            try:
                await kind.handler(items[-1])
            except Exception as error:
                is_passing = isinstance(error, TryLater | StorageTrouble)
                if kind.give_up is None or (is_passing and not isinstance(error, Refused)):
                    raise
                if await self._refused_for(items[0][:3]) < GIVE_UP_AFTER:
                    refused |= {item[:3]: error for item in items}
                    continue
                await kind.give_up(items[-1])
            if items[-1][:3] in self._queues.get(name, ()):
                async with self._database.transaction(durable=False) as tx:
                    self.remove(tx, items)
        if refused:
            raise refused.popitem()[1]
