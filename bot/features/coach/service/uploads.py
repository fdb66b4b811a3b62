"""Reading uploaded match files without holding up the tables."""

import asyncio
import hashlib

from cachetools import LRUCache

from bot.backgammon.engine import Busy
from bot.backgammon.notation.files import Transcript, read_match
from bot.runtime.i18n import Message

MOST_TURNS = 3_000
"""Checking a file takes time in proportion, so this is counted first."""
_MOST_WAITING = 8


class Uploads:
    def __init__(self) -> None:
        self._known: LRUCache[tuple[bytes, str], Transcript] = LRUCache(8)
        self._reading = asyncio.Lock()
        self._waiting = 0

    async def transcript(self, file: bytes, language: str) -> Transcript:
        """Read a match file. Files take turns, which leaves threads free to draw boards."""
        key = hashlib.sha256(file).digest(), language
        if (known := self._known.get(key)) is not None:
            return known
        if self._waiting >= _MOST_WAITING:
            raise Busy(Message("I am reading several files already. Try again in a minute."))
        self._waiting += 1
        try:
            async with self._reading:
                transcript = self._known.get(key) or await asyncio.to_thread(_read, file, language)
        finally:
            self._waiting -= 1
        self._known[key] = transcript
        return transcript


def _read(file: bytes, language: str) -> Transcript:
    return read_match(file, for_review=True, most_turns=MOST_TURNS, language=language)
