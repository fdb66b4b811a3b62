"""Keeps a person from being seated while their data is being erased."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager

from bot.backgammon.rules import Refusal
from bot.runtime.i18n import Message
from bot.runtime.locks import KeyedLock


class PlayerLocks:
    """They are taken before any match's lock."""

    def __init__(self) -> None:
        self._locks = KeyedLock[int]()
        self._erasing: set[int] = set()

    @asynccontextmanager
    async def seating(self, player_ids: Iterable[int]) -> AsyncIterator[None]:
        people = sorted({player_id for player_id in player_ids if player_id > 0})
        async with AsyncExitStack() as locks:
            for player_id in people:
                self._refuse_if_erasing(player_id)
                await locks.enter_async_context(self._lock(player_id))
            yield

    @asynccontextmanager
    async def erasing(self, player_id: int) -> AsyncIterator[None]:
        """Waits for the matches that they are joining now, so that those are resigned too."""
        self._refuse_if_erasing(player_id)
        self._erasing.add(player_id)
        try:
            async with self._lock(player_id):
                yield
        finally:
            self._erasing.remove(player_id)

    def _lock(self, player_id: int) -> asyncio.Lock:
        return self._locks(player_id)

    def _refuse_if_erasing(self, player_id: int) -> None:
        if player_id in self._erasing:
            raise Refusal(Message("That player's data is being erased just now."))
