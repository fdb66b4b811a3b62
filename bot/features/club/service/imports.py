"""Moving a club in from a spreadsheet, taking that back, and exporting the results."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, tzinfo
from functools import partial
from zoneinfo import ZoneInfo

from cachetools import TTLCache

from bot.backgammon.rules import Refusal, Variant
from bot.features.club.model.imports import (
    Draft,
    Import,
    Played,
    by_name,
    identify,
    labels,
    new_results,
)
from bot.features.club.model.sheet import MOST_ROWS, Assumptions, Sheet, check_is_text, read_sheet
from bot.features.club.service.history import History
from bot.features.club.store import imports, roster
from bot.matches.model.access import Actor
from bot.matches.model.conditions import HOUR
from bot.matches.model.seats import Player
from bot.matches.service.preferences import StoredSettings
from bot.matches.service.seating import PlayerLocks
from bot.matches.store.guests import new_guest
from bot.runtime.encoding import decode_text
from bot.runtime.i18n import Message
from bot.runtime.paging import Page, read_page
from bot.runtime.spreadsheet import to_csv
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Time

FindMembers = Callable[[str], Awaitable[set[Player]]]
"""Returns the server's members who go by a name."""

_MOST_DRAFTS = 8
_IMPORTS_A_PAGE = 4
_ALL = -1
_OUT_OF_DATE = Message("That preview is out of date. Send the file again with `/import`.")


class Imports:
    def __init__(
        self,
        database: Database,
        history: History,
        players: PlayerLocks,
        settings: StoredSettings,
        time: Time,
    ) -> None:
        self._database = database
        self._history = history
        self._players = players
        self._settings = settings
        self._time = time
        self._reading = asyncio.Lock()
        self._drafts: TTLCache[int, Draft | int] = TTLCache(_MOST_DRAFTS, HOUR, time.monotonic)
        """Each server's latest preview, or only its ID while it is being made."""
        self.personal_data = imports.PERSONAL._replace(forget=self.forget)

    def forget(self, player_id: int) -> None:
        """Drop the previews that may hold a person, which would otherwise bring them back."""
        for server_id, draft in list(self._drafts.items()):
            if isinstance(draft, int) or player_id in draft.player_ids:
                self._drafts.pop(server_id, None)

    async def preview(
        self,
        actor: Actor,
        draft_id: int,
        data: bytes,
        variant: Variant,
        month_first: bool | None,
        find_members: FindMembers,
    ) -> Draft:
        """Read a file and match its names, but store nothing. Raise `BadRows` or `Refusal`."""
        actor.require_moderator()
        server_id = actor.place.server_id
        self._history.check_settled(server_id)
        self._drafts[server_id] = draft_id
        config = await self._settings.config(server_id)
        now = datetime.fromtimestamp(self._time.wall(), ZoneInfo(config.time_zone))
        async with self._reading:  # files take turns, which leaves threads free to draw boards
            assumed = Assumptions(variant, now, month_first)
            sheet = await asyncio.to_thread(_read, data, config.language, assumed)
        known = await roster.players(self._database, server_id)
        aliases = await roster.aliases(self._database, server_id)
        meant = await asyncio.to_thread(by_name, known, aliases)
        for key, name in sheet.names.items():
            meant[key] = meant.get(key) or await find_members(name) or {new_guest(name)}
        players = await asyncio.to_thread(identify, sheet, meant)
        results: list[Played] = []
        if sheet.results:
            stored = await imports.played(self._database, server_id, 0, _ALL)
            stored += await imports.voided(self._database, server_id)
            named = {player.id for player in known if not player.is_erased}
            results = await asyncio.to_thread(new_results, sheet, players, stored, named, now)
            if not results:
                raise Refusal(Message("This server already has every result in that file."))
            playing = {player_id for result in results for player_id in result[:2]}
            players = {name: player for name, player in players.items() if player.id in playing}
        earlier = await imports.latest(self._database, server_id, 0, _ALL)
        counts_twice = any(each.ratings if results else each.results for each in earlier)
        if self._drafts.get(server_id) != draft_id:
            raise Refusal(_OUT_OF_DATE)
        draft = Draft(draft_id, sheet, players, results, counts_twice)
        self._drafts[server_id] = draft
        return draft

    async def confirm(self, actor: Actor, draft_id: int) -> Draft:
        """Import what was previewed, and return once the ratings are right."""
        actor.require_moderator()
        place, draft = actor.place, self._draft(actor, draft_id)
        async with self._players.seating(draft.player_ids), self._database.transaction() as tx:
            self._draft(actor, draft_id)  # a second press, or an erasure, may have come first
            await imports.add(tx, place, draft, self._time.wall())
            self._history.changed(tx, place)
            tx.after_commit.append(partial(self._drafts.pop, place.server_id, None))
        await self._history.settled(place.server_id)
        return draft

    def cancel(self, actor: Actor, draft_id: int) -> None:
        actor.require_moderator()
        self._draft(actor, draft_id)
        del self._drafts[actor.place.server_id]

    def _draft(self, actor: Actor, draft_id: int) -> Draft:
        draft = self._drafts.get(actor.place.server_id)
        if not isinstance(draft, Draft) or draft.id != draft_id:
            raise Refusal(_OUT_OF_DATE)
        return draft

    async def latest(self, actor: Actor, page: int) -> Page[Import]:
        actor.require_moderator()
        read = partial(imports.latest, self._database, actor.place.server_id)
        return await read_page(read, page, _IMPORTS_A_PAGE)

    async def undo(self, actor: Actor, import_id: int) -> None:
        """Take out all that a file brought, and return once the ratings are right."""
        actor.require_moderator()
        server_id = actor.place.server_id
        async with self._database.transaction() as tx:
            if not await imports.mark_undone(tx, server_id, import_id):
                raise Refusal(Message("That import has already been undone."))
            self._history.changed(tx, actor.place)
            tx.after_commit.append(partial(self._drafts.pop, server_id, None))
        await self._history.settled(server_id)

    async def export(self, actor: Actor, part: int) -> tuple[bytes, bool]:
        """Return as many rated matches as one import takes, and whether more parts follow."""
        actor.require_moderator()
        server_id = actor.place.server_id
        self._history.check_settled(server_id)
        found = await read_page(partial(imports.played, self._database, server_id), part, MOST_ROWS)
        if not found.items:
            raise Refusal(Message("There are no rated matches to list."))
        players = await roster.players(self._database, server_id)
        zone = ZoneInfo((await self._settings.config(server_id)).time_zone)
        return await asyncio.to_thread(_write, found.items, players, zone), found.has_next


def _read(data: bytes, language: str, assumed: Assumptions) -> Sheet:
    check_is_text(data)
    return read_sheet(decode_text(data, language), assumed)


def _write(results: Sequence[Played], players: Sequence[Player], zone: tzinfo) -> bytes:
    names = labels(players)
    return to_csv(
        ("date", "winner", "loser", "winner_score", "loser_score", "variant"),
        (
            (
                datetime.fromtimestamp(int(moment), zone).replace(tzinfo=None),
                *(names[winner], names[loser], won, lost, variant),
            )
            for winner, loser, variant, won, lost, moment in results
        ),
    )
