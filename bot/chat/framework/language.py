"""The language of a match: the server's, or its player's in a game against the computer."""

from bot.matches.core import Core
from bot.matches.model.challenge import Challenge
from bot.matches.model.seats import Player
from bot.matches.model.table import Table
from bot.runtime.i18n import languages


def lone_player(item: Challenge | Table | None) -> Player | None:
    """Return the one person in a game against the computer."""
    if isinstance(item, Table) and item.computer is not None and not item.has_team:
        return next(iter(item.people), None)
    return None


async def language_of(core: Core, item: Challenge | Table) -> str:
    if player := lone_player(item):
        chosen = (await core.settings.preferences(player.id)).language
        if (own := chosen or await core.boards.language(item.id)) in languages():
            return str(own)
    return (await core.settings.config(item.place.server_id)).language
