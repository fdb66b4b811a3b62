"""Pairs members who seek the same terms.

A seek is a challenge to anyone, which the next seek for those terms accepts.
"""

from collections.abc import Awaitable, Callable

from cachetools import TTLCache

from bot.backgammon.rules import Refusal
from bot.matches.model.access import Actor, Audience
from bot.matches.model.conditions import MINUTE, Conditions
from bot.matches.model.place import Place
from bot.matches.model.records import ListedMatch
from bot.matches.model.table import Table
from bot.matches.service.challenges import Challenges
from bot.matches.service.requests import Request
from bot.matches.store.match_lists import MatchLists
from bot.runtime.locks import KeyedLock
from bot.runtime.storage.database import Database, StorageTrouble
from bot.runtime.uptime import Time

BETWEEN_PINGS = 10 * MINUTE


class Matchmaking:
    def __init__(self, database: Database, challenges: Challenges, time: Time) -> None:
        self._lists = MatchLists(database)
        self._challenges = challenges
        self._turns = KeyedLock[tuple[int, Conditions]]()
        """Without taking turns, two who seek at the same moment would both be left waiting."""
        self._pinged: TTLCache[int, bool] = TTLCache(10_000, BETWEEN_PINGS, time.monotonic)

    async def seek(
        self,
        actor: Actor,
        conditions: Conditions,
        event_id: int,
        challenge_anyone: Callable[[], Awaitable[object]],
    ) -> Table | ListedMatch | None:
        """Start a match with whoever has waited longest for these conditions, and return it.

        If nobody has, return the actor's own seek, or else call `challenge_anyone`.
        """
        async with self._turns((actor.place.server_id, conditions)):
            seen = await self._lists.open_to_anyone(actor.visibility(Audience.ACTOR), conditions)
            own = None
            for seek in reversed(seen):
                if seek.is_of(actor.player.id):
                    # Nobody else would find one in a private thread elsewhere.
                    if seek.place == actor.place or not seek.place.private:
                        own = own or seek
                elif actor.may_play_in(seek.place) and (
                    table := await self._accept(Request(actor.player, event_id, seek.match_id))
                ):
                    return table
            if own is None:
                await challenge_anyone()
            return own

    async def _accept(self, request: Request) -> Table | None:
        """Return None if the seek cannot be had, as when it was withdrawn since it was listed."""
        try:
            return await self._challenges.accept(request)
        except StorageTrouble:
            raise
        except Refusal:
            return None

    def take_ping(self, place: Place) -> bool:
        """Return whether a seek here may ping the server's role now, and note it if so."""
        # A ping in a private thread would let the role's members in.
        if place.private or place.server_id in self._pinged:
            return False
        self._pinged[place.server_id] = True
        return True
