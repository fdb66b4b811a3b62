"""Players' pasts, and the leaderboards."""

from collections import Counter
from collections.abc import Sequence

from bot.domain.conditions import DAY
from bot.domain.records import Leaderboard, ListedMatch, PlayerStats, Record
from bot.domain.seats import Player
from bot.domain.standings import Ladder
from bot.rules import Dice, Variant
from bot.service.background.uptime import Time
from bot.storage.database import Database
from bot.storage.leaderboards import Leaderboards
from bot.storage.player_records import PlayerRecords

INACTIVE_AFTER_DAYS = 90


class Records:
    def __init__(self, database: Database, time: Time) -> None:
        self._players = PlayerRecords(database)
        self._leaderboards = Leaderboards(database)
        self._time = time

    async def leaderboard(
        self,
        server_id: int,
        variant: Variant,
        ladder: Ladder,
        page: int,
        asker: Player,
        *,
        inactive: bool,
    ) -> Leaderboard:
        since = 0 if inactive else self._time.wall() - INACTIVE_AFTER_DAYS * DAY
        return await self._leaderboards.page(server_id, variant, ladder, page, asker, since)

    async def open_matches(self, server_id: int, player_id: int) -> list[ListedMatch]:
        """Those that wait for the player come first, and then the most urgent."""
        matches = await self._players.open_matches(server_id, player_id)
        return sorted(matches, key=lambda m: (not m.awaited, m.deadline or float("inf")))

    async def finished_matches(self, server_id: int, player_id: int) -> list[ListedMatch]:
        return await self._players.finished_matches(server_id, player_id)

    async def game_scores(self, player_id: int, match_ids: Sequence[int]) -> dict[int, list[int]]:
        return await self._players.game_scores(player_id, match_ids)

    async def stats(self, server_id: int, player_id: int, variant: Variant) -> PlayerStats:
        return await self._players.stats(server_id, player_id, variant)

    async def head_to_head(
        self, server_id: int, player_id: int, opponent_id: int, variant: Variant
    ) -> Record:
        return await self._players.head_to_head(server_id, player_id, opponent_id, variant)

    async def rolls(self, server_id: int, player_id: int) -> Counter[Dice]:
        return await self._players.rolls(server_id, player_id)
