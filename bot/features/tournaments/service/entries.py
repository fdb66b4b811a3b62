"""Joining and leaving."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace

from bot.backgammon.rules import Refusal
from bot.features.tournaments.model import progress
from bot.features.tournaments.model.edition import Edition
from bot.features.tournaments.model.notices import Notice, NoticeKind
from bot.features.tournaments.model.standings import records, still_in
from bot.features.tournaments.model.state import MOST_PLAYERS
from bot.features.tournaments.service.posts import Posts
from bot.features.tournaments.service.store import EditionStore, require_live
from bot.features.tournaments.store import editions
from bot.features.tournaments.store.personal import HAND_OVER, TOURNAMENTS
from bot.matches.model.access import Actor
from bot.matches.model.seats import Player, guest_name
from bot.matches.service.seating import PlayerLocks
from bot.matches.store import guests
from bot.runtime.i18n import Message
from bot.runtime.storage.database import Database, Transaction

NOT_AN_ENTRANT = Message("That player is not in the tournament.")
_RATED_NEEDS_A_MODERATOR = Message(
    "You need the Manage Server permission to add players to a rated tournament. "
    "They can press **Join** themselves."
)


class Entries:
    def __init__(
        self,
        database: Database,
        store: EditionStore,
        posts: Posts,
        players: PlayerLocks,
    ) -> None:
        self._database = database
        self._store = store
        self._players = players
        self._posts = posts
        self.personal_data = TOURNAMENTS._replace(
            leave=self._leave_all, forget=lambda _: posts.reload()
        )

    async def join(self, edition_id: int, player: Player, by: Actor | None = None) -> Edition:
        """Enter a player, at their own wish or at an organiser's."""
        async with self._store.locked(edition_id) as old, self._players.seating([player.id]):
            if by:
                by.require_organiser(old.creator_id)
                # Anyone can create a tournament, and its organiser can record rated results.
                if old.setup.conditions.rated and not by.is_moderator:
                    raise Refusal(_RATED_NEEDS_A_MODERATOR)
            require_live(old)
            seed, tournament = old.seed_of(player.id), old.tournament
            if seed is None:
                if len(old.entrants) >= MOST_PLAYERS:
                    raise Refusal(progress.FULL)
                tournament = progress.enter_late(tournament) if old.has_begun else tournament
                new = replace(old, entrants=(*old.entrants, player), tournament=tournament)
            elif not _is_in(old, seed):
                new = replace(old, tournament=progress.rejoin(tournament, seed))
            elif by:
                raise Refusal(Message("That player has already joined."))
            else:
                raise Refusal(Message("You have already joined."))
            async with self._database.transaction() as tx:
                if player.is_guest:
                    guests.save(tx, old.place.server_id, player)
                await self._store.write(tx, old, new)
            return new

    async def guests_of(self, server_id: int) -> list[Player]:
        return await guests.of_server(self._database, server_id)

    async def guest_for(self, edition: Edition, name: str, by: Actor) -> tuple[Player, bool]:
        """Return the guest whom a moderator wants to enter, and whether they are new here."""
        by.require_moderator()
        if not edition.setup.real_boards:
            raise Refusal(Message("A guest can play only in a tournament on real boards."))
        known = await guests.find(self._database, edition.place.server_id, name)
        return known or guests.new_guest(guest_name(name)), known is None

    @asynccontextmanager
    async def held_still(self, player_id: int) -> AsyncIterator[None]:
        """Hold the lock of every tournament that a player has entered."""
        async with AsyncExitStack() as locks:
            for edition_id in sorted(set(await editions.entered_by(self._database, player_id))):
                await locks.enter_async_context(self._store.locked(edition_id))
            yield

    def hand_over(self, tx: Transaction, player_id: int, to: Player) -> None:
        """Give a player's entries to another, inside `held_still`."""
        for sql in HAND_OVER:
            tx.queue(sql, {"id": player_id, "stand_in": to.id, "name": to.name})
        tx.after_commit.append(self._posts.reload)

    async def withdraw(self, edition_id: int, player_id: int) -> Edition:
        async with self._store.locked(edition_id) as old:
            require_live(old)
            if (new := _without(old, player_id)) is None:
                raise Refusal(Message("You are not in that tournament."))
            await self._store.save(old, new)
            return new

    async def remove(self, edition_id: int, player_id: int, by: Actor) -> Edition:
        """Withdraw a player for an organiser. Once play has begun, that is announced."""
        async with self._store.locked(edition_id) as old:
            by.require_organiser(old.creator_id)
            require_live(old)
            if (new := _without(old, player_id)) is None:
                raise Refusal(NOT_AN_ENTRANT)
            notice = Notice(NoticeKind.REMOVED, player=old.seed_of(player_id), by_id=by.player.id)
            await self._store.save(old, new, *([notice] if old.has_begun else []))
            return new

    @asynccontextmanager
    async def _leave_all(self, player_id: int) -> AsyncIterator[None]:
        """Withdraw a player everywhere. The locks stay, so no post is worded before the erasure."""
        async with AsyncExitStack() as locks:
            for edition_id in sorted(set(await editions.entered_by(self._database, player_id))):
                old = await locks.enter_async_context(self._store.locked(edition_id))
                if old.stage.is_live and (new := _without(old, player_id)):
                    await self._store.save(old, new)
            yield


def _is_in(edition: Edition, seed: int) -> bool:
    return still_in(edition.tournament, seed, records(edition.tournament)[seed])


def _without(edition: Edition, player_id: int) -> Edition | None:
    seed = edition.seed_of(player_id)
    if seed is None or not _is_in(edition, seed):
        return None
    if edition.has_begun:
        came = any(
            seed in (players := edition.pairing(fixture).players)
            and fixture.ready[1 - players.index(seed)] is not None
            for fixture in edition.waiting
        )
        left = progress.withdraw(edition.tournament, seed, opponent_came=came)
        return replace(edition, tournament=left)
    return replace(edition, entrants=edition.entrants[:seed] + edition.entrants[seed + 1 :])
