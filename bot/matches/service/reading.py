"""Finds the match that a member asks to read, if the access policy lets them."""

from bot.backgammon.rules import Refusal
from bot.matches.model.access import Actor, Audience
from bot.matches.model.records import MatchHeader
from bot.matches.model.table import Table
from bot.matches.service.requests import NoSuchMatch
from bot.matches.service.store import MatchStore
from bot.matches.store.match_lists import MatchLists
from bot.runtime.i18n import Message
from bot.runtime.storage.database import Database

NOT_FOR_EVERYONE = Message("Not everyone here may see that match.")


class NotForEveryone(Refusal):
    """The actor may see this match, but only in private."""

    def __init__(self, match: MatchHeader) -> None:
        super().__init__(NOT_FOR_EVERYONE)
        self.match = match


class Reading:
    def __init__(self, database: Database, store: MatchStore) -> None:
        self._store = store
        self._lists = MatchLists(database)

    async def header(self, actor: Actor, audience: Audience, number: int) -> MatchHeader:
        """Return a match's header. One that the actor may not see is as if it did not exist."""
        header = await self._store.header(number)
        played = header.involves(actor.player.id)
        if not actor.may_see(header.place, Audience.ACTOR, played=played):
            raise NoSuchMatch
        if not actor.may_see(header.place, audience, played=played):
            raise NotForEveryone(header)
        return header

    async def table(
        self, actor: Actor, audience: Audience, number: int | None, *, ended: bool = False
    ) -> Table:
        """Return the match named, or else the latest here, or else the actor's last.

        With `ended`, a match here that has ended goes before one that is still being played.
        """
        if number is None:
            here = actor.place.channel_id
            number = (
                await self._store.latest_in(here, ended=ended)
                or await self._store.latest_in(here, ended=False)
                or await self._lists.last_played(actor.visibility(Audience.ACTOR), actor.player.id)
            )
        if number is None:
            raise Refusal(
                Message("No match has been played here yet. Start one with `/challenge`.")
            )
        return await self._store.table((await self.header(actor, audience, number)).id)
