"""A server's results, for a moderator who is looking for one to void."""

from bot.features.club.store import rated_matches
from bot.matches.model.results import Result
from bot.runtime.storage.database import Database


class RatedMatches:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(
        self, server_id: int, player_id: int | None, skip: int, count: int
    ) -> list[Result]:
        return await rated_matches.latest(self._database, server_id, player_id, skip, count)

    async def find(self, match_id: int) -> Result | None:
        """Of any finished match, rated or not."""
        return await rated_matches.find(self._database, match_id)
