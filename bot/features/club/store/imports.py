"""Imported files, and the steps by which their results enter the record and leave it."""

import json
from collections.abc import Sequence

from bot.backgammon.rules import VARIANTS
from bot.features.club.model.imports import Draft, Import, Played
from bot.matches.model.place import Place
from bot.matches.model.ratings import Rating
from bot.matches.model.real_board import RealBoardResult
from bot.matches.model.seats import Player
from bot.matches.model.standings import RatedMatch
from bot.matches.store import careers, rating_changes, real_boards
from bot.matches.store.match_columns import place_of
from bot.matches.store.personal import PersonalData
from bot.matches.store.sides import WINNER_AND_LOSER
from bot.runtime.storage.database import Database, Transaction

PERSONAL = PersonalData(
    {
        "results_being_imported": """SELECT variant, winner_score, loser_score, played_at,
                                            winner_id = :id AS won
                                     FROM incoming_results WHERE :id IN (winner_id, loser_id)"""
    },
    [
        "UPDATE incoming_results SET winner_id = :stand_in WHERE winner_id = :id",
        "UPDATE incoming_results SET loser_id = :stand_in WHERE loser_id = :id",
    ],
)

_EVENTS_AN_IMPORT = 1 << 20


def _event_id(import_id: int, number: int) -> int:
    """Return what stands for a request's ID in an imported match. Discord's are all positive."""
    return -(import_id * _EVENTS_AN_IMPORT + number)


async def add(tx: Transaction, place: Place, draft: Draft, now: float) -> None:
    ((import_id,),) = await tx.execute(
        "INSERT INTO imports VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0) RETURNING id",
        (*place, now, len(draft.sheet.ratings), len(draft.results)),
    )
    tx.queue_many(
        "INSERT OR IGNORE INTO players VALUES (?, ?, ?)",
        [(player.id, place.server_id, player.name) for player in set(draft.players.values())],
    )
    tx.queue_many(
        "INSERT OR IGNORE INTO aliases VALUES (?, ?, ?, ?)",
        [
            (place.server_id, name, player.id, import_id)
            for name, player in draft.players.items()
            if player.id > 0
        ],
    )
    tx.queue_many(
        "INSERT INTO starting_ratings VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (place.server_id, variant.key, draft.players[name].id, import_id, *rating, now)
            for _, (name,), variant, rating in draft.sheet.ratings
        ],
    )
    fields = ", ".join(f"json_extract(value, '$[{n}]')" for n in range(len(Played._fields)))
    tx.queue(
        f"INSERT INTO incoming_results SELECT ?, key, {fields} FROM json_each(?)",
        (import_id, json.dumps(draft.results)),
    )


async def latest(database: Database, server_id: int, skip: int, count: int) -> list[Import]:
    rows = await database.rows(
        """SELECT id, created_at, ratings, results FROM imports WHERE server_id = ? AND NOT undone
           ORDER BY id DESC LIMIT ? OFFSET ?""",
        (server_id, count, skip),
    )
    return [Import(*row) for row in rows]


async def mark_undone(tx: Transaction, server_id: int, import_id: int) -> bool:
    """Take back an import's ratings, and doom its results. Return False if it is gone already."""
    given = server_id, import_id
    tx.queue("DELETE FROM starting_ratings WHERE server_id = ? AND import_id = ?", given)
    sql = "UPDATE imports SET undone = 1 WHERE server_id = ? AND id = ? AND NOT undone RETURNING id"
    return bool(await tx.execute(sql, given))


async def bring_in(tx: Transaction, server_id: int, most: int) -> bool:
    """Turn some incoming results into matches, not yet rated. Return False if none were left."""
    rows = await tx.execute(
        """SELECT * FROM imports CROSS JOIN incoming_results ON import_id = id
           WHERE server_id = ? AND NOT undone ORDER BY id, number LIMIT ?""",
        (server_id, most),
    )
    results = {
        _event_id(row["id"], row["number"]): (
            RealBoardResult(
                place_of(row),
                (Player(row["winner_id"], ""), Player(row["loser_id"], "")),
                (row["winner_score"], row["loser_score"]),
                VARIANTS[row["variant"]],
            ),
            row["played_at"],
        )
        for row in rows
    }
    for result in await real_boards.add_many(tx, results):
        careers.add(tx, result.id)
        ids, unrated = (result.players[0].id, result.players[1].id), (Rating(), Rating())
        place_in_order = RatedMatch(result.id, max(result.score), result.winner, ids, unrated)
        await rating_changes.save(tx, [place_in_order])
    tx.queue_many(
        "DELETE FROM incoming_results WHERE import_id = ? AND number = ?",
        [(row["id"], row["number"]) for row in rows],
    )
    return bool(rows)


async def undone(database: Database, server_id: int) -> list[int]:
    rows = await database.rows(
        "SELECT id FROM imports WHERE server_id = ? AND undone", (server_id,)
    )
    return [import_id for (import_id,) in rows]


async def take_out(tx: Transaction, server_id: int, import_id: int, most: int) -> bool:
    """Delete some of an import's matches. Return False if none were left."""
    rows = await tx.execute(
        "SELECT id FROM matches WHERE server_id = ? AND event_id > ? AND event_id <= ? LIMIT ?",
        (server_id, _event_id(import_id + 1, 0), _event_id(import_id, 0), most),
    )
    for (match_id,) in rows:
        careers.take_out(tx, match_id)
        tx.queue("DELETE FROM rating_changes WHERE match_id = ?", (match_id,))
        tx.queue("DELETE FROM matches WHERE id = ?", (match_id,))
    return bool(rows)


def remove(tx: Transaction, import_ids: Sequence[int]) -> None:
    tx.queue_many("DELETE FROM imports WHERE id = ?", [(each,) for each in import_ids])


async def voided(database: Database, server_id: int) -> list[Played]:
    """Return the imported results that a moderator has voided."""
    rows = await database.long_read(
        """SELECT player_id, opponent_id, variant, score, opponent_score, closed_at FROM seats
           WHERE color = 0 AND server_id = ? AND event_id < 0 AND status = 'void'""",
        (server_id,),
    )
    return [Played(*row) for row in rows]


async def played(database: Database, server_id: int, skip: int, count: int) -> list[Played]:
    """Return rated matches in the order in which they were rated.

    The winner gets the match's length, and the loser less, even after a gammon or a forfeit.
    """
    rows = await database.long_read(
        f"""SELECT {WINNER_AND_LOSER}, variant, length,
                  min(length - 1, iif(winner, black_score, white_score)), closed_at
           FROM matches m CROSS JOIN rating_changes r ON match_id = m.id AND color = 0
           WHERE server_id = ? AND rated AND status IN ('finished', 'void') AND status <> 'void'
           ORDER BY r.id LIMIT ? OFFSET ?""",
        (server_id, count, skip),
    )
    return [Played(*row) for row in rows]
