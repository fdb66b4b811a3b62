"""Challenges: making them, and answering them."""

from dataclasses import replace

from bot import dice
from bot.rules import Match, Refusal
from bot.service import timing
from bot.service.clock import Clock
from bot.service.dealer import Dealer
from bot.service.tables import Request, Tables
from bot.storage.database import Conflict
from bot.storage.matches import Matches
from bot.storage.table import COMPUTER, Offer, Place, Player, Status, Table

MOST_OPEN_CHALLENGES = 10


class Lobby:
    def __init__(self, tables: Tables, matches: Matches, dealer: Dealer, clock: Clock) -> None:
        self._tables = tables
        self._matches = matches
        self._dealer = dealer
        self._clock = clock

    async def check(
        self, server_id: int, challenger: Player, opponent: Player | None, event_id: int
    ) -> None:
        """Refuses a challenge that would be wrong in any channel, before one is opened for it."""
        if opponent and opponent.id == challenger.id:
            raise Refusal("You cannot challenge yourself. Name a friend, or name me.")
        if await self._matches.made_by_event(server_id, event_id):
            raise Conflict("That challenge has already been made.")
        if len(await self._matches.challenges_by(challenger.id, server_id)) >= MOST_OPEN_CHALLENGES:
            raise Refusal(
                f"You already have {MOST_OPEN_CHALLENGES} challenges or games against the "
                "computer open. `/matches` lists them, so that you can finish or abort one."
            )

    async def challenge(
        self, place: Place, challenger: Player, opponent: Player | None, offer: Offer, event_id: int
    ) -> Table:
        """With no opponent anyone may accept. The computer accepts at once."""
        await self.check(place.server_id, challenger, opponent, event_id)
        seed = dice.new_seed()
        table = Table(
            id=0,
            place=place,
            offer=offer,
            black=challenger,
            white=COMPUTER if offer.level else opponent,
            seed=seed,
            fingerprint=dice.fingerprint(seed),
            match=Match.start(offer.terms),
            event_id=event_id,
        )
        try:
            if offer.level:
                return await self._tables.add(*await self._dealer.begin(table, event_id))
            return await self._tables.add(timing.offered(table, self._clock.now()))
        except Conflict:
            raise Refusal("This channel already has an open match or challenge.") from None

    async def accept(self, request: Request) -> Table:
        async with self._tables.held(request.match_id) as table:
            self._still_open(table)
            if request.player.id == table.black.id:
                raise Refusal("You cannot accept your own challenge.")
            if table.white and table.white.id != request.player.id:
                raise Refusal("That challenge is for someone else.")
            seated = replace(table, white=request.player)
            return await self._tables.save(
                table, *await self._dealer.begin(seated, request.event_id)
            )

    async def decline(self, request: Request) -> Table:
        async with self._tables.held(request.match_id) as table:
            self._still_open(table)
            if request.player.id == table.black.id:
                raise Refusal("That is your own challenge. Withdraw it if you like.")
            if table.color_of(request.player.id) is None:
                raise Refusal("That challenge is not yours to decline.")
            return await self._tables.save(table, timing.closed(table, Status.DECLINED))

    async def withdraw(self, request: Request) -> Table:
        async with self._tables.held(request.match_id) as table:
            self._still_open(table)
            if request.player.id != table.black.id:
                raise Refusal("Only the challenger can withdraw a challenge.")
            return await self._tables.save(table, timing.closed(table, Status.WITHDRAWN))

    def _still_open(self, table: Table) -> None:
        if table.status is Status.PLAYING:
            raise Refusal("That challenge has already been accepted.")
        if table.alarm_at is None or table.alarm_at <= self._clock.now():
            raise Refusal("That challenge is no longer open.")
