"""Remembers which drill, poll or lesson a person's typing answers."""

from cachetools import LRUCache

from bot.features.training.store import open_questions as stored
from bot.features.training.store.open_questions import OPEN_QUESTIONS, Asked
from bot.matches.model.conditions import DAY, HOUR
from bot.matches.model.place import Place
from bot.matches.service.store import PLAYERS_KEPT
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Time


class OpenQuestions:
    """A person has at most one. It stays open until they answer it, or for a day."""

    def __init__(self, database: Database, time: Time) -> None:
        self._database = database
        self._time = time
        # Every typed move asks, so the answer is kept even when it is "none".
        self._known: LRUCache[int, Asked | None] = LRUCache(PLAYERS_KEPT)
        self.personal_data = OPEN_QUESTIONS._replace(
            forget=lambda player_id: self._known.pop(player_id, None)
        )

    async def in_channel(self, player_id: int, channel_id: int) -> Asked | None:
        asked = await self._last(player_id)
        if asked and asked.channel_id == channel_id and self._time.wall() < asked.asked_at + DAY:
            return asked
        return None

    async def open(self, player_id: int, place: Place, kind: str, key: str) -> None:
        new = Asked(place.server_id, place.channel_id, kind, key, self._time.wall())
        old = await self._last(player_id)
        # Each tap shows the question again, and need not wait for the disk.
        if not (old and old[:4] == new[:4] and new.asked_at < old.asked_at + HOUR):
            await self._set(player_id, new)

    async def close(self, player_id: int, kind: str, key: str) -> None:
        asked = await self._last(player_id)
        if asked and (asked.kind, asked.key) == (kind, key):
            await self._set(player_id, None)

    async def _last(self, player_id: int) -> Asked | None:
        if player_id not in self._known:
            self._known.setdefault(player_id, await stored.load(self._database, player_id))
        return self._known[player_id]

    async def _set(self, player_id: int, asked: Asked | None) -> None:
        await stored.save(self._database, player_id, asked)
        self._known[player_id] = asked
