"""A handle on an interaction's first answer, by which it can be edited or deleted later."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

import discord

_TOKEN_LASTS = timedelta(minutes=14)


class _OriginalId:
    """Discord's name for that message. discord.py would escape it if it were a string."""

    def __str__(self) -> str:
        return "@original"


_ORIGINAL: Any = _OriginalId()


class Original(NamedTuple):
    """Holds only the token. A whole interaction is large, and only a full collection frees it."""

    webhook: discord.Webhook
    made_at: datetime

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Original":
        return cls(interaction.followup, interaction.created_at)

    @property
    def is_usable(self) -> bool:
        return discord.utils.utcnow() - self.made_at < _TOKEN_LASTS

    async def edit(self, **changes: Any) -> None:
        await self.webhook.edit_message(_ORIGINAL, **changes)

    async def delete(self) -> None:
        await self.webhook.delete_message(_ORIGINAL)
