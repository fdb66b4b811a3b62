"""The one way to start a match, whether or not a challenge came first."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.backgammon import dice
from bot.backgammon.dice import DiceSource
from bot.backgammon.engine import require_available
from bot.backgammon.rules import TOP_CUBE, Color, Match, Phase, Refusal
from bot.backgammon.rules.chouette import Chouette
from bot.matches.model.challenge import Challenge
from bot.matches.model.clock import TIME_TO_START, Clock, State
from bot.matches.model.conditions import Conditions, Origin
from bot.matches.model.place import Place
from bot.matches.model.progress import Cause, Entry, Progress
from bot.matches.model.seats import Computer, Seat, Side, Team
from bot.matches.model.seed import Seed
from bot.matches.model.table import Table
from bot.matches.service.autoplay import AutoPlay
from bot.matches.service.holidays import Holidays
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message
from bot.runtime.storage.database import Conflict, Database, Transaction
from bot.runtime.uptime import Uptime


class NewMatch(NamedTuple):
    place: Place
    seats: tuple[Side, Side]
    conditions: Conditions
    origin: Origin = Origin()
    position: Match | None = None
    """Where play begins, with its cube and score. The conditions' terms replace its own."""
    seed: Seed | None = None
    """For a match whose fingerprint was shown beforehand."""
    absent: Color | None = None
    """A player who may not be there yet. A match clock waits for them."""

    @property
    def everyone(self) -> tuple[Seat, ...]:
        return (*self.seats[0].members, *self.seats[1].members)


class ChannelBusy(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("This channel already has an open match or challenge."))


class Starter:
    def __init__(
        self,
        database: Database,
        store: MatchStore,
        autoplay: AutoPlay,
        dice: DiceSource,
        uptime: Uptime,
        players: PlayerLocks,
        holidays: Holidays,
    ) -> None:
        self._database = database
        self._store = store
        self._autoplay = autoplay
        self._dice = dice
        self._uptime = uptime
        self._players = players
        self._holidays = holidays

    def new_seed(self) -> Seed:
        secret = self._dice.new_seed()
        return Seed(secret, dice.fingerprint(secret))

    async def start(
        self,
        matches: Sequence[NewMatch],
        event_id: int,
        also: Callable[[Transaction, list[Table]], Awaitable[object]] | None = None,
    ) -> list[Table]:
        """Starts all or none. `also` stores what must hold with them, in the same transaction."""
        async with self._players.seating(seat.id for new in matches for seat in new.everyone):
            opened = [await self._opened(new, event_id) for new in matches]
            try:
                async with self._database.transaction() as tx:
                    tables = [
                        await self._store.write(tx, None, table, entries, request_id=event_id)
                        for table, entries in opened
                    ]
                    if also:
                        await also(tx, tables)
            except Conflict:
                raise ChannelBusy from None
        return tables

    async def start_from(self, challenge: Challenge, new: NewMatch, event_id: int) -> Table:
        """The caller holds the players' locks and the challenge's."""
        table, entries = await self._opened(new, event_id)
        table = replace(table, id=challenge.id)
        return await self._store.save(challenge, table, entries, request_id=event_id)

    async def _opened(self, new: NewMatch, event_id: int) -> tuple[Table, list[Entry]]:
        # An ID can name any limit for the cube, but a match here always has the usual one.
        terms = replace(new.conditions.terms, top_cube=TOP_CUBE)
        new = new._replace(conditions=replace(new.conditions, terms=terms))
        _check(new)
        start = Match.start(terms) if new.position is None else _cleared(new.position, new)
        seed, progress = new.seed or self.new_seed(), Progress(start, event_id)
        table = Table(0, new.place, new.origin, new.conditions, new.seats, seed, start, progress)
        if terms.chouette:
            order = dice.order(seed.secret, len(new.everyone), event_id)
            table = replace(table, members=new.everyone).with_chouette(Chouette.start(order))
        now = self._uptime.now(new.place.server_id)
        if new.position is None:  # a position may have been set up for its cube decision
            table = await self._autoplay.as_preferred(table)
        if start.game.phase is Phase.OPENING:
            entry = Entry(self._autoplay.next_roll(table, event_id), None, Cause.PLAYER, event_id)
            table, entries = await self._autoplay.play(table, entry, now)
        else:
            table, entries = await self._autoplay.play_on(table)
        if table.to_act is not None and (control := new.conditions.time):
            clock = Clock.new(control, table.to_act, now)
            if control.bank and new.absent is not None:
                clock = clock.held(State.STARTING, now, now + TIME_TO_START, new.absent.opponent)
            for color in Color:
                clock = await self._holidays.applied(table, clock, color)
            table = replace(table, clock=clock)
        return table, entries


def _check(new: NewMatch) -> None:
    # A chouette counts only what people win from each other.
    rated = new.conditions.rated and not new.conditions.terms.chouette
    if rated and any(isinstance(side, Team) for side in new.seats):
        raise Refusal(Message("A team match is never rated."))
    if len({seat.id for seat in new.everyone}) < len(new.everyone):
        raise Refusal(Message("A match takes two different players."))
    if any(isinstance(seat, Computer) for seat in new.everyone):
        require_available(new.conditions.terms.variant)
        if rated:
            raise Refusal(Message("A game against the computer is never rated."))


def _cleared(position: Match, new: NewMatch) -> Match:
    """Return the position with only what an ID holds, and no offer to resign."""
    if position.over or position.game.result:
        raise Refusal(Message("The game is over."))
    if position.game.cube.value * (2 if position.game.phase is Phase.DOUBLED else 1) > TOP_CUBE:
        raise Refusal(Message("The cube cannot go above {top}.", top=TOP_CUBE))
    game = replace(position.game, resignation=None, refused=())
    return Match(new.conditions.terms, game, position.score, (), position.crawford_played)
