"""Brings the leaderboards into line with a result, inside the transaction that stores it."""

from dataclasses import replace

from bot.backgammon.rules import Color
from bot.matches.model.ratings import RatingChange
from bot.matches.model.standings import Ladder, RatedMatch, Standing, by_pr, counted
from bot.matches.model.table import Table
from bot.matches.store import rating_changes, standings
from bot.matches.store.standings import Key
from bot.runtime.storage.database import Transaction


def _key(table: Table, player_id: int) -> Key:
    return Key(player_id, table.place.server_id, table.terms.variant.key, Ladder.of(table.terms))


async def count_result(tx: Transaction, table: Table, now: float) -> Table:
    """Returns the table with its rating changes."""
    match = table.match
    if not (table.conditions.rated and match.results):
        return table
    keys = [_key(table, seat.id) for side in table.seats for seat in side.members]
    old = [await standings.load(tx, key) or Standing.first(key.ladder) for key in keys]
    new = [counted(old[color], match, color)._replace(last_played=now) for color in Color]
    if match.terms.is_match:
        assert match.winner is not None
        players, before = (keys[0].player_id, keys[1].player_id), (old[0].rating, old[1].rating)
        rated = RatedMatch(table.id, match.terms.length, match.winner, players, before)
        await rating_changes.save(tx, [rated])
        new = [s._replace(**r._asdict()) for s, r in zip(new, rated.after, strict=True)]
        changes = tuple(RatingChange(old[color].value, new[color].value) for color in Color)
        table = replace(table, outcome=table.outcome._replace(rating_changes=changes))
    for key, standing in zip(keys, new, strict=True):
        await standings.save(tx, key, standing)
    return table


async def revert_result(tx: Transaction, table: Table) -> None:
    """Takes a voided match out of the standings, but for the ratings: see `rerating`."""
    await rank_by_pr(tx, table.id)
    if not table.conditions.rated:
        return
    for color in Color:
        (player,) = table.seats[color].members  # a team's match is never rated
        key = _key(table, player.id)
        if standing := await standings.load(tx, key):
            standing = counted(standing, table.match, color, -1)
            standing = standing._replace(last_played=await standings.last_played(tx, key))
            await standings.save(tx, key, standing if standing.wins + standing.losses else None)


async def rank_by_pr(tx: Transaction, match_id: int) -> None:
    """Works out both players' PR afresh. Matches with hints are left out, as they flatter it."""
    for key in await standings.pr_keys(tx, match_id):
        await standings.save(tx, key, by_pr(await standings.unhinted_performance(tx, key)))
