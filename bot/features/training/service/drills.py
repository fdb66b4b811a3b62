"""Asks players their own mistakes again. Reviews become drills when their player first asks."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.backgammon.engine import Choice, Engine, Grade, Hint, Review, grade
from bot.backgammon.rules import Color, GameLog, Phase, Position, Refusal, Variant
from bot.features.coach.model.analysis import Analysis
from bot.features.coach.model.themes import THEME_OF, Theme
from bot.features.coach.service.coach import Coach
from bot.features.coach.service.private_record import PrivateRecord
from bot.features.training.model.drill import Drill
from bot.features.training.store.drills import DrillRows
from bot.matches.service.requests import DamagedMatch
from bot.matches.service.seating import PlayerLocks
from bot.runtime.i18n import Message
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Time

OwnReview = Callable[[int, int], Awaitable[tuple[Review | None, Sequence[GameLog]] | None]]
"""Given a match and a person in one of its teams, returns their own review, and its games."""

_REVIEWS_AT_ONCE = 10
"""So that a long history makes no request slow."""
_SORTED_AT_ONCE = 500
_LOOK_AHEAD = 10
"""A few of those due may be boards about which the engine keeps quiet just now."""


class DrillQueue(NamedTuple):
    first: Drill | None
    due: int
    next_due_at: float | None
    """Of those not due yet."""


class DrillResult(NamedTuple):
    hint: Hint
    grade: Grade | None
    """None if the player asked for the answer."""
    due_at: float | None
    """None if the drill was not due, so that the answer did not count."""


class Drills:
    def __init__(
        self,
        database: Database,
        coach: Coach,
        record: PrivateRecord,
        own_review: OwnReview,
        engine: Engine,
        players: PlayerLocks,
        time: Time,
    ) -> None:
        self._own_review = own_review
        self._rows = DrillRows(database)
        self._coach = coach
        self._record = record
        self._engine = engine
        self._players = players
        self._time = time

    async def queue(self, server_id: int, player_id: int, theme: Theme | None = None) -> DrillQueue:
        now, more = self._time.wall(), True
        drills: list[Drill] = []
        while more and not drills:
            more = await self._add_from_reviews(server_id, player_id)
            if theme:
                await self._sort(server_id, player_id)
            drills = await self._rows.due(server_id, player_id, theme, now, _LOOK_AHEAD)
        due, next_due_at = await self._rows.outlook(server_id, player_id, theme, now)
        for drill in drills:
            with suppress(Refusal):
                await self._coach.check_may_show(server_id, drill.match, player_id)
                return DrillQueue(drill, due, next_due_at)
        return DrillQueue(None, due, next_due_at)

    async def get(self, drill_id: int, server_id: int, player_id: int) -> Drill:
        drill = await self._rows.get(drill_id)
        if drill is None or (drill.server_id, drill.player_id) != (server_id, player_id):
            raise Refusal(Message("That is not one of your drills."))
        return drill

    async def answer(self, drill: Drill, choice: Choice) -> DrillResult:
        hint = await self._coach.hint(drill.server_id, drill.match, drill.player_id)
        graded = grade(drill.match, hint, choice)
        return DrillResult(hint, graded, await self._reschedule(drill, right=graded.is_right))

    async def give_up(self, drill: Drill) -> DrillResult:
        """Return the answer. The drill counts as missed, so that it comes back soon."""
        hint = await self._coach.hint(drill.server_id, drill.match, drill.player_id)
        return DrillResult(hint, None, await self._reschedule(drill, right=False))

    async def _reschedule(self, drill: Drill, *, right: bool) -> float | None:
        now = self._time.wall()
        if drill.schedule.due_at > now:
            return None
        schedule = drill.schedule.after(right=right, now=now)
        return schedule.due_at if await self._rows.reschedule(drill, schedule) else None

    async def _add_from_reviews(self, server_id: int, player_id: int) -> bool:
        """Make drills of a few new reviews, and return whether more may be waiting."""
        # The lock keeps an erasure from coming between reading a review and storing its drills.
        async with self._players.seating([player_id]):
            sources = await self._rows.new_sources(server_id, player_id, _REVIEWS_AT_ONCE)
            if claims := await self._record.claims(server_id, player_id):
                drilled = await self._rows.sources(server_id, player_id)
                sources += [(c.review_id, c.color) for c in claims if c.review_id not in drilled]
            for review_id, color in sources[:_REVIEWS_AT_ONCE]:
                if analysis := await self._coach.analysis(review_id):
                    await self._add(analysis, player_id, color)
        return len(sources) >= _REVIEWS_AT_ONCE

    async def _sort(self, server_id: int, player_id: int) -> None:
        """Give each of the player's drills its theme."""
        while drills := await self._rows.unsorted(server_id, player_id, _SORTED_AT_ONCE):
            themes: dict[int, Theme | None] = {}
            plays: defaultdict[Variant, dict[int, Position]] = defaultdict(dict)
            for drill in drills:
                game = drill.match.game
                if game.dice:
                    plays[drill.match.terms.variant][drill.id] = game.position
                else:
                    themes[drill.id] = "taking" if game.phase is Phase.DOUBLED else "doubling"
            for variant, positions in plays.items():
                kinds = await self._engine.game_plans(variant, list(positions.values()))
                for drill_id, kind in zip(positions, kinds, strict=True):
                    themes[drill_id] = THEME_OF[kind] if kind else None
            await self._rows.sort(themes)

    async def _add(self, analysis: Analysis, player_id: int, color: Color) -> None:
        found = []
        with suppress(DamagedMatch):
            in_team = (
                await self._own_review(analysis.match_id, player_id) if analysis.match_id else None
            )
            review, games = in_team or (analysis.review, await self._coach.games(analysis))
            mistakes = review.mistakes if review else ()
            own = ((m.before(games), m.loss) for m in mistakes if m.color is color)
            found = await asyncio.to_thread(list, own)
        await self._rows.add(analysis.server_id, player_id, analysis.id, color, found)
