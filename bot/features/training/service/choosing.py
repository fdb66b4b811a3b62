"""Finds a server's next puzzle: a member's mistake with a clear answer, or else a starter."""

import asyncio
from collections.abc import AsyncIterator, Callable, Container
from contextlib import suppress
from random import Random
from typing import NamedTuple

from bot.backgammon.engine import Choice, Engine, Hint, grade, has_clear_answer, why_unavailable
from bot.backgammon.notation import write_xgid
from bot.backgammon.rules import Match, Move, Refusal
from bot.features.coach.service.coach import Coach
from bot.features.training.model.decision import (
    black_to_act,
    is_past_opening,
    is_puzzling,
    write_answer,
)
from bot.features.training.service.starters import starter_set
from bot.features.training.store.polls import PollRows
from bot.matches.model.place import Place
from bot.matches.model.seats import people_of
from bot.matches.service.requests import DamagedMatch
from bot.matches.service.store import MatchStore

IsPublic = Callable[[Place], bool]
"""Whether everyone on the server can read a channel, which only a front end knows."""

_MATCHES_SEARCHED = 50
_MOST_TRIES = 12
"""Each takes a deep look, and someone may be waiting."""


class PuzzlePosition(NamedTuple):
    match: Match
    best: str
    is_starter: bool


class PuzzleChooser:
    def __init__(self, rows: PollRows, store: MatchStore, coach: Coach, engine: Engine) -> None:
        self._rows = rows
        self._store = store
        self._coach = coach
        self._engine = engine

    async def choose(
        self, server_id: int, day: int, is_public: IsPublic, user_id: int | None
    ) -> PuzzlePosition:
        random, days_set = Random(f"{server_id} {day}"), await self._rows.days_set(server_id)
        tries = 0
        async for match, made in self._mistakes(server_id, is_public, days_set, random):
            hint = await self._engine.hint(match, user_id)
            if has_clear_answer(match, hint) and not grade(match, hint, made).is_right:
                return PuzzlePosition(match, _best(match, hint), is_starter=False)
            if (tries := tries + 1) == _MOST_TRIES:
                break
        starters = random.sample(starter_set(), len(starter_set()))
        match = min(starters, key=lambda starter: days_set.get(write_xgid(starter), 0))
        return PuzzlePosition(
            match, _best(match, await self._engine.hint(match, user_id)), is_starter=True
        )

    async def _mistakes(
        self, server_id: int, is_public: IsPublic, used: Container[str], random: Random
    ) -> AsyncIterator[tuple[Match, Choice]]:
        """Yield mistakes that could become the puzzle.

        The order changes daily, so that those with no clear answer block no others.
        """
        reviews = await self._rows.reviewed_matches(server_id, _MATCHES_SEARCHED)
        for review_id, place in random.sample(reviews, len(reviews)):
            if not is_public(place):
                continue
            mistakes = []
            with suppress(DamagedMatch):
                mistakes = await self._by_members(review_id)
            for match, made in random.sample(mistakes, len(mistakes)):
                if write_xgid(match) not in used and await self._may_show(server_id, match):
                    yield match, made

    async def _by_members(self, review_id: int) -> list[tuple[Match, Choice]]:
        analysis = await self._coach.analysis(review_id)
        if not (analysis and analysis.review and analysis.match_id):
            return []
        table = await self._store.table(analysis.match_id)
        if why_unavailable(table.terms.variant):
            return []
        mistakes = [
            mistake
            for mistake in analysis.review.mistakes
            if people_of(table.seats[mistake.color]) and is_puzzling(mistake.loss)
        ]
        games = await self._store.games(table)
        found = await asyncio.to_thread(list, ((m.before(games), m.made) for m in mistakes))
        return [(black_to_act(match), made) for match, made in found if is_past_opening(match)]

    async def _may_show(self, server_id: int, match: Match) -> bool:
        try:
            await self._coach.check_may_show(server_id, match, None)
        except Refusal:
            return False
        return True


def _best(match: Match, hint: Hint) -> str:
    return write_answer(match, hint.cube.action if hint.cube else Move(hint.plays[0].steps))
