"""Everything stored about one person: a copy of it, and its removal."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple

from bot.matches.model.seats import ANONYMOUS
from bot.runtime.storage.database import Database
from bot.runtime.storage.erasures import Erasure, record


class PersonalData(NamedTuple):
    """What one part of the bot stores. The SQL gets `:id`, and to erase `:stand_in` and `:name`."""

    export: Mapping[str, str]
    erase: Sequence[str]
    leave: Callable[[int], AbstractAsyncContextManager[object]] | None = None
    """Takes the person out of whatever they are in, and holds that still until the SQL has run."""
    forget: Callable[[int], object] | None = None
    """Drops what memory holds of them, afterwards."""


# Seeds stay out, since those of open matches are secret, and so does who the opponents were.
_EXPORT = {
    "names": "SELECT server_id, name FROM players WHERE player_id = :id",
    "preferences": "SELECT * FROM preferences WHERE player_id = :id",
    "standings": "SELECT * FROM standings WHERE player_id = :id",
    "matches": """SELECT id, server_id, channel_id, created_at, closed_at, status, variant, format,
                         length, rated, color, score, opponent_score,
                         (SELECT group_concat(trim(kind || ' ' || detail), ', ') FROM (
                             SELECT * FROM actions a WHERE a.match_id = s.id
                             AND (a.color = s.color OR chouette NOTNULL)
                             AND a.member IS s.member ORDER BY version)) AS your_actions
                  FROM participants s WHERE player_id = :id ORDER BY id""",
    "rating_changes": """SELECT match_id, old, new FROM seats s
                         CROSS JOIN rating_changes r ON r.match_id = s.id AND r.color = s.color
                         WHERE player_id = :id ORDER BY r.id""",
    "performances": """SELECT match_id, loss, decisions FROM seats s
                       CROSS JOIN performances p ON p.match_id = s.id AND p.color = s.color
                       WHERE player_id = :id""",
    "chouette_games": """SELECT match_id, game, number = box AS as_box, calls AS cube_actions,
                                iif(number = box, -points, points) AS points
                         FROM members CROSS JOIN chouette_stakes USING (match_id)
                         WHERE player_id = :id AND number IN (box, member)""",
    "matches_moderated": "SELECT id, status FROM matches WHERE closed_by = :id",
}

_ERASE = (
    "UPDATE matches SET black_id = :stand_in WHERE black_id = :id",
    "UPDATE matches SET white_id = :stand_in WHERE white_id = :id",
    "UPDATE members SET player_id = :stand_in WHERE player_id = :id",
    "UPDATE matches SET closed_by = :stand_in WHERE closed_by = :id",
    "UPDATE players SET player_id = :stand_in, name = :name WHERE player_id = :id",
    "DELETE FROM standings WHERE player_id = :id",
    "DELETE FROM preferences WHERE player_id = :id",
)

MATCHES = PersonalData(_EXPORT, _ERASE)


async def export(
    database: Database, parts: Iterable[PersonalData], player_id: int
) -> dict[str, list[dict[str, object]]]:
    return {
        topic: [dict(row) for row in await database.long_read(sql, {"id": player_id})]
        for part in parts
        for topic, sql in part.export.items()
    }


async def erase(
    database: Database, parts: Iterable[PersonalData], player_id: int, erasures: Iterable[Erasure]
) -> None:
    """Erase a person in one transaction.

    One stand-in takes all their seats, so that ratings can still be worked out again.
    """
    given = {"id": player_id, "stand_in": -1 - secrets.randbits(62), "name": ANONYMOUS}
    async with database.transaction() as tx:
        for part in parts:
            for sql in part.erase:
                await tx.execute(sql, given)
        record(tx, erasures)
