"""Players' pasts, the matches in play, and the leaderboards."""

from collections import Counter
from collections.abc import Sequence

from bot.backgammon.rules import Dice, Variant
from bot.features.records.store.leaderboards import Leaderboards
from bot.features.records.store.player_records import PlayerRecords
from bot.matches.model.conditions import DAY
from bot.matches.model.records import (
    Leaderboard,
    ListedMatch,
    Page,
    PlayerStats,
    Record,
    Visibility,
)
from bot.matches.model.seats import Player
from bot.matches.model.standings import Ladder
from bot.matches.store.match_lists import MatchLists
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Time

INACTIVE_AFTER_DAYS = 90
MATCHES_A_PAGE = 5
"""With their links and the longest names, more might not fit one message."""
_PLAYERS_A_PAGE = 10
_EVERYONE = 2**31
_LAST_PAGE = 10**6
_PRS_CHARTED = 200


class Records:
    def __init__(self, database: Database, time: Time) -> None:
        self._database = database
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
        """With no `page`, all of it."""
        size = _EVERYONE if page is None else _PLAYERS_A_PAGE
        since = 0 if inactive else self._active_since()
        return await self._leaderboards.page(
            server_id, variant, ladder, page or 0, size, asker, since
        )

    async def is_set_aside(self, server_id: int, player_id: int, variant: Variant) -> bool:
        """They have a place on a leaderboard of this variant, and are listed on none."""
        last_played = await self._leaderboards.last_played(server_id, player_id, variant)
        return last_played is not None and last_played < self._active_since()

    def _active_since(self) -> float:
        return self._time.wall() - INACTIVE_AFTER_DAYS * DAY

    async def open_matches(self, visible: Visibility, player_id: int, page: int) -> Page:
        """Those that wait for the player come first, and then the most urgent."""
        matches = await self._lists.open_for(visible, player_id)
        matches.sort(key=lambda m: (not m.awaited, m.deadline or float("inf")))
        page = max(0, min(page, (len(matches) - 1) // MATCHES_A_PAGE))
        return _page(matches[page * MATCHES_A_PAGE :], page)

    async def finished(self, visible: Visibility, player_id: int, page: int) -> Page:
        page = max(0, min(page, _LAST_PAGE))
        rows = page * MATCHES_A_PAGE, MATCHES_A_PAGE + 1
        return _page(await self._lists.finished(visible, player_id, *rows), page)

    async def in_play(self, visible: Visibility, page: int) -> Page:
        """A page that has emptied since it was offered gives the first."""
        page = max(0, min(page, _LAST_PAGE))
        matches = await self._lists.in_play(visible, page * MATCHES_A_PAGE, MATCHES_A_PAGE + 1)
        return _page(matches, page) if matches or not page else await self.in_play(visible, 0)

    async def game_scores(self, player_id: int, match_ids: Sequence[int]) -> dict[int, list[int]]:
        return await self._lists.game_scores(player_id, match_ids)

    async def variants_played(self, server_id: int, player_id: int) -> list[Variant]:
        return await self._players.variants_played(server_id, player_id)

    async def stats(self, server_id: int, player_id: int, variant: Variant) -> PlayerStats:
        return await self._players.stats(server_id, player_id, variant)

    async def recent_prs(self, server_id: int, player_id: int, variant: Variant) -> list[float]:
        return await self._players.recent_prs(server_id, player_id, variant, _PRS_CHARTED)

    async def head_to_head(
        self, server_id: int, player_id: int, opponent_id: int, variant: Variant
    ) -> Record:
        return await self._players.head_to_head(server_id, player_id, opponent_id, variant)

    async def rolls(self, server_id: int, player_id: int) -> Counter[Dice]:
        return await self._players.rolls(server_id, player_id)


def _page(from_here_on: list[ListedMatch], number: int) -> Page:
    return Page(from_here_on[:MATCHES_A_PAGE], number, len(from_here_on) > MATCHES_A_PAGE)
