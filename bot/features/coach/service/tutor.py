"""Decides when a player is warned of a blunder before it is played."""

from bot.backgammon.engine import Hint, grade
from bot.backgammon.rules import Double, Drop, Move, Refusal, Take
from bot.features.coach.service.coach import Coach
from bot.matches.model.table import Table
from bot.matches.service.preferences import StoredSettings
from bot.matches.service.requests import Request

Tutored = Move | Double | Take | Drop
"""The actions that the tutor judges."""


class Tutor:
    def __init__(self, coach: Coach, settings: StoredSettings) -> None:
        self._coach = coach
        self._settings = settings

    async def objection(self, table: Table, request: Request, action: Tutored) -> Hint | None:
        """Return the hint if `action` is a blunder, in a game with hints, by one who wants it."""
        if not table.conditions.hints:
            return None
        if not (await self._settings.preferences(request.player.id)).tutor:
            return None
        try:
            hint = await self.hint(request)
            return hint if grade(table.match, hint, action).is_blunder else None
        except Refusal:
            return None  # The rules refuse what is wrong, and a busy engine must not stop play.

    async def hint(self, request: Request) -> Hint:
        table = await self._coach.table_to_hint(request)
        return await self._coach.hint_at(table, request.player.id)
