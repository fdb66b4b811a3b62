"""Hints and reviews, and the rule that the engine helps nobody against another person."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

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
from bot.backgammon.rules import Color, GameLog, Match, Position, Refusal, Roll, replay
from bot.features.coach.model.analysis import NOBODY, Analysis
from bot.features.coach.model.secrets import KeptSecret
from bot.features.coach.service.unpacking import File, unpack
from bot.features.coach.service.uploads import Uploads
from bot.features.coach.store import contests
from bot.features.coach.store.claims import Claims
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

NO_ANALYSIS = Message("I no longer have that analysis. Use `/analyze` to make it again.")
MOST_TURNS_AT_ONCE = 10_000
_TOO_MANY_TURNS = Message(
    "Those files hold over {most:,} turns together. Send them in smaller parts.",
    most=MOST_TURNS_AT_ONCE,
)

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


class Skipped(NamedTuple):
    """An uploaded file that cannot be analysed."""

    name: str
    why: Refusal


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
        self._claims = Claims(database)
        self._engine = engine
        self._uploads = Uploads()

    async def table_to_hint(self, request: Request) -> Table:
        table = await self._store.table(request.match_id)
        if table.chouette:
            raise Refusal(Message("This game is played without hints."))
        color = seat_of(table, request)
        if table.conditions.rated:
            raise Refusal(Message("There are no hints in a game that counts for a leaderboard."))
        if not table.conditions.hints:
            raise Refusal(Message("This game is played without hints."))
        on_turn(table, color)
        return table

    async def hint_at(self, table: Table, user_id: int) -> Hint:
        """Return the hint for a table's turn."""
        await self.check_may_advise(table, table.match, user_id)
        return await self._engine.hint(table.match, user_id)

    async def check_may_advise(self, table: Table, match: Match, user_id: int) -> None:
        """Guard a position of a game with hints. Only a pasted one can copy a live board."""
        if table.start.game.position != table.terms.variant.start:
            await self.check_may_show(table.place.server_id, match, user_id)

    async def hint(
        self, server_id: int, match: Match, user_id: int, *, public: bool = False
    ) -> Hint:
        await self._check_not_live(server_id, match, user_id)
        await self._keep_secret(server_id, match, None if public else user_id)
        return await self._engine.hint(match, user_id)

    async def prepare_hint(self, analysis: Analysis, mistake: Mistake) -> None:
        """Start on the hint for a mistake whose page will probably be asked for next."""
        self._engine.prepare_hint(await self.before(analysis, mistake))

    async def before(self, analysis: Analysis, mistake: Mistake) -> Match:
        """Return the position in which a mistake was made."""
        start, actions = await self.game(analysis, mistake.game)
        return replay(start, actions[: mistake.index])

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
        await self._check_not_live(server_id, match, user_id)
        await self._keep_secret(server_id, match, user_id)

    async def ask_about_match(self, table: Table, place: Place, user_id: int) -> Analysis:
        if table.is_open:
            raise Refusal(Message("A match can be analysed once it is over."))
        require_available(table.terms.variant)
        return await self._reviews.find_or_add(place.server_id, place.channel_id, user_id, table.id)

    async def ask_about_files(
        self, attachments: Sequence[File], place: Place, user_id: int, batch_id: int, private: bool
    ) -> tuple[list[Analysis], list[Skipped]]:
        """Return an analysis for each match file that can be read, and the files that cannot.

        If there is only one file, its trouble is raised.
        """
        files, server_id = await asyncio.to_thread(unpack, attachments), place.server_id
        readable: list[bytes] = []
        skipped, turns = [], 0
        for name, data in files:
            if data in readable:
                continue
            try:
                transcript = await self._read(data, server_id)
                require_available(transcript.terms.variant)
            except Refusal as refusal:
                if len(files) == 1:
                    raise
                skipped.append(Skipped(name, refusal))
                continue
            readable.append(data)
            turns += sum(isinstance(a, Roll) for game in transcript.games for a in game.actions)
            if len(readable) > 1 and turns > MOST_TURNS_AT_ONCE:
                raise Refusal(_TOO_MANY_TURNS)
        shown_in, batch = user_id if private else place.channel_id, batch_id * (len(readable) > 1)
        found = [
            await self._reviews.find_or_add(server_id, shown_in, user_id, data, batch)
            for data in readable
        ]
        return [analysis.to_show() for analysis in found], skipped

    async def own_side(self, analysis: Analysis, subject: Subject, player_id: int) -> Color | None:
        """Return the side that a person played, or has claimed in an upload."""
        if analysis.file is None:
            return subject.players.get(player_id)
        claim = await self._claims.on_file(analysis.id, player_id)
        return claim.color if claim else None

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
            hidden = None
            if analysis.file:
                hidden = await self._live_for(analysis.server_id, analysis.asked_by)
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

    async def review_id_of(self, match_id: int) -> int | None:
        return await self._reviews.id_of_match(match_id)

    async def analysis(self, review_id: int) -> Analysis | None:
        return await self._reviews.get(review_id)

    async def analysis_to_read(self, actor: Actor, review_id: int) -> Analysis:
        """Return a match's analysis to those who may see the match.

        An upload's is for its channel, and anywhere on the server for a player who has claimed it.
        """
        analysis = await self._reviews.get(review_id)
        if analysis is None:
            raise Refusal(NO_ANALYSIS)
        if analysis.match_id is not None:
            await self._reading.header(actor, Audience.ACTOR, analysis.match_id)
        elif analysis.server_id != actor.place.server_id or not (
            analysis.channel_id in (actor.place.channel_id, actor.player.id)
            or await self._claims.on_file(analysis.id, actor.player.id)
        ):
            raise NoSuchMatch
        return analysis

    async def batch(self, batch_id: int) -> list[Analysis]:
        """Return what is still kept of the files that came in one request."""
        found = [await self._reviews.get(each) for each in await self._reviews.in_batch(batch_id)]
        return [analysis for analysis in found if analysis]

    async def batch_to_read(self, actor: Actor, batch_id: int) -> list[Analysis]:
        if not (review_ids := await self._reviews.in_batch(batch_id)):
            raise Refusal(NO_ANALYSIS)
        return [await self.analysis_to_read(actor, review_id) for review_id in review_ids]

    async def _transcript(self, analysis: Analysis) -> Transcript:
        assert analysis.file is not None
        return await self._read(analysis.file, analysis.server_id)

    async def _read(self, file: bytes, server_id: int) -> Transcript:
        config = await self._settings.config(server_id)
        return await self._uploads.transcript(file, config.language)

    async def _check_not_live(self, server_id: int, match: Match, user_id: int | None) -> None:
        if (await self._live_for(server_id, user_id))(match.game.position):
            raise KeptSecret(
                Message(
                    "Two people are playing that position now, so I cannot help with it. "
                    "Ask again when their game has moved on."
                )
            )

    async def _live_for(self, server_id: int, user_id: int | None) -> Callable[[Position], bool]:
        """Return a test for boards in play without hints, common openings aside.

        It covers the server's games, and the asker's own on any server.
        """
        live = await self._reviews.boards_in_play(server_id)
        if user_id:
            live |= await contests.boards_of(self._database, user_id)
        return lambda position: board_key(position) in live and not is_common_opening(position)
