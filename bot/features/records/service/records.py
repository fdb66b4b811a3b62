"""Players' pasts, the matches in play, and the leaderboards."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from bot.backgammon.rules import Dice, Variant
from bot.features.records.store.leaderboards import Leaderboards
from bot.features.records.store.player_records import PlayerRecords
from bot.matches.model.access import Actor, Audience
from bot.matches.model.conditions import DAY
from bot.matches.model.records import (
    Leaderboard,
    ListedMatch,
    PlayerStats,
    Record,
)
from bot.matches.model.seats import Player
from bot.matches.model.standings import Ladder
from bot.matches.store.match_lists import MatchLists
from bot.runtime.paging import Page, read_page
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Time

INACTIVE_AFTER_DAYS = 90
MATCHES_A_PAGE = 5
"""With their links and the longest names, more might not fit one message."""
_PLAYERS_A_PAGE = 10
_EVERYONE = 2**31
_PRS_CHARTED = 200


class Records:
    def __init__(self, database: Database, time: Time) -> None:
        self._players = PlayerRecords(database)
        self._lists = MatchLists(database)
        self._leaderboards = Leaderboards(database)
        self._time = time

    async def leaderboard(
        self,
        server_id: int,
        variant: Variant,
        ladder: Ladder,
        page: int | None,
        asker: Player,
        *,
        inactive: bool,
    ) -> Leaderboard:
        """Return one page of a leaderboard, or with no `page` all of it."""
        size = _EVERYONE if page is None else _PLAYERS_A_PAGE
        since = 0 if inactive else self._active_since()
        return await self._leaderboards.page(
            server_id, variant, ladder, page or 0, size, asker, since
        )

    async def is_set_aside(self, server_id: int, player_id: int, variant: Variant) -> bool:
        """Return whether the player has a standing in this variant but is on no leaderboard."""
        last_played = await self._leaderboards.last_played(server_id, player_id, variant)
        return last_played is not None and last_played < self._active_since()

    def _active_since(self) -> float:
        return self._time.wall() - INACTIVE_AFTER_DAYS * DAY

    async def finished(
        self, actor: Actor, audience: Audience, page: int, player_id: int
    ) -> Page[ListedMatch]:
        read = partial(self._lists.finished, actor.visibility(audience), player_id)
        return await read_page(read, page, MATCHES_A_PAGE)

    async def in_play(self, actor: Actor, audience: Audience, page: int) -> Page[ListedMatch]:
        read = partial(self._lists.in_play, actor.visibility(audience))
        return await read_page(read, page, MATCHES_A_PAGE)

    async def game_scores(self, player_id: int, match_ids: Sequence[int]) -> dict[int, list[int]]:
        return await self._lists.game_scores(player_id, match_ids)

    async def variants_played(self, server_id: int, player_id: int) -> list[Variant]:
        return await self._players.variants_played(server_id, player_id)

    async def stats(self, server_id: int, player_id: int, variant: Variant) -> PlayerStats:
        return await self._players.stats(server_id, player_id, variant)

    async def recent_prs(self, server_id: int, player_id: int, variant: Variant) -> list[float]:
        return await self._players.recent_prs(server_id, player_id, variant, _PRS_CHARTED)

    async def in_teams(self, server_id: int, player_id: int, variant: Variant) -> dict[str, Record]:
        return await self._players.in_teams(server_id, player_id, variant)

    async def head_to_head(
        self, server_id: int, player_id: int, opponent_id: int, variant: Variant
    ) -> Record:
        return await self._players.head_to_head(server_id, player_id, opponent_id, variant)

    async def rolls(self, server_id: int, player_id: int) -> Counter[Dice]:
        return await self._players.rolls(server_id, player_id)
