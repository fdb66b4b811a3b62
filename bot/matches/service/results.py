"""Brings the leaderboards into line with a result, inside the transaction that stores it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.backgammon.rules import Color, Terms
from bot.matches.model.place import Place
from bot.matches.model.ratings import RatingChange
from bot.matches.model.real_board import RealBoardResult
from bot.matches.model.seats import Seat
from bot.matches.model.standings import Ladder, RatedMatch, Standing, Tally, by_pr, counted, tally
from bot.matches.model.table import Table
from bot.matches.store import chouettes, rating_changes, standings
from bot.matches.store.standings import Key
from bot.runtime.storage.database import Transaction


def _keys(place: Place, terms: Terms, seats: Iterable[Seat]) -> list[Key]:
    return [Key(seat.id, place.server_id, terms.variant.key, Ladder.of(terms)) for seat in seats]


def _table_keys(table: Table) -> list[Key]:
    # A team's match is never rated, so there is one for each colour.
    return _keys(table.place, table.terms, (seat for side in table.seats for seat in side.members))


async def count_result(tx: Transaction, table: Table, now: float) -> Table:
    """Returns the table with its rating changes."""
    if table.chouette and table.conditions.rated:
        await _count_chouette(tx, table, now)
        return table
    if not (table.conditions.rated and table.match.results):
        return table
    changes = await _count(tx, table.id, table.terms, _table_keys(table), tally(table.match), now)
    return replace(table, outcome=table.outcome._replace(rating_changes=changes))


async def _count_chouette(tx: Transaction, table: Table, now: float | None) -> None:
    """Add each person's points to the points table. With no `now`, take them back."""
    for share in await chouettes.shares(tx, table.id):
        key = Key(share.player_id, table.place.server_id, table.terms.variant.key, Ladder.POINTS)
        old = await standings.load(tx, key) or Standing.first(key.ladder)
        new = share.added_to(old, -1 if now is None else 1)
        new = new._replace(last_played=now or await standings.last_played(tx, key))
        await standings.save(tx, key, new if new.wins + new.losses else None)


async def count_real_board(tx: Transaction, result: RealBoardResult, now: float) -> RealBoardResult:
    """Returns the result with its rating changes."""
    if not result.rated:
        return result
    keys = _keys(result.place, result.terms, result.players)
    changes = await _count(tx, result.id, result.terms, keys, Tally([result.winner]), now)
    return result._replace(outcome=result.outcome._replace(rating_changes=changes))


async def _count(
    tx: Transaction, match_id: int, terms: Terms, keys: list[Key], won: Tally, now: float
) -> tuple[RatingChange, ...]:
    old = [await standings.load(tx, key) or Standing.first(key.ladder) for key in keys]
    new = [counted(old[color], won, color)._replace(last_played=now) for color in Color]
    changes: tuple[RatingChange, ...] = ()
    if terms.is_match:
        players, before = (keys[0].player_id, keys[1].player_id), (old[0].rating, old[1].rating)
        rated = RatedMatch(match_id, terms.length, won.winners[0], players, before)
        await rating_changes.save(tx, [rated])
        new = [s._replace(**r._asdict()) for s, r in zip(new, rated.after, strict=True)]
        changes = tuple(RatingChange(old[color].value, new[color].value) for color in Color)
    for key, standing in zip(keys, new, strict=True):
        await standings.save(tx, key, standing)
    return changes


async def revert_result(tx: Transaction, table: Table) -> None:
    """Takes a voided match out of the standings, but for the ratings: see `rerating`."""
    await rank_by_pr(tx, table.id)
    if table.chouette and table.conditions.rated:
        await _count_chouette(tx, table, None)
    elif table.conditions.rated:
        await _revert(tx, _table_keys(table), tally(table.match))


async def revert_real_board(tx: Transaction, result: RealBoardResult) -> None:
    if result.rated:
        await _revert(tx, _keys(result.place, result.terms, result.players), Tally([result.winner]))


async def _revert(tx: Transaction, keys: list[Key], won: Tally) -> None:
    for color, key in zip(Color, keys, strict=True):
        if standing := await standings.load(tx, key):
            standing = counted(standing, won, color, -1)
            standing = standing._replace(last_played=await standings.last_played(tx, key))
            await standings.save(tx, key, standing if standing.wins + standing.losses else None)


async def rank_by_pr(tx: Transaction, match_id: int) -> None:
    """Work out both players' PR afresh, without the matches that hints or take-backs flatter."""
    for key in await standings.pr_keys(tx, match_id):
        await standings.save(tx, key, by_pr(await standings.unhinted_performance(tx, key)))
