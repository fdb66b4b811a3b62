"""Keeps work that is under way from bringing back a person whose data is erased."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

from bot.backgammon.rules import Refusal
from bot.matches.model.seats import GUEST_IDS
from bot.runtime.i18n import Message
from bot.runtime.locks import KeyedLock
from bot.runtime.storage.writer import writing_only_if


class BeingErased(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("That player's data is being erased just now."))


class PlayerLocks:
    """A lock for each person, which is taken before any match's lock."""

    def __init__(self) -> None:
        self._locks = KeyedLock[int]()
        self._erasing: set[int] = set()
        self._erased_during: dict[object, set[int]] = {}
        """For the task of each request in hand, the people whose erasure has overlapped it."""

    @contextmanager
    def acting(self, player_id: int) -> Iterator[None]:
        """Wrap a person's request. Once their erasure begins, it can store nothing more."""
        task = asyncio.current_task()
        erased = self._erased_during[task] = set(self._erasing)

        def check() -> None:
            if player_id in erased:
                raise Refusal(Message("You asked me to erase your data, so I did not save that."))

        try:
            with writing_only_if(check):
                yield
        finally:
            del self._erased_during[task]

    @asynccontextmanager
    async def seating(self, player_ids: Iterable[int]) -> AsyncIterator[None]:
        """Hold off the erasure of people who are about to be stored, or refuse if it has begun."""
        people = sorted(
            {player_id for player_id in player_ids if player_id > 0 or player_id in GUEST_IDS}
        )
        erased = self._erased_during.get(asyncio.current_task(), ())
        async with AsyncExitStack() as locks:
            for player_id in people:
                if player_id in self._erasing or player_id in erased:
                    raise BeingErased
                await locks.enter_async_context(self._locks(player_id))
            yield

    @asynccontextmanager
    async def erasing(self, player_id: int) -> AsyncIterator[None]:
        """Wrap an erasure. It waits for matches that the person is joining, to resign those too."""
        if player_id in self._erasing:
            raise BeingErased
        self._erasing.add(player_id)
        for task, erased in self._erased_during.items():
            if task is not asyncio.current_task():
                erased.add(player_id)
        try:
            async with self._locks(player_id):
                yield
        finally:
            self._erasing.remove(player_id)
