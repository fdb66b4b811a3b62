"""Hints and reviews, and the rule that the engine helps nobody against another person."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.backgammon.engine import (
    Choice,
    Engine,
    Hint,
    Mistake,
    Progress,
    Review,
    Verdict,
    require_available,
)
from bot.backgammon.notation.files import Transcript
from bot.backgammon.openings import is_common_opening
from bot.backgammon.rules import Color, GameLog, Match, Position, Refusal, replay
from bot.features.coach.model.analysis import NOBODY, Analysis
from bot.features.coach.model.secrets import KeptSecret
from bot.features.coach.service.uploads import Uploads
from bot.features.coach.store.reviews import Reviews
from bot.matches.model.access import Actor, Audience
from bot.matches.model.place import Place
from bot.matches.model.seats import name_of
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.service.preferences import StoredSettings
from bot.matches.service.reading import Reading
from bot.matches.service.requests import NoSuchMatch, Request, on_turn, seat_of
from bot.matches.service.results import rank_by_pr
from bot.matches.service.store import MatchStore
from bot.matches.store import game_logs
from bot.matches.store.match_columns import board_key
from bot.narration.words import names_of
from bot.runtime.i18n import Message
from bot.runtime.storage.database import Database

NO_ANALYSIS = Message("I no longer have that analysis. `/analyze` makes it afresh.")

KeepSecret = Callable[[int, Match, int | None], Awaitable[object]]
"""Refuses to let a position be explained. It gets the arguments of `check_may_show`."""


@dataclass(frozen=True, slots=True)
class Subject:
    """What a review is about."""

    names: tuple[str, str]
    numbers: tuple[int, ...]
    """Of each game, since a file may skip some."""
    players: Mapping[int, Color] = field(default_factory=dict)
    """Each player's colour, for a match played here."""
    left_out: tuple[Message, ...] = ()
    voided: bool = False


class Coach:
    def __init__(
        self,
        database: Database,
        store: MatchStore,
        reading: Reading,
        engine: Engine,
        settings: StoredSettings,
        keep_secret: KeepSecret,
    ) -> None:
        self._settings = settings
        self._keep_secret = keep_secret
        self._database = database
        self._store = store
        self._reading = reading
        self._reviews = Reviews(database)
        self._engine = engine
        self._uploads = Uploads()

    async def table_to_hint(self, request: Request) -> Table:
        table = await self._store.table(request.match_id)
        color = seat_of(table, request)
        if table.conditions.rated:
            raise Refusal(Message("There are no hints in a game that counts for a leaderboard."))
        if not table.conditions.hints:
            raise Refusal(Message("The terms of this game do not allow hints."))
        on_turn(table, color)
        return table

    async def hint_at(self, table: Table, user_id: int) -> Hint:
        """Return the hint for a table's turn.

        Only a game from a pasted position is guarded, since it can copy a live board.
        """
        if table.start.game.position == table.terms.variant.start:
            return await self._engine.hint(table.match, user_id)
        return await self.hint(table.place.server_id, table.match, user_id)

    async def hint(
        self, server_id: int, match: Match, user_id: int, *, public: bool = False
    ) -> Hint:
        await self.check_may_show(server_id, match, None if public else user_id)
        return await self._engine.hint(match, user_id)

    def prepare_hint(self, match: Match) -> None:
        """Start on a hint that will probably be asked for next."""
        self._engine.prepare_hint(match)

    async def mistakes_to_show(
        self, server_id: int, log: GameLog, mistakes: Iterable[Mistake]
    ) -> list[tuple[Match, Mistake]]:
        """Return those of a game's mistakes that anyone may be told of, each with its position."""
        shown = []
        for mistake in sorted(mistakes, key=lambda each: each.index):
            before = replay(log.start, log.actions[: mistake.index])
            with suppress(KeptSecret):
                await self.check_may_show(server_id, before, None)
                shown.append((before, mistake))
        return shown

    async def roll_out(
        self, server_id: int, match: Match, user_id: int, made: Choice, progress: Progress
    ) -> Hint:
        await self.check_may_show(server_id, match, user_id)
        return await self._engine.roll_out(match, user_id, made, progress)

    async def check_may_show(self, server_id: int, match: Match, user_id: int | None) -> None:
        """Raise `KeptSecret` unless this person, or with None everyone, may have a hint."""
        if (await self._live_on(server_id))(match.game.position):
            raise KeptSecret(
                Message(
                    "That board is in play between two people on this server, so the engine keeps "
                    "quiet. Ask again when their game has moved on."
                )
            )
        await self._keep_secret(server_id, match, user_id)

    async def ask_about_match(self, table: Table, place: Place, user_id: int) -> Analysis:
        if table.is_open:
            raise Refusal(Message("A match can be analysed once it is over."))
        require_available(table.terms.variant)
        return await self._reviews.find_or_add(place.server_id, place.channel_id, user_id, table.id)

    async def ask_about_file(self, file: bytes, place: Place, user_id: int) -> Analysis:
        transcript = await self._read(file, place.server_id)
        require_available(transcript.terms.variant)
        analysis = await self._reviews.find_or_add(place.server_id, place.channel_id, user_id, file)
        # The board that was left out last time may no longer be in play.
        partial = analysis.review and analysis.review.withheld
        return analysis._replace(review=None) if partial else analysis

    async def subject(self, analysis: Analysis) -> Subject:
        if analysis.match_id is None:
            file = await self._transcript(analysis)
            return Subject(file.names, file.numbers, left_out=file.left_out)
        table = await self._store.table(analysis.match_id)
        numbers = tuple(range(1, await game_logs.count(self._database, table) + 1))
        if table.chouette:  # people change sides, so neither side is anyone's own
            return Subject(names_of(table), numbers, voided=table.status is Status.VOID)
        black, white = map(name_of, table.seats)
        players = {each.id: color for color in Color for each in table.seats[color].members}
        return Subject((black, white), numbers, players, voided=table.status is Status.VOID)

    async def games(self, analysis: Analysis) -> Sequence[GameLog]:
        if analysis.match_id is None:
            return (await self._transcript(analysis)).games
        return await self._store.games(await self._store.table(analysis.match_id))

    async def game(self, analysis: Analysis, index: int) -> GameLog:
        """Return one game, without reading the match's others."""
        if analysis.match_id is None:
            return (await self._transcript(analysis)).games[index]
        table = await self._store.table(analysis.match_id)
        return (await game_logs.nearest(self._database, table, index))[0]

    async def review(self, analysis: Analysis, progress: Progress | None = None) -> Review:
        """Return the review, computing and storing it first if need be."""
        if analysis.review:
            return analysis.review
        try:
            games = await self.games(analysis)
            hidden = await self._live_on(analysis.server_id) if analysis.file else None
            review = await self._engine.review(games, analysis.asked_by, progress, hidden=hidden)
        except Exception:
            await self._reviews.give_up(analysis.id)
            raise
        await self.keep(analysis, review)
        return review

    async def review_unasked(self, table: Table, judged: Mapping[int, Verdict]) -> None:
        if await self.review_of(table.id) is None:
            games = await self._store.games(table)
            review = await self._engine.review(games, None, judged=judged)
            await self.keep(await self.ask_about_match(table, table.place, NOBODY), review)

    async def keep(self, analysis: Analysis, review: Review) -> None:
        async with self._database.transaction() as tx:
            await self._reviews.finish(tx, analysis, review)
            if analysis.match_id is not None:
                await rank_by_pr(tx, analysis.match_id)

    async def review_of(self, match_id: int) -> Review | None:
        return await self._reviews.of_match(match_id)

    async def analysis(self, review_id: int) -> Analysis | None:
        return await self._reviews.get(review_id)

    async def analysis_to_read(self, actor: Actor, review_id: int) -> Analysis:
        """Return a match's analysis to those who may see the match, and a file's in its channel."""
        analysis = await self._reviews.get(review_id)
        if analysis is None:
            raise Refusal(NO_ANALYSIS)
        if analysis.match_id is not None:
            await self._reading.header(actor, Audience.ACTOR, analysis.match_id)
        elif analysis.channel_id != actor.place.channel_id:
            raise NoSuchMatch
        return analysis

    async def _transcript(self, analysis: Analysis) -> Transcript:
        assert analysis.file is not None
        return await self._read(analysis.file, analysis.server_id)

    async def _read(self, file: bytes, server_id: int) -> Transcript:
        config = await self._settings.config(server_id)
        return await self._uploads.transcript(file, config.language)

    async def _live_on(self, server_id: int) -> Callable[[Position], bool]:
        """Return a test for boards in play there without hints, common openings aside."""
        live = await self._reviews.boards_in_play(server_id)
        return lambda position: board_key(position) in live and not is_common_opening(position)
