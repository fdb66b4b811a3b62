"""Which side of which upload each player says was theirs, and their side of their reviews."""

import json
from contextlib import suppress

from bot.backgammon.engine import PlayerReview
from bot.backgammon.rules import Color, Variant
from bot.features.coach.model.analysis import Claim
from bot.runtime.storage.database import Database, Transaction

_OWN = """claims c CROSS JOIN reviews r ON r.id = c.review_id
          WHERE c.player_id = :player"""
_PLAYED = """seats s CROSS JOIN reviews r ON r.match_id = s.id
             WHERE player_id = :player AND s.server_id = :server AND status = 'finished'"""
_OWN_SIDE = "iif(json_valid(result), json_extract(result, '$.players[' || color || ']'), NULL)"


class Claims:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def of_player(self, server_id: int, player_id: int) -> list[Claim]:
        """Return a player's claims on a server, the latest first."""
        rows = await self._db.long_read(
            f"""SELECT review_id, color, claimed_at FROM {_OWN} AND server_id = :server
                ORDER BY claimed_at DESC, review_id DESC""",
            {"player": player_id, "server": server_id},
        )
        return [Claim(review_id, Color(color), at) for review_id, color, at in rows]

    async def on_file(self, review_id: int, player_id: int) -> Claim | None:
        """Return the player's claim on a review's file, in whichever channel they made it."""
        row = await self._db.row(
            f"""SELECT review_id, color, claimed_at FROM {_OWN} AND (server_id, digest) = (
                    SELECT server_id, digest FROM reviews WHERE id = :review)""",
            {"player": player_id, "review": review_id},
        )
        return Claim(row["review_id"], Color(row["color"]), row["claimed_at"]) if row else None

    async def on_moves(self, server_id: int, player_id: int, moves: str) -> Claim | None:
        """Return the player's claim on the match with these moves, in whichever file."""
        row = await self._db.row(
            f"""SELECT review_id, color, claimed_at FROM {_OWN}
                AND server_id = :server AND moves = :moves ORDER BY review_id""",
            {"player": player_id, "server": server_id, "moves": moves},
        )
        return Claim(row["review_id"], Color(row["color"]), row["claimed_at"]) if row else None

    async def played_here(self, server_id: int, player_id: int, moves: str) -> bool:
        """Return whether the player has a reviewed match with these moves on the server."""
        given = {"player": player_id, "server": server_id, "moves": moves}
        return bool(await self._db.long_read(f"SELECT 1 FROM {_PLAYED} AND moves = :moves", given))

    async def without_moves(self, server_id: int, player_id: int, most: int) -> list[int]:
        """Return which of a player's claimed and latest played reviews have no digest of moves."""
        rows = await self._db.long_read(
            f"""SELECT id FROM (
                    SELECT r.id, moves FROM {_PLAYED} ORDER BY closed_at DESC LIMIT :most
                ) WHERE moves ISNULL
                UNION ALL SELECT r.id FROM {_OWN} AND server_id = :server AND moves ISNULL""",
            {"player": player_id, "server": server_id, "most": most},
        )
        return [review_id for (review_id,) in rows]

    async def set_moves(self, review_id: int, moves: str) -> None:
        async with self._db.transaction(durable=False) as tx:
            await tx.execute("UPDATE reviews SET moves = ? WHERE id = ?", (moves, review_id))

    async def held_by(self, player_id: int) -> tuple[int, int]:
        """Return how many files a player has claimed on all servers, and their size in bytes."""
        sql = f"SELECT count(*), coalesce(sum(length(file)), 0) FROM {_OWN}"
        ((count, size),) = await self._db.long_read(sql, {"player": player_id})
        return count, size

    async def put(self, player_id: int, claim: Claim, variant: Variant) -> None:
        """Store a claim, in place of the player's claim to the review's other side."""
        async with self._db.transaction() as tx:
            await _take_back(tx, player_id, claim.review_id)
            await tx.execute(
                "INSERT INTO claims SELECT ?, id, ?, ?, ? FROM reviews WHERE id = ?",
                (player_id, claim.color, variant.key, claim.claimed_at, claim.review_id),
            )

    async def remove(self, player_id: int, review_id: int) -> None:
        """Remove a claim. The file goes too if this player uploaded it and nobody claims it."""
        async with self._db.transaction() as tx:
            if await _take_back(tx, player_id, review_id):
                await tx.execute(
                    """DELETE FROM reviews WHERE id = ? AND asked_by = ?
                       AND NOT EXISTS (SELECT 1 FROM claims WHERE review_id = reviews.id)""",
                    (review_id, player_id),
                )

    async def own_sides(
        self, server_id: int, player_id: int, variant: Variant, most: int
    ) -> list[tuple[PlayerReview, bool]]:
        """Return a player's side of their latest reviews, oldest first, and if it was uploaded.

        An upload is left out if the record has its match already.
        """
        rows = await self._db.long_read(
            f"""SELECT {_OWN_SIDE}, digest NOTNULL FROM (
                    SELECT r.id, color, closed_at AS at FROM {_PLAYED} AND variant = :variant
                    UNION ALL
                    SELECT min(r.id), color, claimed_at FROM {_OWN}
                    AND server_id = :server AND variant = :variant
                    AND coalesce(moves, '') NOT IN (SELECT moves FROM {_PLAYED} AND moves NOTNULL)
                    GROUP BY coalesce(moves, r.id)
                    ORDER BY 3 DESC, 1 DESC LIMIT :most
                ) CROSS JOIN reviews USING (id) ORDER BY at, id""",
            {"server": server_id, "player": player_id, "variant": variant.key, "most": most},
        )
        sides = []
        for text, is_upload in rows:
            with suppress(ValueError, TypeError, AttributeError):  # not done yet, or damaged
                sides.append((PlayerReview.from_data(json.loads(text)), bool(is_upload)))
        return sides


async def _take_back(tx: Transaction, player_id: int, review_id: int) -> bool:
    sql = "DELETE FROM claims WHERE player_id = ? AND review_id = ? RETURNING 1"
    return bool(await tx.execute(sql, (player_id, review_id)))
