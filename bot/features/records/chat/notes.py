"""Notes that the leaderboards and a player's record share."""

from bot.chat.framework.markup import bold
from bot.features.records.service.records import INACTIVE_AFTER_DAYS
from bot.matches.model.seats import Player
from bot.runtime.i18n import ngettext


def set_aside_note(player: Player) -> str:
    return ngettext(
        "{name} is not listed after {n} day without play, and returns with the next result.",
        "{name} is not listed after {n} days without play, and returns with the next result.",
        INACTIVE_AFTER_DAYS,
        name=bold(player.name),
    )
