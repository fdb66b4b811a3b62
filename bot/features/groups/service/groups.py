"""Builds the services of group games."""

from bot.features.groups.service.lobby import Lobby
from bot.features.groups.service.teams import Teams
from bot.matches.core import Core


class Groups:
    def __init__(self, core: Core) -> None:
        lobby = Lobby(core.matches, core.challenges, core.starter, core.player_locks)
        self.teams = Teams(core.challenges, lobby)
