"""Hints and reviews, and the rule that the engine helps nobody against another person."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.engine import Engine, Hint, Review, require_available
from bot.rules import VARIANTS, GameLog, Match, Position, Refusal
from bot.service.play import on_turn
from bot.service.tables import Request, Tables, seat_of
from bot.service.uploads import Uploads
from bot.storage.matches import Matches, board_key
from bot.storage.reviews import Analysis, Reviews
from bot.storage.table import Place, Table

_OPENINGS = {board_key(variant.start) for variant in VARIANTS.values()}


class Subject(NamedTuple):
    """What a review is about."""

    names: tuple[str, str]
    games: tuple[GameLog, ...]


class Coach:
    def __init__(self, tables: Tables, matches: Matches, reviews: Reviews, engine: Engine) -> None:
        self._tables = tables
        self._matches = matches
        self._reviews = reviews
        self._engine = engine
        self._uploads = Uploads()

    async def match_to_hint(self, request: Request) -> Match:
        table = await self._tables.get(request.match_id)
        color = seat_of(table, request)
        if table.offer.rated:
            raise Refusal(
                "There are no hints in a game that counts for a leaderboard. "
                "Use `/analyze` when it is over."
            )
        if not table.offer.hints:
            raise Refusal("The terms of this game do not allow hints.")
        on_turn(table, color)
        return table.match

    async def hint(self, server_id: int, match: Match, user_id: int) -> Hint:
        await self.keep_off_live_boards(server_id, [match.game.position])
        return await self._engine.hint(match, user_id)

    async def is_live(self, server_id: int, positions: Iterable[Position]) -> bool:
        played = {position for position in positions if board_key(position) not in _OPENINGS}
        return await self._matches.any_live(server_id, played)

    async def keep_off_live_boards(self, server_id: int, positions: Iterable[Position]) -> None:
        if await self.is_live(server_id, positions):
            raise Refusal(
                "That board is in play between two people on this server, so the engine keeps "
                "quiet. Ask again when their game has moved on."
            )

    async def ask_about_match(self, table: Table, place: Place, user_id: int) -> Analysis:
        if table.is_open:
            raise Refusal("A match can be analysed once it is over.")
        if not table.version:
            raise Refusal("That match never began.")
        require_available(table.offer.terms.variant)
        return await self._reviews.find_or_add(place.server_id, place.channel_id, user_id, table.id)

    async def ask_about_file(self, file: bytes, place: Place, user_id: int) -> Analysis:
        transcript, boards = await self._uploads.read(file)
        require_available(transcript.terms.variant)
        await self.keep_off_live_boards(place.server_id, boards)
        return await self._reviews.find_or_add(place.server_id, place.channel_id, user_id, file)

    async def subject(self, analysis: Analysis) -> Subject:
        if analysis.match_id is not None:
            table = await self._tables.get(analysis.match_id)
            return Subject(table.names, tuple(await self._tables.games(table)))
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
        await self._reviews.finish(analysis, review)
        return review
