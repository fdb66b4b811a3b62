"""The `/tournament` commands and their buttons."""

from bot.chat.commands.tournament import creating, organising, playing, standings
from bot.chat.framework.routes import GROUPS

__all__ = ["creating", "organising", "playing", "standings"]

GROUPS["tournament"] = "Knockouts, Swiss events and leagues that run themselves"
