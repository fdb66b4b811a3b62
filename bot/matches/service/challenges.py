"""Challenges: making them, and answering them."""

from dataclasses import replace
from typing import NamedTuple

from bot.backgammon.rules import Color, Match, Refusal
from bot.matches.model.challenge import FROM_POSITION, Challenge, lifetime
from bot.matches.model.conditions import Conditions, Origin
from bot.matches.model.place import Place
from bot.matches.model.seats import Computer, Player, Seat, Team
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.service.requests import Request
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.starting import ChannelBusy, NewMatch, Starter
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message, Plural
from bot.runtime.storage.database import Conflict, Database
from bot.runtime.uptime import Uptime

MOST_OPEN_CHALLENGES = 10


class TooManyChallenges(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Plural(
                "You already have {n} challenge or game against the computer open.",
                "You already have {n} challenges or games against the computer open.",
                MOST_OPEN_CHALLENGES,
            )
        )


class NotYourRematch(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("Only the players of that match can ask for a rematch."))


class RematchExists(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("Your next match is set up already."))


class Rematch(NamedTuple):
    """The challenge that repeats a match."""

    opponent: Seat
    conditions: Conditions
    position: Match | None


class Challenges:
    def __init__(
        self,
        database: Database,
        store: MatchStore,
        starter: Starter,
        uptime: Uptime,
        players: PlayerLocks,
    ) -> None:
        self._database = database
        self._store = store
        self._starter = starter
        self._uptime = uptime
        self._players = players

    async def check(
        self, server_id: int, challenger: Player, opponent: Seat | None, event_id: int
    ) -> None:
        """Refuses a challenge that would be wrong in any channel, before one is opened for it."""
        if opponent and opponent.id == challenger.id:
            raise Refusal(Message("You cannot challenge yourself. Choose a friend, or choose me."))
        if await self._store.rows.made_by_event(server_id, event_id):
            raise Conflict(Message("That has already been done."))
        if len(await self._store.rows.unagreed(challenger.id, server_id)) >= MOST_OPEN_CHALLENGES:
            raise TooManyChallenges

    async def challenge(
        self,
        place: Place,
        challenger: Player,
        opponent: Seat | None,
        conditions: Conditions,
        event_id: int,
        position: Match | None = None,
    ) -> Challenge | Table:
        """Make a challenge, or start a match against the computer.

        With no opponent anyone may accept. Only the computer plays on from a `position`.
        """
        await self.check(place.server_id, challenger, opponent, event_id)
        if isinstance(opponent, Computer):
            origin = FROM_POSITION if position else Origin()
            new = NewMatch(place, (challenger, opponent), conditions, origin, position)
            return (await self._starter.start([new], event_id))[0]
        return await self._offer(self._new(place, challenger, opponent, conditions), event_id)

    async def gather(
        self,
        place: Place,
        by: Player,
        teams: tuple[Team, Team],
        conditions: Conditions,
        origin: Origin,
        event_id: int,
    ) -> Challenge:
        """Open a card that people join. `by` is in one of the `teams`, and a feature starts it."""
        await self.check(place.server_id, by, None, event_id)
        card = replace(self._new(place, by, None, conditions), origin=origin)
        return await self._offer(card.with_teams(*teams), event_id)

    def _new(
        self, place: Place, challenger: Player, opponent: Player | None, conditions: Conditions
    ) -> Challenge:
        expires_at = self._uptime.now(place.server_id) + lifetime(conditions)
        seed = self._starter.new_seed()
        return Challenge(0, place, conditions, challenger, opponent, seed, expires_at)

    async def _offer(self, challenge: Challenge, event_id: int) -> Challenge:
        try:
            async with (
                self._players.seating(person.id for person in challenge.people),
                self._database.transaction() as tx,
            ):
                return await self._store.write(tx, None, challenge, request_id=event_id)
        except Conflict:
            raise ChannelBusy from None

    async def rematch(self, request: Request) -> Table | Rematch:
        """Starts it if the opponent has asked for the same, or else says whom to challenge how."""
        old = await self._store.table(request.match_id)
        color = old.color_of(request.player.id)
        if color is None:
            raise NotYourRematch
        opponent, conditions = old.seats[color.opponent], replace(old.conditions, refereed=False)
        if isinstance(opponent, Team) or old.has_team:
            raise Refusal(Message("Use `/teams` to play again."))
        if isinstance(opponent, Player) and opponent.is_erased:
            raise Refusal(Message("Your opponent is no longer here."))
        now = await self._store.open_in(old.place.channel_id)
        if not (now and now.involves(request.player.id) and now.involves(opponent.id)):
            return Rematch(opponent, conditions, old.start if old.origin == FROM_POSITION else None)
        asked = isinstance(now, Challenge) and now.challenger.id == opponent.id
        if not asked or now.conditions != conditions:
            raise RematchExists
        return await self.accept(request._replace(match_id=now.id))

    async def accept(self, request: Request) -> Table:
        async with (
            self._players.seating([request.player.id]),
            self._store.locked(request.match_id) as item,
        ):
            challenge = self._awaiting_answer(item)
            if request.player.id == challenge.challenger.id:
                raise Refusal(Message("You cannot accept your own challenge."))
            if challenge.opponent and challenge.opponent.id != request.player.id:
                raise Refusal(Message("That challenge is for someone else."))
            new = NewMatch(
                challenge.place,
                (challenge.challenger, request.player),
                challenge.conditions,
                seed=challenge.seed,
                absent=Color.BLACK,
            )
            return await self._starter.start_from(challenge, new, request.event_id)

    async def decline(self, request: Request) -> Challenge:
        async with self._store.locked(request.match_id) as item:
            challenge = self._awaiting_answer(item)
            if request.player.id == challenge.challenger.id:
                raise Refusal(Message("That is your own challenge. Withdraw it if you like."))
            if not challenge.involves(request.player.id):
                raise Refusal(Message("Only the player who was challenged can decline."))
            declined = replace(challenge, status=Status.DECLINED)
            return await self._store.save(challenge, declined, request_id=request.event_id)

    async def withdraw(self, request: Request) -> Challenge:
        """Take back one's challenge, or leave a card that one has joined."""
        async with self._store.locked(request.match_id) as item:
            challenge, player_id = self.still_open(item), request.player.id
            if challenge.teams and not challenge.involves(player_id):
                raise Refusal(Message("You have not joined this match."))
            if not challenge.teams and player_id != challenge.challenger.id:
                raise Refusal(Message("Only the challenger can withdraw a challenge."))
            left = challenge.without(player_id)
            return await self._store.save(challenge, left, request_id=request.event_id)

    def _awaiting_answer(self, item: Challenge | Table) -> Challenge:
        challenge = self.still_open(item)
        if challenge.teams:
            raise Refusal(Message("To take part, press a button on the card."))
        return challenge

    def still_open(self, item: Challenge | Table) -> Challenge:
        """Return the challenge, or refuse if it can no longer be answered or joined."""
        if isinstance(item, Table) and item.has_team:
            raise Refusal(Message("That match has already begun."))
        if isinstance(item, Table):
            raise Refusal(Message("That challenge has already been accepted."))
        if not item.is_open or item.expires_at <= self._uptime.now(item.place.server_id):
            raise Refusal(Message("That challenge is no longer open."))
        return item
