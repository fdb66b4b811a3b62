"""Reviews only what one member of a team decided: the actions that they made, or their votes."""

import asyncio

from cachetools import LRUCache

from bot.backgammon.engine import Engine, Review
from bot.backgammon.rules import Action, Dice, GameLog, Refusal, Roll, split_games
from bot.features.groups.store.votes import VoteRows
from bot.matches.model.progress import standing
from bot.matches.model.seats import is_voting
from bot.matches.model.table import Table
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message

_KEPT = 64
_NO_DOUBLE = Roll(Dice(2, 1))
"""Stands for a vote not to double. Any dice will do, since a voter's luck is not shown."""


class OwnReviews:
    def __init__(self, store: MatchStore, votes: VoteRows, engine: Engine) -> None:
        self._store = store
        self._votes = votes
        self._engine = engine
        self._recent: LRUCache[tuple[int, int], Review] = LRUCache(_KEPT)
        """By match and member, since each page of mistakes asks again."""

    async def review(self, match_id: int, player_id: int) -> Review | None:
        """Return the review, or None if the person played no game of it in a team."""
        table = await self._store.table(match_id)
        if (member := table.member_number(player_id)) is None:
            return None
        if table.is_open:
            raise Refusal(Message("A match can be analysed once it is over."))
        if (review := self._recent.get((match_id, player_id))) is None:
            games, own = (
                await self.games(table, player_id),
                await self._own(table, player_id, member),
            )
            if not games:
                return None
            review = await self._engine.review_of_one(games, own, player_id)
            self._recent[match_id, player_id] = review
        return review

    async def games(self, table: Table, player_id: int) -> list[GameLog]:
        """Return the games that the review is of. In a chouette they are the member's, as Black."""
        if table.chouette is None:
            return await self._store.games(table)
        start, actions, _own = await self._store.session(table, table.member_number(player_id))
        return await asyncio.to_thread(split_games, start, actions)

    async def with_games(
        self, match_id: int, player_id: int
    ) -> tuple[Review | None, list[GameLog]] | None:
        """Return the review and its games, or None if the person was in no team of that match."""
        table = await self._store.table(match_id)
        if table.member_number(player_id) is None:
            return None
        return await self.review(match_id, player_id), await self.games(table, player_id)

    def forget(self, player_id: int) -> None:
        for key in [key for key in self._recent if key[1] == player_id]:
            del self._recent[key]

    async def _own(self, table: Table, player_id: int, member: int) -> dict[int, Action]:
        """Return what the member chose, by each decision's place in the log."""
        if table.chouette:
            return (await self._store.session(table, member)).own
        color = table.color_of(player_id)
        assert color is not None
        if is_voting(table.seats[color]):
            votes = await self._votes.choices_of(table.id, member)
            return {place: choice or _NO_DOUBLE for place, choice in votes.items()}
        log = enumerate(standing(await self._store.log(table)))
        return {place: e.action for place, e in log if (e.color, e.member) == (color, member)}
