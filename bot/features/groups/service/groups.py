"""Builds the services of group games."""

from bot.features.groups.service.chouettes import Chouettes
from bot.features.groups.service.lobby import Lobby
from bot.features.groups.service.own_reviews import OwnReviews
from bot.features.groups.service.teams import Teams
from bot.features.groups.service.votes import VoteGames
from bot.features.groups.store import votes
from bot.matches.core import Core


class Groups:
    def __init__(self, core: Core) -> None:
        matches, players, vote_rows = core.matches, core.player_locks, votes.VoteRows(core.database)
        lobby = Lobby(matches, core.challenges, core.starter, players)
        self.teams = Teams(core.challenges, lobby)
        self.chouettes = Chouettes(
            matches, core.challenges, lobby, core.turns, core.chouettes, players
        )
        self.votes = VoteGames(
            core.database,
            vote_rows,
            matches,
            core.starter,
            core.autoplay,
            players,
            core.scheduler,
            core.uptime,
        )
        self.own_reviews = OwnReviews(matches, vote_rows, core.engine)
        self.personal_data = [votes.PERSONAL._replace(forget=self.own_reviews.forget)]
