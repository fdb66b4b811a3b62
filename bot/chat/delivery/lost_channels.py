"""Sets a match aside when its channel is lost, and tells its players how to carry on."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import discord

from bot.backgammon.rules import Color
from bot.chat.framework.app import App
from bot.chat.framework.feature import NewHome
from bot.chat.framework.servers import open_channel
from bot.chat.framework.watcher import Loss
from bot.chat.views.stranded import nameless_notice, stranded_notice
from bot.matches.model.place import Place
from bot.matches.service.requests import DamagedMatch
from bot.matches.service.stranded import STRANDED
from bot.runtime.outbox import Order, Outgoing


class LostChannels:
    def __init__(self, app: App, new_homes: Sequence[NewHome]) -> None:
        self._app = app
        self._stranded = app.core.stranded
        self._new_homes = new_homes
        app.watcher.watch_for(self)
        app.poster.handle(STRANDED, self._tell_players, Order.LATEST)

    async def places(self) -> Iterable[Place]:
        return await self._stranded.places_in_use()

    async def lost(self, place: Place, loss: Loss, *, was_public: bool) -> None:
        await self._stranded.channel_lost(
            place.channel_id, was_public=was_public, with_threads=loss is not Loss.LOCKED
        )

    async def usable(self, place: Place) -> bool:
        return await self._stranded.channel_back(place.channel_id)

    async def _tell_players(self, item: Outgoing) -> None:
        core, server = self._app.core, self._app.poster.server_of(item)
        with suppress(DamagedMatch):
            table = await core.matches.table(item.subject)
            lost = await self._stranded.of(table.id)
            if lost is None or not table.is_open:
                return
            for rehome in self._new_homes:
                if await rehome(table):
                    return
            if not (channel_id := await open_channel(core, server, table.place.parent_id)):
                return
            until = core.uptime.unix(server.id, lost.expires_at)
            if lost.would_expose(table.place, Place(server.id, channel_id)):
                notice = nameless_notice(until)
            else:
                people = table.deciders(*Color)
                pings = [each for each in people if (await core.settings.preferences(each)).pings]
                notice = stranded_notice(table, until, pings)
            with suppress(discord.NotFound):
                await self._app.channels.send(channel_id, notice, item.id)
