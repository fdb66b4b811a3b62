"""The computer's turns."""

from bot.engine import Engine
from bot.rules import Color
from bot.service.dealer import Dealer, next_roll
from bot.service.tables import Tables
from bot.storage.table import Cause, Entry, Table


class Computer:
    def __init__(self, tables: Tables, dealer: Dealer, engine: Engine) -> None:
        self._tables = tables
        self._dealer = dealer
        self._engine = engine

    async def play_on(self, table: Table) -> Table:
        """Until it is the person's turn. The engine gets the match alone, and never the seed."""
        while table.awaits_computer:
            assert table.offer.level is not None
            action = await self._engine.decide(table.match, table.offer.level)
            thought_about = table.version
            async with self._tables.held(table.id) as table:
                if table.version == thought_about and table.awaits_computer:
                    action = action or next_roll(table, table.event_id)
                    entry = Entry(action, Color.WHITE, Cause.COMPUTER, table.event_id)
                    table = await self._tables.save(table, *await self._dealer.deal(table, entry))
        return table
