"""A player's private record: the uploads that they say are theirs, beside their matches here."""

import asyncio
from contextlib import suppress

from bot.backgammon.rules import Color, Refusal, Variant
from bot.features.coach.model.analysis import Analysis, Claim
from bot.features.coach.model.identity import first_mover, moves_digest
from bot.features.coach.model.weaknesses import Report
from bot.features.coach.service.coach import Coach
from bot.features.coach.store.claims import Claims
from bot.matches.service.requests import DamagedMatch, NoSuchMatch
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

    async def claim(self, analysis: Analysis, player_id: int, color: Color) -> int | None:
        """Count one side of an upload as the player's. A match counts once on a server.

        Return the review under which it counts, or None if they played it here.
        """
        if not (analysis.file and analysis.review):
            raise NoSuchMatch
        server_id, games = analysis.server_id, await self._coach.games(analysis)
        moves = await self._note_moves(analysis)
        await self._note_missing_moves(server_id, player_id)
        async with self._players.seating([player_id]):
            if await self._claims.played_here(server_id, player_id, moves):
                return None
            old = await self._claims.on_moves(server_id, player_id, moves)
            if old and (counted := await self._coach.analysis(old.review_id)):
                swapped = first_mover(await self._coach.games(counted)) != first_mover(games)
                new = old._replace(color=color.opponent if swapped else color)
            else:
                await self._check_room(player_id, len(analysis.file))
                new = Claim(analysis.id, color, self._time.wall())
            if new != old:
                await self._claims.put(player_id, new, games[0].start.terms.variant)
        return new.review_id

    async def remove(self, player_id: int, review_id: int) -> None:
        async with self._players.seating([player_id]):
            await self._claims.remove(player_id, review_id)

    async def claims(self, server_id: int, player_id: int) -> list[Claim]:
        """Return a player's claims on a server, the latest first."""
        return await self._claims.of_player(server_id, player_id)

    async def report(self, server_id: int, player_id: int, variant: Variant) -> Report:
        if await self.claims(server_id, player_id):
            await self._note_missing_moves(server_id, player_id)
        sides = await self._claims.own_sides(server_id, player_id, variant, _MATCHES_REPORTED)
        return Report([side for side, _ in sides], sum(is_upload for _, is_upload in sides))

    async def _note_missing_moves(self, server_id: int, player_id: int) -> None:
        for review_id in await self._claims.without_moves(server_id, player_id, _MATCHES_REPORTED):
            if analysis := await self._coach.analysis(review_id):
                with suppress(DamagedMatch, Refusal):  # one that cannot be read stops no other
                    await self._note_moves(analysis)

    async def _note_moves(self, analysis: Analysis) -> str:
        moves = await asyncio.to_thread(moves_digest, await self._coach.games(analysis))
        await self._claims.set_moves(analysis.id, moves)
        return moves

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
