"""Reading the leaderboards."""

from typing import NamedTuple

from bot.rules import Variant
from bot.storage.database import Database
from bot.storage.standings import Ladder
from bot.storage.table import Player

PAGE = 10
DECISIONS_FOR_A_RANK = 200

_STORED = """SELECT player_id, value, experience, wins, losses, last_played FROM standings
             WHERE server_id = :server AND variant = :variant AND ladder = :ladder"""
# The value is negated so that higher is better on every ladder. Hints would flatter a PR.
_BY_PR = f"""SELECT CASE p.color WHEN 0 THEN black_id ELSE white_id END AS player_id,
                    -500 * sum(loss) / sum(decisions) AS value, sum(decisions) AS experience,
                    total(winner = p.color) AS wins, total(winner <> p.color) AS losses,
                    max(closed_at) AS last_played
             FROM performances p CROSS JOIN matches m ON m.id = p.match_id
             WHERE server_id = :server AND variant = :variant AND status = 'finished' AND NOT hints
             GROUP BY 1 HAVING player_id > 0 AND sum(decisions) >= {DECISIONS_FOR_A_RANK}"""


class Standing(NamedTuple):
    rank: int
    player: Player
    value: float
    experience: int
    """Decisions, on the PR ladder."""
    wins: int
    losses: int


class Leaderboard(NamedTuple):
    rows: list[Standing]
    page: int
    pages: int
    set_aside: int
    """Players left out as inactive."""
    own: Standing | None


class Leaderboards:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def page(
        self,
        server_id: int,
        variant: Variant,
        ladder: Ladder,
        page: int,
        asker: Player,
        active_since: float,
    ) -> Leaderboard:
        """Pages count from 0, and one past the end gives the last. Equal values share a rank."""
        source = _BY_PR if ladder is Ladder.PR else _STORED
        sign = -1 if ladder is Ladder.PR else 1
        given = {
            "server": server_id,
            "variant": variant.key,
            "ladder": ladder,
            "since": active_since,
            "asker": asker.id,
        }
        ranked = f"({source}) WHERE last_played >= :since"

        async def rank_of(value: float) -> int:
            sql = f"SELECT count(*) FROM {ranked} AND value > :value"
            return int((await self._db.survey(sql, {**given, "value": value}))[0][0]) + 1

        ((active, everyone),) = await self._db.survey(
            f"SELECT count(*) FILTER (WHERE last_played >= :since), count(*) FROM ({source})", given
        )
        pages = max(1, -(-active // PAGE))
        page = max(0, min(page, pages - 1))
        listed = await self._db.survey(
            f"""SELECT s.player_id, name, value, experience, wins, losses
                FROM (SELECT * FROM {ranked} ORDER BY value DESC, last_played, player_id
                      LIMIT {PAGE} OFFSET :skip) s
                JOIN players p ON p.player_id = s.player_id AND p.server_id = :server
                ORDER BY value DESC, last_played, s.player_id""",
            {**given, "skip": page * PAGE},
        )
        rows: list[Standing] = []
        for place, (player_id, name, value, *record) in enumerate(listed, page * PAGE + 1):
            if rows:
                rank = rows[-1].rank if rows[-1].value == sign * value else place
            else:
                rank = await rank_of(value) if page else 1
            rows.append(Standing(rank, Player(player_id, name), sign * value, *map(int, record)))
        own = next((row for row in rows if row.player.id == asker.id), None)
        if own is None:
            sql = f"SELECT value, experience, wins, losses FROM {ranked} AND player_id = :asker"
            for value, *record in await self._db.survey(sql, given):
                own = Standing(await rank_of(value), asker, sign * value, *map(int, record))
        return Leaderboard(rows, page, pages, everyone - active, own)
