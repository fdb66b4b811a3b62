"""What club life adds to the bot in Discord."""

from bot.chat.delivery.real_boards import RealBoardPublisher
from bot.chat.framework.app import App
from bot.chat.framework.feature import Feature
from bot.features.club.chat import guests, imports, result, seek, void
from bot.features.club.chat.results_channel import ResultPublisher
from bot.features.club.service.guests import Guests
from bot.features.club.service.imports import Imports
from bot.features.club.service.matchmaking import Matchmaking
from bot.features.club.service.rated_matches import RatedMatches
from bot.features.club.service.reports import Reports
from bot.features.tournaments.service import Tournaments


def club_feature(
    app: App,
    reports: Reports,
    rated_matches: RatedMatches,
    matchmaking: Matchmaking,
    importing: Imports,
    guest_list: Guests,
    tournaments: Tournaments,
) -> Feature:
    ResultPublisher(app)
    RealBoardPublisher(app)
    return Feature(
        handlers=[guests, imports, result, seek, void],
        given={
            "reports": reports,
            "rated_matches": rated_matches,
            "matchmaking": matchmaking,
            "imports": importing,
            "guests": guest_list,
            "tournaments": tournaments,
        },
    )
