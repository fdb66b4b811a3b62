"""What tournaments add to the bot in Discord."""

from bot.chat.framework.app import App
from bot.chat.framework.feature import Feature
from bot.features.tournaments.chat import creating, organising, playing, standings
from bot.features.tournaments.chat.delivery.lost_channels import TournamentChannels
from bot.features.tournaments.chat.delivery.publisher import TournamentPublisher
from bot.features.tournaments.chat.delivery.threads import TournamentThreads
from bot.features.tournaments.service import Tournaments


def tournaments_feature(app: App, tournaments: Tournaments) -> Feature:
    threads = TournamentThreads(app, tournaments)
    publisher = TournamentPublisher(app, tournaments)
    app.watcher.watch_for(TournamentChannels(tournaments))
    return Feature(
        handlers=[creating, organising, playing, standings],
        given={"tournaments": tournaments, "publisher": publisher},
        groups={"tournament": "Knockouts, Swiss events and leagues that run themselves"},
        new_home=threads.move_to_new_thread,
    )
