"""Reading the leaderboards."""

from bot.backgammon.rules import Variant
from bot.matches.model.records import Leaderboard, Ranked
from bot.matches.model.seats import Player
from bot.matches.model.standings import Ladder
from bot.runtime.storage.database import Database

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
        size: int,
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
            return int((await self._db.long_read(sql, {**given, "value": value}))[0][0]) + 1

        ((active, everyone),) = await self._db.long_read(
            f"SELECT count(*) FILTER (WHERE last_played >= :since), count(*) FROM ({_STORED})",
            given,
        )
        pages = max(1, -(-active // size))
        page = max(0, min(page, pages - 1))
        listed = await self._db.long_read(
            f"""SELECT s.player_id, name, value, experience, wins, losses
                FROM (SELECT * FROM {ranked} ORDER BY value DESC, last_played, player_id
                      LIMIT :size OFFSET :skip) s
                JOIN players p ON p.player_id = s.player_id AND p.server_id = :server
                ORDER BY value DESC, last_played, s.player_id""",
            {**given, "size": size, "skip": page * size},
        )
        rows: list[Ranked] = []
        for place, (player_id, name, value, *record) in enumerate(listed, page * size + 1):
            if rows:
                rank = rows[-1].rank if rows[-1].value == sign * value else place
            else:
                rank = await rank_of(value) if page else 1
            rows.append(Ranked(rank, Player(player_id, name), sign * value, *map(int, record)))
        own = next((row for row in rows if row.player.id == asker.id), None)
        own_set_aside = False
        if own is None:
            sql = f"{_STORED} AND player_id = :asker"
            for _, value, *record, last_played in await self._db.long_read(sql, given):
                if not (own_set_aside := last_played < active_since):
                    own = Ranked(await rank_of(value), asker, sign * value, *map(int, record))
        return Leaderboard(rows, page, pages, everyone - active, own, own_set_aside)

    async def last_played(self, server_id: int, player_id: int, variant: Variant) -> float | None:
        """Return when the player last played on any of the variant's ladders."""
        rows = await self._db.rows(
            "SELECT last_played FROM standings WHERE (player_id, server_id, variant) = (?, ?, ?)",
            (player_id, server_id, variant.key),
        )
        return max((moment for (moment,) in rows), default=None)
