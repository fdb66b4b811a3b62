"""Reading the leaderboards."""

from bot.domain.records import Leaderboard, Ranked
from bot.domain.seats import Player
from bot.domain.standings import Ladder
from bot.rules import Variant
from bot.storage.database import Database

PAGE = 10

_STORED = """SELECT player_id, value, experience, wins, losses, last_played FROM standings
             WHERE server_id = :server AND variant = :variant AND ladder = :ladder"""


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
        sign = -1 if ladder is Ladder.PR else 1
        given = {
            "server": server_id,
            "variant": variant.key,
            "ladder": ladder,
            "since": active_since,
            "asker": asker.id,
        }
        ranked = f"({_STORED}) WHERE last_played >= :since"

        async def rank_of(value: float) -> int:
            sql = f"SELECT count(*) FROM {ranked} AND value > :value"
            return int((await self._db.survey(sql, {**given, "value": value}))[0][0]) + 1

        ((active, everyone),) = await self._db.survey(
            f"SELECT count(*) FILTER (WHERE last_played >= :since), count(*) FROM ({_STORED})",
            given,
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
        rows: list[Ranked] = []
        for place, (player_id, name, value, *record) in enumerate(listed, page * PAGE + 1):
            if rows:
                rank = rows[-1].rank if rows[-1].value == sign * value else place
            else:
                rank = await rank_of(value) if page else 1
            rows.append(Ranked(rank, Player(player_id, name), sign * value, *map(int, record)))
        own = next((row for row in rows if row.player.id == asker.id), None)
        if own is None:
            sql = f"SELECT value, experience, wins, losses FROM {ranked} AND player_id = :asker"
            for value, *record in await self._db.survey(sql, given):
                own = Ranked(await rank_of(value), asker, sign * value, *map(int, record))
        return Leaderboard(rows, page, pages, everyone - active, own)
