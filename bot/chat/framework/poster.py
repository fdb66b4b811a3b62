"""Discord's side of the outbox: one rule for when a post is tried again, and when it is dropped."""

import logging
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache

from bot.chat.framework.audience import readers_also_see
from bot.chat.framework.channels import Channels, is_passing
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.framework.servers import open_channel
from bot.chat.framework.watcher import ChannelWatcher, loss_in
from bot.matches.core import Core
from bot.matches.model.conditions import DAY
from bot.matches.model.place import Place
from bot.runtime.i18n import _, speaking
from bot.runtime.jobs import TryLater
from bot.runtime.outbox import Handler, Order, Outgoing, Refused

log = logging.getLogger(__name__)

_GAVE_UP = "gave up"


class Poster:
    def __init__(
        self, client: discord.Client, core: Core, channels: Channels, watcher: ChannelWatcher
    ) -> None:
        self._client = client
        self._core = core
        self._channels = channels
        self._watcher = watcher
        self._told_of: TTLCache[int, bool] = TTLCache(10_000, DAY, core.time.monotonic)
        self._refusals: TTLCache[int, tuple[str, str]] = TTLCache(
            10_000, 7 * DAY, core.time.monotonic
        )
        """The kind of the last item refused in each channel, and why."""
        self.handle(_GAVE_UP, self._say_so, Order.LATEST)

    def handle(
        self, kind: str, post: Handler, order: Order = Order.CHANNEL, give_up: Handler | None = None
    ) -> None:
        """Have `post` called for each item of a kind, in the language of the item's server.

        It lets Discord's errors through. If the channel is deleted or locked, the watcher is told
        and the item dropped. If Discord refuses it for hours, it goes to `give_up`, which by
        default tells the server.
        """
        self._core.outbox.handle(kind, partial(self._try, post), order, give_up or self.tell_server)

    def refusal_in(self, channel_id: int) -> str | None:
        """Return Discord's reason, if it has refused a post there and not taken it since."""
        return self._refusals.get(channel_id, (None, None))[1]

    def server_of(self, item: Outgoing) -> discord.Guild:
        """Return the item's server, or raise what makes the item wait for it."""
        server = self._client.get_guild(item.server_id)
        if server is None:
            raise Refused
        if server.unavailable:
            raise TryLater
        return server

    async def tell_server(self, item: Outgoing) -> None:
        """Say in another channel, at most once a day, that posts to the item's were dropped."""
        log.warning("Gave up posting in channel %s (%s %s).", item.channel_id, *item[:2])
        if item.kind != _GAVE_UP and item.channel_id not in self._told_of:
            await self._core.outbox.put(_GAVE_UP, item.channel_id, item)
            self._told_of[item.channel_id] = True

    async def _try(self, post: Handler, item: Outgoing) -> None:
        self.server_of(item)
        try:
            with speaking((await self._core.settings.config(item.server_id)).language):
                try:
                    await post(item)
                except discord.HTTPException as error:
                    if not self._channels.note_refused_upload(item.server_id, error):
                        raise
                    await post(item)
        except UNDELIVERED as error:
            log.warning("Could not post %s %s: %s", *item[:2], str(error) or "no answer")
            if loss := loss_in(error):
                self._watcher.report(Place(item.server_id, item.channel_id), loss)
            elif is_passing(error):
                raise TryLater from error
            elif not self._watcher.saw_deleted(item.channel_id):
                self._refusals[item.channel_id] = item.kind, _reason_in(error)
                raise Refused from error
        else:
            if item.kind == self._refusals.get(item.channel_id, (None, None))[0]:
                del self._refusals[item.channel_id]

    async def _say_so(self, item: Outgoing) -> None:
        server = self.server_of(item)
        if not (target := server.get_channel(await open_channel(self._core, server) or 0)):
            return
        source = server.get_channel_or_thread(item.channel_id)
        if isinstance(source, discord.Thread):
            source = None if source.is_private() else source.parent
        if source and readers_also_see(target, source):
            text = _(
                "Discord has refused my messages in {channel} for hours, so some are missing. "
                "A moderator can see why with `/status` there.",
                channel=f"<#{item.channel_id}>",
            )
        else:
            text = _(
                "Discord has refused my messages in another channel for hours, so some are "
                "missing. A moderator can check each of my channels with `/status`."
            )
        with suppress(discord.NotFound):
            await self._channels.send(target.id, Post(text), item.id)


def _reason_in(error: Exception) -> str:
    """Return Discord's own code and words, in one short line."""
    words = getattr(error, "text", "").partition("\n")[0].replace("`", "'")
    return f"{getattr(error, 'code', 0)} {words}"[:200].strip()
