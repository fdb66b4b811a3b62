"""A server's results, for a moderator who is looking for one to void."""

from functools import partial

from bot.matches.model.access import Actor, Audience
from bot.matches.model.results import Result
from bot.matches.service.moderation import Moderation
from bot.matches.store import results
from bot.runtime.paging import Page, read_page
from bot.runtime.storage.database import Database

_RESULTS_A_PAGE = 8


class RatedMatches:
    def __init__(self, database: Database, moderation: Moderation) -> None:
        self._database = database
        self._moderation = moderation

    async def latest(self, actor: Actor, player_id: int | None, page: int) -> Page[Result]:
        """List the results from every channel, which are for a moderator's eyes alone."""
        actor.require_moderator()
        read = partial(results.latest, self._database, actor.place.server_id, player_id)
        return await read_page(read, page, _RESULTS_A_PAGE)

    async def to_void(self, actor: Actor, audience: Audience, match_id: int) -> Result:
        """Return the result of a match, rated or not, that the actor may void."""
        await self._moderation.check_may_void(actor, audience, match_id)
        result = await results.find(self._database, match_id)
        assert result is not None
        return result
