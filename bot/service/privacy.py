"""A person's right to a copy of their data, and to have it erased."""

import json

from bot.rules import Forfeit
from bot.service import timing
from bot.service.dealer import Dealer
from bot.service.tables import Tables
from bot.storage import personal
from bot.storage.choices import Choices
from bot.storage.database import Database
from bot.storage.matches import Matches
from bot.storage.table import Cause, Entry, Status


class Privacy:
    def __init__(
        self, database: Database, tables: Tables, matches: Matches, choices: Choices, dealer: Dealer
    ) -> None:
        self._database = database
        self._tables = tables
        self._matches = matches
        self._choices = choices
        self._dealer = dealer

    async def export(self, player_id: int) -> bytes:
        data = {"user_id": player_id, **await personal.export(self._database, player_id)}
        return json.dumps(data, indent=1, ensure_ascii=False).encode()

    async def erase(self, player_id: int, event_id: int) -> list[int]:
        """Returns the matches that this closed. Erasing is no way out of losing one."""
        open_matches = await self._matches.open_for(player_id)
        for match_id in open_matches:
            async with self._tables.held(match_id) as table:
                color = table.color_of(player_id)
                assert color is not None
                if table.status is Status.PLAYING:
                    entry = Entry(Forfeit(color), color, Cause.PLAYER, event_id)
                    await self._tables.save(table, *await self._dealer.deal(table, entry))
                elif table.status is Status.OFFERED:
                    await self._tables.save(table, timing.closed(table, Status.WITHDRAWN))
        await personal.erase(self._database, player_id)
        self._choices.forget(player_id)
        self._tables.forget_ended()
        return open_matches
