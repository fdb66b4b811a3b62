"""Puts what a tournament has to show in the outbox: its card, its news and its invitations."""

from bot.features.tournaments.model.edition import Edition
from bot.features.tournaments.model.notices import Notice, NoticeKind
from bot.features.tournaments.store import editions, rulings
from bot.runtime.outbox import Outbox, Outgoing
from bot.runtime.storage.database import Database, Transaction

CARD, NEWS, INVITATION = "tournament card", "tournament news", "tournament invitation"
"""The outbox's kinds. Their subject is an edition."""


class Posts:
    def __init__(self, database: Database, outbox: Outbox) -> None:
        self.reload = outbox.reload
        self._database = database
        self._outbox = outbox

    def redraw(self, tx: Transaction, edition: Edition, request_id: int | None = None) -> None:
        """Have the card shown, after the request whose own answer may show it."""
        self._outbox.add(tx, CARD, edition.id, edition.place, request_id=request_id)

    def announce(self, tx: Transaction, edition: Edition, notice: Notice) -> None:
        kind, place = NEWS, edition.place
        if notice.kind is NoticeKind.INVITATION:
            kind = INVITATION
        elif notice.fixture_id is not None:
            if not (thread_id := notice.thread_id or edition.fixtures[notice.fixture_id].thread_id):
                return
            place = place._replace(channel_id=thread_id)
        elif notice.kind is NoticeKind.AWARDED:
            rulings.add(tx, edition.id, notice)
        self._outbox.add(tx, kind, edition.id, place, **notice._asdict())

    def settle_invitation(self, tx: Transaction, edition_id: int, fixture_id: int) -> None:
        waiting = self._outbox.waiting(INVITATION, edition_id)
        self._outbox.remove(tx, [it for it in waiting if it.details["fixture_id"] == fixture_id])

    async def mark_shown(self, edition: Edition, message_id: int) -> None:
        await editions.mark_shown(self._database, edition.id, edition.revision, message_id)

    async def mark_crowned(self, edition: Edition, message_id: int | None) -> None:
        await editions.mark_crowned(self._database, edition.id, message_id)


def notice_of(item: Outgoing) -> Notice:
    return Notice(**{**item.details, "kind": NoticeKind(item.details["kind"])})
