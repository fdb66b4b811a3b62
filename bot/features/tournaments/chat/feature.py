"""What tournaments add to the bot in Discord."""

from bot.chat.framework.app import App
from bot.chat.framework.feature import Feature
from bot.features.tournaments.chat import creating, organising, playing, standings
from bot.features.tournaments.chat.delivery.lost_channels import LostChannels
from bot.features.tournaments.chat.delivery.publisher import TournamentPublisher
from bot.features.tournaments.chat.delivery.threads import TournamentThreads
from bot.features.tournaments.service import Tournaments


def tournaments_feature(app: App, tournaments: Tournaments) -> Feature:
    threads = TournamentThreads(app, tournaments)
    publisher = TournamentPublisher(app, tournaments, threads)
    return Feature(
        handlers=[creating, organising, playing, standings],
        given={"tournaments": tournaments, "publisher": publisher},
        groups={"tournament": "Knockouts, Swiss events and leagues that run themselves"},
        parts=[threads, publisher, LostChannels(app, tournaments)],
        new_home=threads.move_to_new_thread,
    )
