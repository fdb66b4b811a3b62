"""Hints and reviews, and the rule that the engine helps nobody against another person."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.domain.analysis import Analysis
from bot.domain.place import Place
from bot.domain.table import Table
from bot.engine import Engine, Hint, Review, require_available
from bot.i18n import Message
from bot.rules import VARIANTS, GameLog, Match, Position, Refusal
from bot.service.matches.requests import Request, on_turn, seat_of
from bot.service.matches.results import rank_by_pr
from bot.service.matches.store import MatchStore
from bot.service.uploads import Uploads
from bot.storage.database import Database
from bot.storage.match_columns import board_key
from bot.storage.reviews import Reviews

_OPENINGS = {board_key(variant.start) for variant in VARIANTS.values()}


class Subject(NamedTuple):
    """What a review is about."""

    names: tuple[str, str]
    games: tuple[GameLog, ...]


class Coach:
    def __init__(self, database: Database, store: MatchStore, engine: Engine) -> None:
        self._database = database
        self._store = store
        self._reviews = Reviews(database)
        self._engine = engine
        self._uploads = Uploads()

    async def match_to_hint(self, request: Request) -> Match:
        table = await self._store.table(request.match_id)
        color = seat_of(table, request)
        if table.conditions.rated:
            raise Refusal(Message("There are no hints in a game that counts for a leaderboard."))
        if not table.conditions.hints:
            raise Refusal(Message("The terms of this game do not allow hints."))
        on_turn(table, color)
        return table.match

    async def hint(self, server_id: int, match: Match, user_id: int) -> Hint:
        await self.keep_off_live_boards(server_id, [match.game.position])
        return await self._engine.hint(match, user_id)

    async def is_live(self, server_id: int, positions: Iterable[Position]) -> bool:
        played = {position for position in positions if board_key(position) not in _OPENINGS}
        return await self._store.rows.any_live(server_id, played)

    async def keep_off_live_boards(self, server_id: int, positions: Iterable[Position]) -> None:
        if await self.is_live(server_id, positions):
            raise Refusal(
                Message(
                    "That board is in play between two people on this server, so the engine keeps "
                    "quiet. Ask again when their game has moved on."
                )
            )

    async def ask_about_match(self, table: Table, place: Place, user_id: int) -> Analysis:
        if table.is_open:
            raise Refusal(Message("A match can be analysed once it is over."))
        require_available(table.terms.variant)
        return await self._reviews.find_or_add(place.server_id, place.channel_id, user_id, table.id)

    async def ask_about_file(self, file: bytes, place: Place, user_id: int) -> Analysis:
        transcript, boards = await self._uploads.read(file)
        require_available(transcript.terms.variant)
        await self.keep_off_live_boards(place.server_id, boards)
        return await self._reviews.find_or_add(place.server_id, place.channel_id, user_id, file)

    async def subject(self, analysis: Analysis) -> Subject:
        if analysis.match_id is not None:
            table = await self._store.table(analysis.match_id)
            return Subject(table.names, tuple(await self._store.games(table)))
        assert analysis.file is not None
        transcript, _ = await self._uploads.read(analysis.file)
        return Subject(transcript.names, transcript.games)

    async def review(
        self, analysis: Analysis, progress: Callable[[int, int], None] | None = None
    ) -> Review:
        """Computes and stores it, unless that is done. Only a shutdown leaves it unfinished."""
        if analysis.review:
            return analysis.review
        try:
            games = (await self.subject(analysis)).games
            review = await self._engine.review(games, analysis.asked_by, progress)
        except Exception:
            await self._reviews.give_up(analysis.id)
            raise
        await self.keep(analysis, review)
        return review

    async def keep(self, analysis: Analysis, review: Review) -> None:
        async with self._database.transaction() as tx:
            await self._reviews.finish(tx, analysis, review)
            if analysis.match_id is not None:
                await rank_by_pr(tx, analysis.match_id)

    async def analysis(self, review_id: int) -> Analysis | None:
        return await self._reviews.get(review_id)

    async def unfinished(self) -> list[Analysis]:
        return await self._reviews.unfinished()

    async def shown_at(self, review_id: int, channel_id: int, message_id: int) -> None:
        await self._reviews.shown_at(review_id, channel_id, message_id)
