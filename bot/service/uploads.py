"""Reading uploaded match files without holding up the tables."""

import asyncio
import hashlib
from typing import NamedTuple

from cachetools import LRUCache

from bot.engine import Busy
from bot.i18n import Message
from bot.notation.files import Transcript, read_match
from bot.rules import Position, events

MOST_TURNS = 3_000
"""Checking a file takes time in proportion, so this is counted first."""
_MOST_WAITING = 8


class Upload(NamedTuple):
    transcript: Transcript
    boards: frozenset[Position]


class Uploads:
    def __init__(self) -> None:
        self._known: LRUCache[bytes, Upload] = LRUCache(8)
        self._reading = asyncio.Lock()
        self._waiting = 0

    async def transcript(self, file: bytes) -> Transcript:
        return (await self.read(file)).transcript

    async def read(self, file: bytes) -> Upload:
        """One at a time, which leaves the other threads free to draw boards."""
        digest = hashlib.sha256(file).digest()
        if (known := self._known.get(digest)) is not None:
            return known
        if self._waiting >= _MOST_WAITING:
            raise Busy(Message("I am reading several files already. Try again in a minute."))
        self._waiting += 1
        try:
            async with self._reading:
                upload = self._known.get(digest) or await asyncio.to_thread(_read, file)
        finally:
            self._waiting -= 1
        self._known[digest] = upload
        return upload


def _read(file: bytes) -> Upload:
    transcript = read_match(file, for_review=True, most_turns=MOST_TURNS)
    boards = (event.after.game.position for game in transcript.games for event in events(*game))
    return Upload(transcript, frozenset(boards))
