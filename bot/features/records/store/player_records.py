"""Reading one player's record and rolls."""

from collections import Counter
from itertools import takewhile

from bot.backgammon.engine import performance_rating
from bot.backgammon.rules import VARIANTS, Dice, Variant
from bot.matches.model.ratings import Rating
from bot.matches.model.records import PlayerStats, Record
from bot.matches.store import rating_changes, starting_ratings
from bot.matches.store.personal import PersonalData
from bot.runtime.storage.database import Database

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
        rows = await self._db.long_read(
            f"""SELECT variant FROM careers WHERE {_SEATS} AND matches
                ORDER BY matches DESC, variant""",
            {"server": server_id, "player": player_id},
        )
        return [VARIANTS[key] for (key,) in rows]

    async def stats(self, server_id: int, player_id: int, variant: Variant) -> PlayerStats:
        given = {"server": server_id, "player": player_id, "variant": variant.key}
        rows = await self._db.long_read(
            f"SELECT * FROM careers WHERE {_SEATS} AND variant = :variant", given
        )
        totals = dict(rows[0]) if rows else {}

        def record(of: str) -> Record:
            return Record(totals.get(f"{of}_won", 0), totals.get(f"{of}_lost", 0))

        rated = await rating_changes.of_player(self._db, server_id, player_id, variant.key)
        wins = [each.won for each in rated]
        start = await starting_ratings.of_player(self._db, player_id, server_id, variant.key)
        ratings = [start.value, *(each.rating for each in rated)]
        return PlayerStats(
            rating=Rating(ratings[-1], start.experience + sum(each.length for each in rated)),
            ratings=ratings,
            matches=Record(wins.count(True), wins.count(False)),
            streak=sum(1 if w else -1 for w in takewhile(lambda w: w == wins[-1], wins[::-1])),
            points=totals.get("points", 0),
            point_games=record("point_games"),
            games=record("games"),
            gammons=record("gammons"),
            loss=max(0.0, totals.get("loss", 0.0)),  # a void may leave it a rounding error below
            decisions=totals.get("decisions", 0),
            reviews=totals.get("reviews", 0),
        )

    async def recent_prs(
        self, server_id: int, player_id: int, variant: Variant, most: int
    ) -> list[float]:
        """Oldest first. A match with too few decisions for a PR has none."""
        rows = await self._db.long_read(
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
        ((wins, losses),) = await self._db.long_read(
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

    async def in_teams(self, server_id: int, player_id: int, variant: Variant) -> dict[str, Record]:
        """Return the record of the teams that the player was in, by the kind of their origin."""
        rows = await self._db.long_read(
            """SELECT origin, total(winner = color), total(winner <> color)
               FROM members CROSS JOIN matches m ON m.id = match_id
               WHERE player_id = ? AND server_id = ? AND variant = ? AND status = 'finished'
               GROUP BY origin""",
            (player_id, server_id, variant.key),
        )
        return {origin: Record(int(wins), int(losses)) for origin, wins, losses in rows}

    async def rolls(self, server_id: int, player_id: int) -> Counter[Dice]:
        """Opening rolls are left out: they are shared, and never doubles."""
        counts: Counter[Dice] = Counter()
        for detail, count in await self._db.long_read(
            f"SELECT dice, times FROM roll_counts WHERE {_SEATS}",
            {"server": server_id, "player": player_id},
        ):
            counts[Dice(int(max(detail)), int(min(detail)))] += count
        return counts
