"""Reading one player's record and rolls."""

from collections import Counter
from itertools import takewhile

from bot.domain.ratings import Rating
from bot.domain.records import PlayerStats, Record
from bot.domain.reports import REAL_BOARD
from bot.engine import performance_rating
from bot.rules import VARIANTS, Dice, Variant
from bot.storage.database import Database
from bot.storage.personal import PersonalData

ROLL_COUNTS = PersonalData(
    {"roll_counts": "SELECT server_id, dice, times FROM roll_counts WHERE player_id = :id"},
    ["DELETE FROM roll_counts WHERE player_id = :id"],
)

_SEATS = "player_id = :player AND server_id = :server"


class PlayerRecords:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def variants_played(self, server_id: int, player_id: int) -> list[Variant]:
        """The most played first."""
        rows = await self._db.survey(
            f"""SELECT variant FROM seats WHERE {_SEATS} AND status = 'finished'
                GROUP BY variant ORDER BY count(*) DESC, variant""",
            {"server": server_id, "player": player_id},
        )
        return [VARIANTS[key] for (key,) in rows]

    async def stats(self, server_id: int, player_id: int, variant: Variant) -> PlayerStats:
        given = {"server": server_id, "player": player_id, "variant": variant.key}
        finished = f"{_SEATS} AND variant = :variant AND status = 'finished'"
        rated = await self._db.survey(
            f"""SELECT new, length, winner = s.color AS won FROM seats s
                CROSS JOIN rating_changes r ON r.match_id = s.id AND r.color = s.color
                WHERE {finished} ORDER BY r.id""",
            given,
        )
        games = await self._db.survey(
            f"""SELECT g.winner = color AS won, win > 1 AS gammon, format <> 'match' AS for_points,
                       count(*) AS games, sum(points) AS points
                FROM seats s CROSS JOIN games g ON g.match_id = s.id
                WHERE {finished} AND rated AND origin <> :reported GROUP BY 1, 2, 3""",
            {**given, "reported": REAL_BOARD.kind},
        )
        ((loss, decisions, reviews),) = await self._db.survey(
            f"""SELECT total(loss), total(decisions), count(*) FROM seats s
                CROSS JOIN performances p ON p.match_id = s.id AND p.color = s.color
                WHERE {finished} AND decisions > 0""",
            given,
        )

        def record(only: str | None = None) -> Record:
            kept = [row for row in games if only is None or row[only]]
            return Record(*(sum(r["games"] for r in kept if r["won"] == won) for won in (1, 0)))

        wins = [bool(row["won"]) for row in rated]
        ratings = [Rating().value, *(row["new"] for row in rated)]
        return PlayerStats(
            rating=Rating(ratings[-1], sum(row["length"] for row in rated)),
            ratings=ratings,
            matches=Record(wins.count(True), wins.count(False)),
            streak=sum(1 if w else -1 for w in takewhile(lambda w: w == wins[-1], wins[::-1])),
            points=sum(r["points"] * (1 if r["won"] else -1) for r in games if r["for_points"]),
            point_games=record("for_points"),
            games=record(),
            gammons=record("gammon"),
            loss=loss,
            decisions=int(decisions),
            reviews=reviews,
        )

    async def recent_prs(
        self, server_id: int, player_id: int, variant: Variant, most: int
    ) -> list[float]:
        """Oldest first. A match with too few decisions for a PR has none."""
        rows = await self._db.survey(
            f"""SELECT loss, decisions, closed_at FROM seats s
                CROSS JOIN performances p ON p.match_id = s.id AND p.color = s.color
                WHERE {_SEATS} AND variant = :variant AND status = 'finished'
                ORDER BY closed_at DESC LIMIT :most""",
            {"server": server_id, "player": player_id, "variant": variant.key, "most": most},
        )
        prs = (performance_rating(loss, decisions) for loss, decisions, _ in reversed(rows))
        return [pr for pr in prs if pr is not None]

    async def head_to_head(
        self, server_id: int, player_id: int, opponent_id: int, variant: Variant
    ) -> Record:
        """Matches, single games and sessions, rated or not."""
        ((wins, losses),) = await self._db.survey(
            f"""SELECT total(winner = color), total(winner <> color) FROM seats WHERE {_SEATS}
                AND opponent_id = :opponent AND variant = :variant AND status = 'finished'""",
            {
                "server": server_id,
                "player": player_id,
                "opponent": opponent_id,
                "variant": variant.key,
            },
        )
        return Record(int(wins), int(losses))

    async def rolls(self, server_id: int, player_id: int) -> Counter[Dice]:
        """Opening rolls are left out: they are shared, and never doubles."""
        counts: Counter[Dice] = Counter()
        for detail, count in await self._db.survey(
            f"SELECT dice, times FROM roll_counts WHERE {_SEATS}",
            {"server": server_id, "player": player_id},
        ):
            counts[Dice(int(max(detail)), int(min(detail)))] += count
        return counts
