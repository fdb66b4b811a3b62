"""Wires the parts together. `create_bot` is public; see `docs/reference.md`."""

import time

from bot.backgammon.engine import Engine
from bot.chat.client import BackgammonBot, discord_time
from bot.matches.core import Service
from bot.runtime.settings import load_settings
from bot.runtime.uptime import Time


def create_bot() -> BackgammonBot:
    """The discord.py bot, set up from the environment and `.env`, and not yet connected."""
    settings = load_settings()
    return BackgammonBot(settings, Service(settings.database_path, Engine(), real_time()))


def real_time() -> Time:
    # Looked up at each call, since a simulator of Discord replaces it.
    return Time(discord_time, lambda: time.monotonic())
