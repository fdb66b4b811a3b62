"""Shows tournaments: the card, the announcements, and a thread for each match."""

from bot.features.tournaments.chat.delivery import lost_channels, publisher

__all__ = ["lost_channels", "publisher"]
