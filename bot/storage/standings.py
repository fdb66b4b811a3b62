"""What a result does to the ratings and the points table, inside the transaction that ends it."""

from enum import StrEnum

from bot.ratings import Rating, after_match
from bot.rules import Color
from bot.storage.database import Transaction
from bot.storage.table import RatingChange, Table


class Ladder(StrEnum):
    RATING = "rating"
    POINTS = "points"
    PR = "pr"
    """From the reviews. Its value is negated, so that higher is better on every ladder."""


DECISIONS_FOR_A_RANK = 200

_ONE_PLAYER = "player_id = ? AND server_id = ? AND variant = ? AND ladder = ?"


def _key(table: Table, player_id: int) -> tuple[int, int, str, Ladder]:
    terms = table.offer.terms
    ladder = Ladder.RATING if terms.is_match else Ladder.POINTS
    return player_id, table.place.server_id, terms.variant.key, ladder


def _record(table: Table, color: Color) -> tuple[int, int]:
    """Wins and losses: of the match, or outside one of its games."""
    match = table.match
    winners = [match.winner] if match.terms.is_match else [g.winner for g in match.results]
    return winners.count(color), winners.count(color.opponent)


def _lead(table: Table, color: Color) -> int:
    return table.match.score[color] - table.match.score[color.opponent]


def _rated(black: Rating, white: Rating, winner: int | None, length: int) -> tuple[Rating, ...]:
    if winner == Color.BLACK:
        return after_match(black, white, length)
    return after_match(white, black, length)[::-1]


async def _standing(tx: Transaction, table: Table, color: Color) -> Rating:
    rows = await tx.execute_fetchall(
        f"SELECT value, experience FROM standings WHERE {_ONE_PLAYER}",
        _key(table, table.player(color).id),
    )
    start = Rating() if table.offer.terms.is_match else Rating(0)
    return next((Rating(*row) for row in rows), start)


async def count(tx: Transaction, table: Table, now: float) -> tuple[RatingChange, ...]:
    match = table.match
    if not match.results:
        return ()
    old = [await _standing(tx, table, color) for color in Color]
    changes: tuple[RatingChange, ...] = ()
    if match.terms.is_match:
        new = _rated(old[0], old[1], match.winner, match.terms.length)
        changes = tuple(RatingChange(old[color].value, new[color].value) for color in Color)
        await tx.executemany(
            "INSERT INTO rating_changes VALUES (NULL, ?, ?, ?, ?, ?)",
            [(table.id, color, old[color].experience, *changes[color]) for color in Color],
        )
    else:
        new = tuple(Rating(old[color].value + _lead(table, color)) for color in Color)
    await tx.executemany(
        """INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
           value = excluded.value, experience = excluded.experience, wins = wins + excluded.wins,
           losses = losses + excluded.losses, last_played = excluded.last_played""",
        [(*_key(table, table.player(c).id), *new[c], *_record(table, c), now) for c in Color],
    )
    return changes


async def rank_by_pr(tx: Transaction, match_id: int) -> None:
    """Works out both players' PR afresh. Matches with hints are left out, as they flatter it."""
    for player in await tx.execute_fetchall(
        "SELECT player_id, server_id, variant FROM seats WHERE id = ? AND player_id > 0",
        (match_id,),
    ):
        await tx.execute(f"DELETE FROM standings WHERE {_ONE_PLAYER}", (*player, Ladder.PR))
        await tx.execute(
            f"""INSERT INTO standings
                SELECT player_id, server_id, variant, '{Ladder.PR}',
                       -500 * sum(loss) / sum(decisions), sum(decisions),
                       sum(winner IS s.color), sum(winner IS 1 - s.color), max(closed_at)
                FROM seats s CROSS JOIN performances p ON p.match_id = s.id AND p.color = s.color
                WHERE player_id = ? AND server_id = ? AND variant = ?
                  AND status = 'finished' AND NOT hints
                GROUP BY player_id HAVING sum(decisions) >= {DECISIONS_FOR_A_RANK}""",
            tuple(player),
        )


async def discount(tx: Transaction, table: Table) -> None:
    """Leaves the standings as they would be had a finished match never been played."""
    terms = table.offer.terms
    if terms.is_match:
        await _rate_again(tx, table)
    for color in Color:
        key = _key(table, table.player(color).id)
        await tx.execute(
            f"""UPDATE standings SET value = value - ?, wins = wins - ?, losses = losses - ?,
                last_played = coalesce((
                    SELECT max(closed_at) FROM seats
                    WHERE player_id = ? AND server_id = ? AND variant = ?
                      AND (format = 'match') = (? = 'rating') AND rated AND status = 'finished'
                ), 0) WHERE {_ONE_PLAYER}""",
            (0 if terms.is_match else _lead(table, color), *_record(table, color), *key, *key),
        )
        await tx.execute(f"DELETE FROM standings WHERE {_ONE_PLAYER} AND wins + losses = 0", key)


async def _rate_again(tx: Transaction, table: Table) -> None:
    """Every later match is rated afresh, since a changed rating spreads to later opponents."""
    since = await tx.execute_fetchall(
        """SELECT m.id, m.length, m.winner, m.black_id, m.white_id,
                  b.old, b.experience, w.old, w.experience
           FROM rating_changes b
           CROSS JOIN matches m ON m.id = b.match_id
           JOIN rating_changes w ON w.match_id = m.id AND w.color = 1
           WHERE b.id >= (SELECT min(id) FROM rating_changes WHERE match_id = ?) AND b.color = 0
             AND m.server_id = ? AND m.variant = ? ORDER BY b.id""",
        (table.id, table.place.server_id, table.offer.terms.variant.key),
    )
    ratings: dict[int, Rating] = {}
    rewritten = []
    for match_id, length, winner, black, white, *stored in since:
        old = (
            ratings.setdefault(black, Rating(*stored[:2])),
            ratings.setdefault(white, Rating(*stored[2:])),
        )
        if match_id != table.id:
            ratings[black], ratings[white] = new = _rated(*old, winner, length)
            rewritten += [(*old[color], new[color].value, match_id, color) for color in Color]
    await tx.execute("DELETE FROM rating_changes WHERE match_id = ?", (table.id,))
    await tx.executemany(
        "UPDATE rating_changes SET old = ?, experience = ?, new = ? "
        "WHERE match_id = ? AND color = ?",
        rewritten,
    )
    await tx.executemany(
        f"UPDATE standings SET value = ?, experience = ? WHERE {_ONE_PLAYER}",
        [(*rating, *_key(table, player_id)) for player_id, rating in ratings.items()],
    )
