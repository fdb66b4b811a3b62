"""Gathers a chouette, and lets its members come, go and look after their cubes."""

from collections.abc import Callable
from dataclasses import replace

from bot.backgammon.engine import require_available
from bot.backgammon.rules import Match
from bot.backgammon.rules.chouette import Chouette, TableFull
from bot.features.groups.model.chouette import MOST_IN_AN_EVENING, joined, ready
from bot.features.groups.service.lobby import Lobby
from bot.matches.model.challenge import Challenge
from bot.matches.model.conditions import CHOUETTE, Conditions
from bot.matches.model.place import Place
from bot.matches.model.seats import Computer, Player, Seat, chouette_sides
from bot.matches.model.table import Table
from bot.matches.service.challenges import Challenges
from bot.matches.service.chouette import ChouetteTurns, member_of
from bot.matches.service.play import Turns
from bot.matches.service.requests import MatchOver, NoSuchMatch, NotPlaying, Request
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.store import MatchStore


class Chouettes:
    def __init__(
        self,
        store: MatchStore,
        challenges: Challenges,
        lobby: Lobby,
        turns: Turns,
        seats: ChouetteTurns,
        players: PlayerLocks,
    ) -> None:
        self._store = store
        self._challenges = challenges
        self._lobby = lobby
        self._turns = turns
        self._seats = seats
        self._players = players

    async def open(
        self,
        place: Place,
        by: Player,
        conditions: Conditions,
        event_id: int,
        computer: Computer | None = None,
    ) -> Challenge:
        """Open a card under `chouette_conditions`."""
        members: tuple[Seat, ...] = (by, computer) if computer else (by,)
        sides = chouette_sides(members)
        return await self._challenges.gather(place, by, sides, conditions, CHOUETTE, event_id)

    async def add_computer(self, request: Request, computer: Computer) -> Challenge:
        card = await self._store.find(request.match_id)
        if not card.involves(request.player.id):
            raise NotPlaying
        require_available(card.conditions.terms.variant)
        return await self._lobby.join(request, CHOUETTE.kind, lambda old: joined(old, computer))

    async def start(self, request: Request) -> Table:
        return await self._lobby.start(request, CHOUETTE.kind, ready)

    async def join(self, request: Request) -> Challenge | Table:
        """Join the card, or else the chouette itself from its next game."""
        player = request.player
        if isinstance(await self._store.find(request.match_id), Challenge):
            return await self._lobby.join(request, CHOUETTE.kind, lambda old: joined(old, player))
        at = await self._turns.received(request)
        async with (
            self._players.seating([player.id]),
            self._store.locked_table(request.match_id) as old,
        ):
            if old.chouette is None:
                raise NoSuchMatch
            if not old.is_open:
                raise MatchOver
            table, member = old, old.member_number(player.id)
            if member is None:
                table, member = replace(old, members=(*old.members, player)), len(old.members)
            if member >= MOST_IN_AN_EVENING:
                raise TableFull
            chouette = old.chouette.joined(old.match, member)
            return await self._seats.change(old, chouette, at, request.event_id, with_table=table)

    async def leave(self, request: Request, *, at_once: bool) -> Table:
        return await self._change(
            request, lambda old, board, member: old.left(board, member, at_once=at_once)
        )

    async def ask_for_stop(self, request: Request) -> Table:
        return await self._change(request, Chouette.stop_asked, quietly=True)

    async def follow(self, request: Request, follows: bool) -> Table:
        return await self._change(
            request, lambda old, _board, member: old.following(member, follows), quietly=True
        )

    async def _change(
        self,
        request: Request,
        change: Callable[[Chouette, Match, int], Chouette],
        *,
        quietly: bool = False,
    ) -> Table:
        """Change a member's seat. That is meant for the game as it is now, whatever the board."""
        at = await self._turns.received(request)
        async with self._store.locked_table(request.match_id) as table:
            chouette, member = member_of(table, request)
            changed = change(chouette, table.match, member)
            return await self._seats.change(table, changed, at, request.event_id, quietly=quietly)
