"""A player's private record: the uploads that they say are theirs, beside their matches here."""

from bot.backgammon.rules import Color, Refusal, Variant
from bot.features.coach.model.analysis import Analysis, Claim
from bot.features.coach.model.weaknesses import Report
from bot.features.coach.service.coach import Coach
from bot.features.coach.store.claims import Claims
from bot.matches.service.requests import NoSuchMatch
from bot.matches.service.seating import PlayerLocks
from bot.runtime.i18n import Message
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Time

MOST_CLAIMS = 200
MOST_MEGABYTES = 50
_MATCHES_REPORTED = 200


class PrivateRecord:
    def __init__(self, database: Database, coach: Coach, players: PlayerLocks, time: Time) -> None:
        self._claims = Claims(database)
        self._coach = coach
        self._players = players
        self._time = time

    async def claim(self, analysis: Analysis, player_id: int, color: Color) -> None:
        """Count one side of an upload as the player's. A file counts once on a server."""
        if not (analysis.file and analysis.review):
            raise NoSuchMatch
        variant = (await self._coach.game(analysis, 0)).start.terms.variant
        async with self._players.seating([player_id]):
            old = await self._claims.on_file(analysis.id, player_id)
            if old is None:
                await self._check_room(player_id, len(analysis.file))
                new = Claim(analysis.id, color, self._time.wall())
            else:
                new = old._replace(color=color)
            if new != old:
                await self._claims.put(player_id, new, variant)

    async def remove(self, player_id: int, review_id: int) -> None:
        async with self._players.seating([player_id]):
            await self._claims.remove(player_id, review_id)

    async def claims(self, server_id: int, player_id: int) -> list[Claim]:
        """Return a player's claims on a server, the latest first."""
        return await self._claims.of_player(server_id, player_id)

    async def report(self, server_id: int, player_id: int, variant: Variant) -> Report:
        sides = await self._claims.own_sides(server_id, player_id, variant, _MATCHES_REPORTED)
        return Report([side for side, _ in sides], sum(is_upload for _, is_upload in sides))

    async def _check_room(self, player_id: int, size: int) -> None:
        count, held = await self._claims.held_by(player_id)
        if count >= MOST_CLAIMS or held + size > MOST_MEGABYTES * 1_000_000:
            raise Refusal(
                Message(
                    "Your record is full: it holds {most} uploads, or {size} MB. "
                    "To remove some, open `/stats`, then **My weaknesses**, then **My uploads**.",
                    most=MOST_CLAIMS,
                    size=MOST_MEGABYTES,
                )
            )
