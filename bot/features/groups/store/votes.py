"""Each member's vote on each decision. A decision is known by the length of the log before it."""

from bot.backgammon.rules import CUBE_ACTIONS, Choice, Move, cube_word
from bot.features.groups.model.votes import Vote
from bot.matches.store import actions
from bot.matches.store.personal import PersonalData
from bot.runtime.storage.database import Database, Row, Transaction

PERSONAL = PersonalData(
    {
        "vote_game_votes": """SELECT match_id, version, trim(kind || ' ' || detail) AS choice
                              FROM members m CROSS JOIN game_votes v USING (match_id)
                              WHERE player_id = :id AND v.member = m.number"""
    },
    # A vote names only a member's number, and the core takes the person's ID off that.
    erase=(),
)


class VoteRows:
    def __init__(self, database: Database) -> None:
        self._db = database

    def save(self, tx: Transaction, match_id: int, version: int, vote: Vote) -> None:
        choice = vote.choice
        kind, detail = (
            actions.encode(choice) if isinstance(choice, Move) else (cube_word(choice), "")
        )
        tx.queue_many(
            "INSERT OR REPLACE INTO game_votes VALUES (?, ?, ?, ?, ?, ?, ?)",
            [(match_id, version, vote.member, kind, detail, vote.event_id, vote.cast_at)],
        )

    async def on(self, match_id: int, version: int) -> list[Vote]:
        sql = "SELECT * FROM game_votes WHERE match_id = ? AND version = ?"
        return [_vote(row) for row in await self._db.rows(sql, (match_id, version))]

    async def before(self, match_id: int, version: int, most: int = -1) -> dict[int, list[Vote]]:
        """Return the votes on the `most` latest decisions before `version`, or on all, in order."""
        rows = await self._db.rows(
            """SELECT * FROM game_votes WHERE match_id = ?1 AND version IN (
                   SELECT DISTINCT version FROM game_votes WHERE match_id = ?1 AND version < ?2
                   ORDER BY version DESC LIMIT ?3)
               ORDER BY version""",
            (match_id, version, most),
        )
        decisions: dict[int, list[Vote]] = {}
        for row in rows:
            decisions.setdefault(row["version"], []).append(_vote(row))
        return decisions

    async def choices_of(self, match_id: int, member: int) -> dict[int, Choice]:
        sql = "SELECT * FROM game_votes WHERE match_id = ? AND member = ?"
        rows = await self._db.rows(sql, (match_id, member))
        return {row["version"]: _vote(row).choice for row in rows}


def _vote(row: Row) -> Vote:
    choice: Choice
    if row["kind"] in CUBE_ACTIONS:
        choice = CUBE_ACTIONS[row["kind"]]
    else:
        move = actions.decode(row["kind"], row["detail"], None)
        assert isinstance(move, Move)
        choice = move
    return Vote(row["member"], choice, row["event_id"], row["cast_at"])
