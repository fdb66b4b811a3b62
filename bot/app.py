"""Lists the features and wires everything together. `create_bot` is public."""

import time

from bot.backgammon.engine import Engine
from bot.chat.client import BackgammonBot, discord_time
from bot.chat.framework.app import App
from bot.chat.framework.feature import Feature
from bot.features.club.chat.feature import club_feature
from bot.features.coach.chat.feature import coach_feature
from bot.features.groups.chat.feature import groups_feature
from bot.features.privacy.chat.feature import privacy_feature
from bot.features.records.chat.feature import records_feature
from bot.features.services import Features
from bot.features.tournaments.chat.feature import tournaments_feature
from bot.features.training.chat.feature import training_feature
from bot.matches.core import Core
from bot.runtime.settings import Settings, load_settings
from bot.runtime.uptime import Time


def create_bot() -> BackgammonBot:
    """Return the discord.py bot, set up from the environment and `.env`, and not yet connected."""
    settings = load_settings()
    return bot_with(settings, Features(Core(settings.database_path, Engine(), real_time())))


def bot_with(settings: Settings, features: Features) -> BackgammonBot:
    """Return a bot that has every feature."""

    def in_discord(app: App) -> list[Feature]:
        return [
            club_feature(
                app,
                features.reports,
                features.rated_matches,
                features.matchmaking,
                features.imports,
                features.guests,
                features.tournaments,
            ),
            coach_feature(app, features.coach, features.private_record, features.grades),
            groups_feature(app, features.groups, features.coach),
            privacy_feature(features.privacy),
            records_feature(features.records, features.tournaments),
            tournaments_feature(app, features.tournaments),
            training_feature(app, features.training, features.coach),
        ]

    return BackgammonBot(settings, features.core, in_discord)


def real_time() -> Time:
    # Looked up at each call, since a simulator of Discord replaces it.
    return Time(discord_time, lambda: time.monotonic())
