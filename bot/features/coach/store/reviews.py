"""The engine's reviews: kept from the moment they are asked for, and computed once."""

import asyncio
import hashlib
from functools import lru_cache

from bot.backgammon.engine import Review
from bot.backgammon.rules import Color
from bot.features.coach.model.analysis import Analysis
from bot.matches.store import careers
from bot.runtime.storage.database import Database, Row, Transaction

FILES_KEPT = 20
"""For each person, beside those that somebody has claimed. An older one makes way for a new one."""


class Reviews:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def get(self, review_id: int) -> Analysis | None:
        row = await self._db.row("SELECT * FROM reviews WHERE id = ?", (review_id,))
        return await asyncio.to_thread(_analysis, row) if row else None

    async def of_match(self, match_id: int) -> Review | None:
        row = await self._db.row("SELECT result FROM reviews WHERE match_id = ?", (match_id,))
        return await asyncio.to_thread(_review, row["result"]) if row else None

    async def id_of_match(self, match_id: int) -> int | None:
        row = await self._db.row("SELECT id FROM reviews WHERE match_id = ?", (match_id,))
        return row["id"] if row else None

    async def in_batch(self, batch_id: int) -> list[int]:
        sql = "SELECT review_id FROM batches WHERE id = ? ORDER BY rowid"
        return [review_id for (review_id,) in await self._db.rows(sql, (batch_id,))]

    async def boards_in_play(self, server_id: int) -> set[bytes]:
        """Return the `board_key` of each board that people there are playing without hints."""
        rows = await self._db.rows(
            "SELECT board FROM matches WHERE server_id = ? AND board IS NOT NULL", (server_id,)
        )
        return {row["board"] for row in rows}

    async def find_or_add(
        self,
        server_id: int,
        channel_id: int,
        asked_by: int,
        subject: int | bytes,
        batch_id: int | None = None,
    ) -> Analysis:
        """Return the analysis of `subject`, adding it if need be.

        `subject` is a match's number or a file, whose review may be known from elsewhere.
        """
        file = subject if isinstance(subject, bytes) else None
        given = {
            "server": server_id,
            "channel": channel_id,
            "asker": asked_by,
            "batch": batch_id,
            "match": None if file else subject,
            "file": file,
            "digest": hashlib.sha256(file).hexdigest() if file else None,
        }
        same = "match_id = :match OR channel_id = :channel AND digest = :digest"
        async with self._db.transaction() as tx:
            await tx.execute(
                f"""INSERT INTO reviews
                    (server_id, channel_id, asked_by, match_id, digest, file, result)
                    SELECT :server, :channel, :asker, :match, :digest, :file, (
                        SELECT max(result) FROM reviews
                        WHERE digest = :digest AND server_id = :server)
                    WHERE NOT EXISTS (SELECT 1 FROM reviews WHERE {same})""",
                given,
            )
            if batch_id:
                sql = f"INSERT OR IGNORE INTO batches SELECT :batch, id FROM reviews WHERE {same}"
                await tx.execute(sql, given)
            await tx.execute(
                f"""DELETE FROM reviews WHERE id IN (
                        SELECT id FROM reviews WHERE asked_by = :asker AND digest IS NOT NULL
                        AND NOT (channel_id = :channel AND digest IS :digest)
                        AND NOT EXISTS (SELECT 1 FROM claims WHERE review_id = reviews.id)
                        ORDER BY id IN (SELECT review_id FROM batches b WHERE b.id = :batch) DESC,
                        id DESC LIMIT -1 OFFSET {FILES_KEPT} - (:digest IS NOT NULL))""",
                given,
            )
            (row,) = await tx.execute(f"SELECT * FROM reviews WHERE {same}", given)
        return await asyncio.to_thread(_analysis, row)

    async def finish(self, tx: Transaction, analysis: Analysis, review: Review) -> None:
        await tx.execute(
            "UPDATE reviews SET result = ? WHERE id = ?", (review.to_json(), analysis.id)
        )
        if analysis.match_id is None:
            # A player's record may hold an unsorted review of this file from another channel.
            await tx.execute(
                """UPDATE reviews SET result = :result WHERE result NOT LIKE '%"kinds":{%'
                   AND (server_id, digest) = (
                       SELECT server_id, digest FROM reviews WHERE id = :id)""",
                {"result": review.to_json(), "id": analysis.id},
            )
        else:
            careers.take_out(tx, analysis.match_id)
            tx.queue_many(
                "INSERT OR REPLACE INTO performances VALUES (?, ?, ?, ?)",
                [
                    (analysis.match_id, color, player.loss, player.decisions)
                    for color, player in zip(Color, review.players, strict=True)
                ],
            )
            careers.add(tx, analysis.match_id)

    async def give_up(self, review_id: int) -> None:
        await self._db.write("DELETE FROM reviews WHERE id = ? AND result IS NULL", (review_id,))


def _analysis(row: Row) -> Analysis:
    return Analysis(
        id=row["id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        asked_by=row["asked_by"],
        match_id=row["match_id"],
        file=row["file"],
        review=_review(row["result"]),
    )


@lru_cache(maxsize=8)  # each page of mistakes reads it again
def _review(text: str | None) -> Review | None:
    """Read a stored review. A damaged one counts as not done, so it is computed afresh."""
    try:
        return Review.from_json(text) if text else None
    except (ValueError, LookupError, TypeError):
        return None
