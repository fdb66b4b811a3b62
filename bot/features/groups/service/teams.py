"""Sets up a match between two teams. Once it has begun, the core plays it like any other."""

from dataclasses import replace

from bot.backgammon.rules import Color
from bot.features.groups.model.teams import TEAMS, joined, ready
from bot.features.groups.service.lobby import Lobby
from bot.matches.model.challenge import Challenge
from bot.matches.model.conditions import Conditions
from bot.matches.model.place import Place
from bot.matches.model.seats import Player, Team
from bot.matches.model.table import Table
from bot.matches.service.challenges import Challenges
from bot.matches.service.requests import Request


class Teams:
    def __init__(self, challenges: Challenges, lobby: Lobby) -> None:
        self._challenges = challenges
        self._lobby = lobby

    async def open(
        self, place: Place, by: Player, conditions: Conditions, event_id: int
    ) -> Challenge:
        """Open a card, with `by` in Black's team."""
        conditions = replace(conditions, rated=False, hints=False)
        teams = Team((by,)), Team(())
        return await self._challenges.gather(place, by, teams, conditions, TEAMS, event_id)

    async def join(self, request: Request, color: Color) -> Challenge:
        return await self._lobby.join(
            request, TEAMS.kind, lambda teams: joined(teams, request.player, color)
        )

    async def start(self, request: Request) -> Table:
        return await self._lobby.start(request, TEAMS.kind, ready)
