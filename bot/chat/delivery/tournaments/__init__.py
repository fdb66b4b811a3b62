"""Shows tournaments: the card, the announcements, and a thread for each match."""

from bot.chat.delivery.tournaments import lost_channels, publisher

__all__ = ["lost_channels", "publisher"]
