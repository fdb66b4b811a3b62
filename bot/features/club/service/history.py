"""Brings a server's record into line after an import, an undo or a link."""

from bot.backgammon.rules import VARIANTS, Refusal
from bot.features.club.store import imports, roster
from bot.matches.model.place import Place
from bot.matches.service.rerating import Rerating
from bot.runtime.i18n import Message
from bot.runtime.outbox import Order, Outbox, Outgoing
from bot.runtime.storage.database import Database, Transaction

RESULTS_AT_ONCE = 100
"""To a transaction. Moves are saved in between."""
_KIND = "history"


class History:
    """A change is decided in one transaction. The outbox finishes it, even after a crash."""

    def __init__(self, database: Database, outbox: Outbox, rerating: Rerating) -> None:
        self._database = database
        self._outbox = outbox
        self._rerating = rerating
        outbox.handle(_KIND, self._settle, Order.LATEST)

    def changed(self, tx: Transaction, place: Place) -> None:
        self._outbox.add(tx, _KIND, place.server_id, place)

    def check_settled(self, server_id: int) -> None:
        if self._outbox.waiting(_KIND, server_id):
            raise Refusal(Message("I am still calculating the ratings. Try again in a minute."))

    async def settled(self, server_id: int) -> None:
        """Wait until the ratings are right. Refuse if trouble has put that off."""
        await self._outbox.finished(_KIND, server_id)
        if self._outbox.failures(_KIND, server_id):
            raise Refusal(Message("That is saved. I will update the ratings as soon as I can."))

    async def _settle(self, item: Outgoing) -> None:
        server_id, more = item.server_id, True
        while more:
            async with self._database.transaction(durable=False) as tx:
                more = await imports.bring_in(tx, server_id, RESULTS_AT_ONCE)
        undone = await imports.undone(self._database, server_id)
        for import_id in undone:
            more = True
            while more:
                async with self._rerating.turn, self._database.transaction(durable=False) as tx:
                    more = await imports.take_out(tx, server_id, import_id, RESULTS_AT_ONCE)
        for variant in VARIANTS:
            await self._rerating.rate_afresh(server_id, variant)
        if undone:
            async with self._database.transaction() as tx:
                imports.remove(tx, undone)
                roster.drop_idle_guests(tx, server_id)
