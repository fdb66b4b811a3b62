"""The `/tournament` commands and their buttons."""

from bot.chat.framework.routes import GROUPS
from bot.features.tournaments.chat import creating, organising, playing, standings

__all__ = ["creating", "organising", "playing", "standings"]

GROUPS["tournament"] = "Knockouts, Swiss events and leagues that run themselves"
