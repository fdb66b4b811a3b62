"""The computer's turns, which follow from a match's events whether or not a board is shown."""

from collections.abc import Sequence
from contextlib import suppress

from bot.backgammon.engine import Engine
from bot.backgammon.rules import Beaver, Double, Drop, Move, Refusal, Take
from bot.backgammon.rules.chouette import BOX
from bot.matches.model.challenge import Challenge
from bot.matches.model.events import MatchEvent
from bot.matches.model.progress import Cause, Entry
from bot.matches.model.seats import Computer
from bot.matches.model.table import Table
from bot.matches.service.autoplay import AutoPlay
from bot.matches.service.chouette import ChouetteTurns
from bot.matches.service.events import Consumer, Events
from bot.matches.service.requests import DamagedMatch
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message
from bot.runtime.uptime import Uptime

_CONSUMER = "computer"


class ComputerStuck(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Message(
                "The match is saved, but the computer cannot take its turn just now. "
                "It will keep trying."
            )
        )


class ComputerPlayer:
    def __init__(
        self,
        store: MatchStore,
        autoplay: AutoPlay,
        engine: Engine,
        events: Events,
        uptime: Uptime,
        chouettes: ChouetteTurns,
    ) -> None:
        self._store = store
        self._autoplay = autoplay
        self._engine = engine
        self._chouettes = chouettes
        self._events = events
        self._uptime = uptime
        events.subscribe(Consumer(_CONSUMER, _awaits_computer, self._on_events))

    async def reply_to(self, table: Table) -> Table:
        """Waits for the computer's turn, if it is that, and returns the table as it then is."""
        if table.awaits_computer:
            if not self._events.waiting(_CONSUMER, table.id):
                # The terminal takes up no events of an earlier run, since most are Discord's.
                await self._play(table.id, None)
            has_moved = await self._events.finish(_CONSUMER, table.id)
            version, table = table.version, await self._store.table(table.id)
            if table.awaits_computer and (table.version == version or not has_moved):
                raise ComputerStuck
        return table

    async def _on_events(self, events: Sequence[MatchEvent]) -> None:
        await self._play(events[-1].match_id, events[-1].request_id)

    async def _play(self, match_id: int, request_id: int | None) -> None:
        """Take the computer's turns. The engine gets the match alone, and never the seed."""
        with suppress(DamagedMatch):
            table = await self._store.table(match_id)
            while (color := table.to_act) is not None and table.awaits_computer:
                if table.chouette:
                    table = await self._play_in_chouette(table, request_id)
                    continue
                seat = table.seats[color]
                assert isinstance(seat, Computer)
                action, version = await self._engine.decide(table.match, seat.level), table.version
                async with self._store.locked_table(table.id) as table:
                    if table.version == version and table.awaits_computer:
                        event_id = table.progress.event_id
                        action = action or self._autoplay.next_roll(table, event_id)
                        entry = Entry(action, table.to_act, Cause.COMPUTER, event_id)
                        now = self._uptime.now(table.place.server_id)
                        new, entries = await self._autoplay.play(table, entry, now)
                        table = await self._store.save(table, new, entries, request_id=request_id)

    async def _play_in_chouette(self, seen: Table, request_id: int | None) -> Table:
        """Make one move, or decide each open cube on its own merits."""
        chouette, board = seen.chouette, seen.match
        member, seat = next((n, s) for n, s in enumerate(seen.members) if isinstance(s, Computer))
        assert chouette is not None
        stakes = chouette.in_play if board.game.dice else chouette.open_cubes(board)
        if seen.to_act is not BOX:
            stakes = [stake for stake in stakes if stake.member == member]
        elif board.game.dice:
            stakes = [max(stakes, key=lambda stake: stake.cube.value)]
        games = {stake.member: stake.game_on(board) for stake in stakes}
        chosen = {game: await self._engine.decide(game, seat.level) for game in {*games.values()}}
        async with self._store.locked_table(seen.id) as table:
            if (table.version, table.chouette) != (seen.version, chouette) or not table.is_open:
                return table
            now = self._uptime.now(table.place.server_id)
            if isinstance(move := next(iter(chosen.values())), Move):
                entry = Entry(move, table.to_act, Cause.COMPUTER, table.progress.event_id, member)
                new, entries = await self._autoplay.play(table, entry, now)
                return await self._store.save(table, new, entries, request_id=request_id)
            said = False
            for action in (Double(), Take(), Drop(), Beaver()):
                if only := [each for each, game in games.items() if chosen[game] == action]:
                    chouette, said = chouette.say(board, member, action, only), True
            if not said:
                chouette = chouette.say(board, member, None)
            return await self._chouettes.change(
                table, chouette, now, None, member, shown_by=request_id
            )


def _awaits_computer(_: MatchEvent, item: Challenge | Table | None) -> bool:
    return isinstance(item, Table) and item.awaits_computer
