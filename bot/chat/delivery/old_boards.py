"""Jobs that delete or edit a board which a newer one has replaced."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from bot.chat.framework.app import App
from bot.chat.framework.channels import is_passing
from bot.chat.framework.original import Original
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.framework.rate_limits import PATIENCE, within
from bot.runtime.jobs import TryLater

log = logging.getLogger(__name__)


class Posted(NamedTuple):
    """A board that has been posted. After a restart only its message's ID is known."""

    channel_id: int
    message_id: int
    text: str = ""
    """Without what is true only while it is live."""
    original: Original | None = None

    @property
    def shortcut(self) -> Original | None:
        """A change made through the interaction does not count against the bot's rate limits."""
        return self.original if self.original and self.original.is_usable else None


@contextmanager
def _until_discord_answers(old: Posted) -> Iterator[None]:
    """Have the job tried again after passing trouble. A refusal only leaves the board stale."""
    try:
        yield
    except UNDELIVERED as error:
        if is_passing(error):
            log.warning("Could not clear away message %s: %r", old.message_id, error)
            raise TryLater from error


async def delete(app: App, old: Posted) -> None:
    with _until_discord_answers(old):
        if original := old.shortcut:
            await original.delete()
        else:
            await app.channels.delete(old.channel_id, old.message_id)


async def rewrite(app: App, old: Posted, post: Post) -> None:
    with _until_discord_answers(old):
        if original := old.shortcut:
            await original.edit(**post.to_edit())
        else:
            await app.channels.edit(old.channel_id, old.message_id, post)


async def strip(app: App, old: Posted) -> None:
    """Takes off its buttons and its deadline."""
    text = old.text or await _without_deadlines(app, old)
    with _until_discord_answers(old):
        if text and (original := old.shortcut):
            await original.edit(content=text, view=None)
        else:
            await app.channels.strip(old.channel_id, old.message_id, text)


async def _without_deadlines(app: App, old: Posted) -> str | None:
    channel = app.client.get_partial_messageable(old.channel_id)
    with suppress(*UNDELIVERED):
        message = await within(PATIENCE, channel.fetch_message(old.message_id))
        return "\n".join(line for line in message.content.split("\n") if "<t:" not in line)
    return None
