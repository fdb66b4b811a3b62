"""Cancels a tournament whose channel is deleted, and replaces a thread that is lost."""

from collections.abc import Iterable

from bot.chat.framework.watcher import Loss
from bot.features.tournaments.service import Tournaments
from bot.matches.model.place import Place


class TournamentChannels:
    def __init__(self, tournaments: Tournaments) -> None:
        self._tournaments = tournaments
        self._lookup = tournaments.lookup

    async def places(self) -> Iterable[Place]:
        return await self._lookup.places_in_use()

    async def lost(self, place: Place, loss: Loss, *, was_public: bool) -> None:
        if loss is Loss.HIDDEN:
            return  # the players still see it, and no other thread could be opened there
        await self._tournaments.fixtures.thread_lost(place.channel_id)
        if loss is Loss.DELETED:
            for each in await self._lookup.in_server(place.server_id):
                if each.place.channel_id == place.channel_id and each.stage.is_live:
                    await self._tournaments.organising.cancel(each.id, None)

    async def usable(self, place: Place) -> bool:
        if not (found := await self._lookup.in_thread(place.channel_id)):
            return False
        edition = await self._lookup.find(found[0])
        return any(fixture.id == found[1] for fixture in edition.waiting)
