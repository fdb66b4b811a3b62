"""Results that people enter: an organiser, or both players of a match on a real board."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.backgammon.rules import Refusal
from bot.features.tournaments.model import progress
from bot.features.tournaments.model.edition import Edition, Stage
from bot.features.tournaments.model.notices import Notice, NoticeKind
from bot.features.tournaments.model.state import Decision, Pairing
from bot.features.tournaments.service.organising import OWN_MATCH
from bot.features.tournaments.service.store import EditionStore
from bot.features.tournaments.store import pairings
from bot.matches.model.access import Actor
from bot.matches.model.real_board import RealBoardResult
from bot.matches.model.seats import people_of
from bot.matches.model.status import Status
from bot.matches.service.moderation import Moderation
from bot.matches.service.real_boards import RealBoards
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message
from bot.runtime.storage.database import Database, Transaction

_NO_PAIRING = Message(
    "I cannot find that match in the tournament. Check the names, or the round and table."
)
_DECIDED = Message("That tournament match already has a result. An organiser can correct it.")
_PLAYED_HERE = Message(
    "That match was played in Discord, so its score cannot change. "
    "Give only the `winner` and the `loser`."
)
_OWN_WIN = Message(
    "You cannot record your own win. Report it with `/result`, and your opponent confirms it."
)


class Ruling(NamedTuple):
    """A result as an organiser gives it. The round and the table count from 1."""

    winner_id: int | None = None
    loser_id: int | None = None
    round: int | None = None
    table: int | None = None
    score: tuple[int, int] | None = None
    """With a table and no winner, it is in the order of the pairing."""


class Scorekeeping:
    def __init__(
        self,
        database: Database,
        store: EditionStore,
        matches: MatchStore,
        real_boards: RealBoards,
        moderation: Moderation,
        players: PlayerLocks,
    ) -> None:
        self._database = database
        self._store = store
        self._matches = matches
        self._real_boards = real_boards
        self._moderation = moderation
        self._players = players

    async def rule(
        self, edition_id: int, ruling: Ruling, by: Actor, event_id: int
    ) -> RealBoardResult | None:
        """Set or correct a result. With a score, return it as a match on a real board."""
        async with self._store.locked(edition_id) as old:
            by.require_organiser(old.creator_id)
            pairing, winner = _ruled_on(old, ruling)
            loser = pairing.opponent(winner)
            assert loser is not None
            _check_impartial(old, pairing, winner, loser, by)
            result = None
            if ruling.score:
                won, lost = old.entrants[winner], old.entrants[loser]
                if won.is_erased or lost.is_erased:
                    raise Refusal(_NO_PAIRING)
                score, variant = (
                    (max(ruling.score), min(ruling.score)),
                    old.setup.conditions.terms.variant,
                )
                result = as_played(old, RealBoardResult(old.place, (won, lost), score, variant))
            is_routine = result and old.setup.real_boards and pairing.result is None
            notice = Notice(NoticeKind.AWARDED, None, pairing.round, winner, loser, by.player.id)
            news = [] if is_routine else [notice]
            result = await self._enter(old, pairing, winner, result, by.player.id, event_id, news)
        if result and (fixture := old.fixture_of(pairing)) and fixture.match_id:
            return await self._real_boards.as_corrected(result, fixture.match_id)
        return result

    async def agree(
        self,
        fixture_id: int,
        result: RealBoardResult,
        by_id: int,
        event_id: int,
        also: Callable[[Transaction], Awaitable[object]] | None,
    ) -> RealBoardResult:
        """Take a result that both players stand by. `also` is stored in the same transaction.

        It replaces a walkover, since the wait for Ready may have run out while they played.
        """
        if (edition_id := await pairings.edition_of(self._database, fixture_id)) is None:
            raise Refusal(_NO_PAIRING)
        async with self._store.locked(edition_id) as old:
            fixture = old.fixtures.get(fixture_id)
            winner = old.seed_of(result.players[result.winner].id)
            if fixture is None or winner is None:
                raise Refusal(_NO_PAIRING)
            pairing = old.pairing(fixture)
            if pairing.result and not pairing.result.decision.is_walkover:
                is_scoreless = pairing.result.decision is Decision.AWARDED
                if not (is_scoreless and pairing.winner == winner):
                    raise Refusal(_DECIDED)
            recorded = await self._enter(old, pairing, winner, result, by_id, event_id, (), also)
            assert recorded is not None
            return recorded

    async def _enter(
        self,
        old: Edition,
        pairing: Pairing,
        winner: int,
        result: RealBoardResult | None,
        by_id: int,
        event_id: int,
        news: Sequence[Notice],
        also: Callable[[Transaction], Awaitable[object]] | None = None,
    ) -> RealBoardResult | None:
        if old.stage is Stage.CANCELLED:
            raise Refusal(Message("That tournament is over."))
        length, first_won = old.setup.conditions.terms.length, winner == pairing.first
        score = result and progress.counted_score(length, min(result.score), first_won=first_won)
        new = replace(old, tournament=progress.award(old.tournament, pairing, winner, score))
        fixture = old.fixture_of(pairing)
        earlier = None
        if fixture and fixture.match_id:
            earlier = await self._make_way(fixture.match_id, by_id, has_score=bool(result))
        seated = (old.entrants[seed].id for seed in pairing.players)
        async with self._players.seating(seated), self._database.transaction() as tx:
            if also:
                await also(tx)
            if earlier:
                await self._real_boards.write_void(tx, earlier, by_id, event_id)
            if result:
                result = await self._real_boards.record(tx, result, event_id)
                new = new.with_fixtures(fixture._replace(match_id=result.id)) if fixture else new
            await self._store.write(tx, old, new, news)
        return result

    async def _make_way(
        self, match_id: int, by_id: int, *, has_score: bool
    ) -> RealBoardResult | None:
        """See that a pairing is rated once. Return its result from a real board, to be voided."""
        status = (await self._matches.header(match_id)).status
        if status.is_open:
            # First, so that a crash before the result is stored leaves a replay, not a stray match.
            await self._moderation.call_off(match_id, by_id)
        if status is not Status.FINISHED:
            return None
        earlier = await self._real_boards.find(match_id)
        if earlier is None and has_score:
            raise Refusal(_PLAYED_HERE)
        return earlier


def as_played(edition: Edition, result: RealBoardResult) -> RealBoardResult:
    """Return a result under the tournament's terms. Points won past its length do not count."""
    terms, (one, other) = edition.setup.conditions.terms, result.score
    if min(one, other) < terms.length:
        one, other = min(one, terms.length), min(other, terms.length)
    rated = edition.setup.conditions.rated
    return result._replace(score=(one, other), variant=terms.variant, rated=rated)


def _ruled_on(edition: Edition, ruling: Ruling) -> tuple[Pairing, int]:
    """Return the pairing that is meant, and its winner. Of two meetings it is the later."""
    named = {edition.seed_of(each) for each in ruling[:2] if each is not None}
    by_name = None not in ruling[:2] and ruling.winner_id != ruling.loser_id
    if not (by_name or (ruling.round and ruling.table and (ruling.score or ruling.winner_id))):
        raise Refusal(
            Message("Give the `winner` and the `loser`, or else the `round`, `table` and `score`.")
        )
    found = [
        pairing
        for pairing in edition.tournament.pairings
        if pairing.second is not None
        and named <= set(pairing.players)
        and ruling.round in (None, pairing.round + 1)
        and ruling.table in (None, edition.table_number(pairing))
    ]
    if not found:
        raise Refusal(_NO_PAIRING)
    pairing = found[-1]
    for seed, other in (pairing.players, pairing.players[::-1]):
        if (
            edition.entrants[seed].id == ruling.winner_id
            or edition.entrants[other].id == ruling.loser_id
        ):
            return pairing, seed
    assert ruling.score is not None
    return pairing, pairing.players[ruling.score[1] > ruling.score[0]]


def _check_impartial(
    edition: Edition, pairing: Pairing, winner: int, loser: int, by: Actor
) -> None:
    """Refuse what would favour the organiser. An opponent without Discord could never confirm."""
    if by.player.id == edition.entrants[winner].id and people_of(edition.entrants[loser]):
        raise Refusal(_OWN_WIN)
    # Calling off a match in play, or changing the score of a loss, would spare their rating.
    is_in_play = pairing.begun and pairing.result is None
    if by.player.id == edition.entrants[loser].id and (is_in_play or pairing.winner == winner):
        raise Refusal(OWN_MATCH)
