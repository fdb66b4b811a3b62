"""What a moderator can do with a guest: link them to a member, or erase them."""

from bot.backgammon.rules import Refusal
from bot.features.club.service.history import History
from bot.features.club.service.imports import Imports
from bot.features.club.store import roster
from bot.features.privacy.service import Privacy
from bot.features.tournaments.service.entries import Entries
from bot.matches.model.access import Actor
from bot.matches.model.seats import Player
from bot.matches.service.rerating import Rerating
from bot.matches.service.seating import PlayerLocks
from bot.matches.store import guests
from bot.runtime.i18n import Message
from bot.runtime.storage.database import Database

_NO_SUCH_GUEST = Message("This server has no guest of that name.")


class Guests:
    def __init__(
        self,
        database: Database,
        history: History,
        imports: Imports,
        entries: Entries,
        privacy: Privacy,
        rerating: Rerating,
        players: PlayerLocks,
    ) -> None:
        self._database = database
        self._history = history
        self._imports = imports
        self._entries = entries
        self._privacy = privacy
        self._rerating = rerating
        self._players = players

    async def named(self, actor: Actor, name_or_id: str) -> Player:
        actor.require_moderator()
        if guest := await guests.find(self._database, actor.place.server_id, name_or_id):
            return guest
        raise Refusal(_NO_SUCH_GUEST)

    async def link(self, actor: Actor, guest_id: int, member: Player) -> Player:
        """Give a member a guest's rating, results and tournaments. Return the former guest."""
        server_id = actor.place.server_id
        await self.named(actor, str(guest_id))
        async with (
            self._players.erasing(guest_id),
            self._entries.held_still(guest_id),
            self._players.seating([member.id]),
            self._database.transaction() as tx,
        ):
            guest = await self.named(actor, str(guest_id))
            self._history.check_settled(server_id)
            if await roster.have_met(tx, guest.id, member.id):
                raise Refusal(
                    Message(
                        "That guest and that member have played each other or entered the same "
                        "tournament, so they cannot be one person."
                    )
                )
            roster.link(tx, server_id, guest, member)
            self._entries.hand_over(tx, guest.id, member)
            self._history.changed(tx, actor.place)
            tx.after_commit.append(lambda: self._imports.forget(guest_id))
            tx.after_commit.append(lambda: self._rerating.note_erasure(guest_id))
        await self._history.settled(server_id)
        return guest

    async def erase(self, actor: Actor, guest_id: int, request_id: int) -> None:
        """Erase a guest as a member erases themselves. Their opponents keep their results."""
        guest = await self.named(actor, str(guest_id))
        await self._privacy.erase(guest.id, request_id)
