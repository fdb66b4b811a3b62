"""A player's open matches on every server, and the next one that waits for them."""

import math

from cachetools import LRUCache

from bot.matches.model.access import Actor, Audience
from bot.matches.model.records import ListedMatch
from bot.matches.model.seats import Computer
from bot.matches.model.status import Status
from bot.matches.store.match_lists import MatchLists
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Uptime


class OwnMatches:
    def __init__(self, database: Database, uptime: Uptime) -> None:
        self._lists = MatchLists(database)
        self._uptime = uptime
        self._pointed_to: LRUCache[tuple[int, int], tuple[int, int | None]] = LRUCache(10_000)
        """By player and match, the other match and its board that they were last pointed to."""

    async def listed(self, actor: Actor, audience: Audience) -> list[ListedMatch]:
        """List those that wait for the actor first, and then the most urgent."""
        matches = await self._lists.open_for(actor.visibility(audience), actor.player.id)
        return sorted(matches, key=lambda match: (not match.awaited, self._due(match)))

    async def next_after(self, actor: Actor, match_id: int | None) -> ListedMatch | None:
        """Return the most urgent other match in which a person waits for the actor's turn."""
        if not self._lists.any_awaits(actor.player.id):
            return None
        for match in await self.listed(actor, Audience.ACTOR):
            is_turn = match.awaited and match.status is Status.PLAYING and not match.paused_until
            is_other = match.match_id != match_id and not isinstance(match.opponent, Computer)
            if is_turn and is_other and match.message_id:
                return match
        return None

    def is_news(self, player_id: int, match_id: int, other: ListedMatch) -> bool:
        """Tell whether to point to `other`. Someone who plays on in one match is told only once."""
        key, board = (player_id, match_id), (other.match_id, other.message_id)
        known, self._pointed_to[key] = self._pointed_to.get(key), board
        return known != board

    def _due(self, match: ListedMatch) -> float:
        if match.deadline is None:
            return math.inf
        return self._uptime.unix(match.place.server_id, match.deadline)
