"""Grades a player's decisions as they are made, in a game with hints, and keeps their PR."""

import asyncio
from typing import NamedTuple

from bot.backgammon.engine import Choice, Engine, Grade, Hint, performance_rating
from bot.backgammon.rules import Beaver, Double, Drop, Match, Move, Refusal, Roll, Take, replay
from bot.features.coach.service.coach import Coach
from bot.features.coach.store import grades as stored
from bot.matches.model.table import Table
from bot.matches.service.preferences import StoredSettings
from bot.matches.store import game_logs
from bot.runtime.i18n import Message
from bot.runtime.storage.database import Database


class SoFar(NamedTuple):
    pr: float | None
    decisions: int


class Grades:
    def __init__(
        self,
        database: Database,
        coach: Coach,
        engine: Engine,
        settings: StoredSettings,
    ) -> None:
        self._database = database
        self._coach = coach
        self._engine = engine
        self._settings = settings

    async def grade(self, before: Table, player_id: int, made: Choice) -> Grade | None:
        """Grade and record a choice that has been played, if its player wants that.

        Return None too for a choice that does not count towards PR.
        """
        if not before.conditions.hints or (made is None and not before.match.may_double):
            return None
        if not (await self._settings.preferences(player_id)).grades:
            return None
        try:
            await self._coach.check_may_advise(before, before.match, player_id)
            if graded := await self._engine.grade(before.match, made):
                await stored.add(self._database, player_id, before.id, before.version, graded.loss)
        except Refusal:
            return None  # The move stands, so trouble with its grade must not look like a refusal.
        return graded

    async def so_far(self, table: Table, player_id: int) -> SoFar:
        loss, decisions = await stored.total(self._database, player_id, table.id)
        return SoFar(performance_rating(loss, decisions), decisions)

    async def recall(self, table: Table, player_id: int, place: int) -> tuple[Match, Choice, Hint]:
        """Return one of the player's graded decisions: the position, their choice and the hint."""
        if not await stored.has(self._database, player_id, table.id, place):
            raise Refusal(Message("That button is for someone else."))
        # The log as it stood then, since this move or an earlier one may have been undone.
        earlier = await game_logs.between(self._database, table.id, 1, place)
        (action,) = await game_logs.between(self._database, table.id, place + 1, place + 1)
        assert isinstance(action, Roll | Move | Double | Take | Drop | Beaver)
        before = await asyncio.to_thread(replay, table.start, earlier)
        await self._coach.check_may_advise(table, before, player_id)
        hint = await self._engine.hint(before, player_id)
        return before, None if isinstance(action, Roll) else action, hint
