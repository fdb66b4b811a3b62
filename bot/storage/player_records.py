"""Reading one player's past: their matches, record and rolls."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from bot.domain.ratings import Rating
from bot.domain.records import ListedMatch, PlayerStats, Record
from bot.domain.seats import Player
from bot.domain.status import Status
from bot.rules import Color, Dice, Variant
from bot.storage.database import Database
from bot.storage.match_columns import conditions_of, place_of
from bot.storage.matches import OPEN

_SEATS = "player_id = :player AND server_id = :server"


class PlayerRecords:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def open_matches(self, server_id: int, player_id: int) -> list[ListedMatch]:
        return await self._listed(server_id, player_id, OPEN)

    async def finished_matches(self, server_id: int, player_id: int) -> list[ListedMatch]:
        return await self._listed(server_id, player_id, "status = 'finished'")

    async def _listed(self, server_id: int, player_id: int, condition: str) -> list[ListedMatch]:
        rows = await self._db.survey(
            f"""SELECT s.*, (SELECT name FROM players p WHERE p.player_id = opponent_id
                             AND p.server_id = s.server_id) AS opponent,
                       (SELECT message_id FROM boards WHERE match_id = s.id) AS message_id
                FROM seats s WHERE {_SEATS} AND {condition} ORDER BY closed_at DESC, id DESC""",
            {"server": server_id, "player": player_id},
        )
        return [
            ListedMatch(
                match_id=row["id"],
                place=place_of(row),
                conditions=conditions_of(row),
                status=Status(row["status"]),
                opponent=None
                if row["opponent"] is None
                else Player(row["opponent_id"], row["opponent"]),
                score=(row["score"], row["opponent_score"]),
                awaited=row["color"]
                == (Color.WHITE if row["status"] == Status.OFFERED else row["to_act"]),
                deadline=row["deadline"],
                closed_at=row["closed_at"],
                message_id=row["message_id"],
            )
            for row in rows
        ]

    async def game_scores(self, player_id: int, match_ids: Sequence[int]) -> dict[int, list[int]]:
        """For each match, the points of each game: negative for those the player lost."""
        scores: dict[int, list[int]] = {match_id: [] for match_id in match_ids}
        for match_id, points in await self._db.survey(
            """SELECT match_id, iif(g.winner = (white_id = ?), points, -points)
               FROM games g JOIN matches m ON m.id = g.match_id
               WHERE match_id IN (SELECT value FROM json_each(?)) ORDER BY match_id, number""",
            (player_id, json.dumps(match_ids)),
        ):
            scores[match_id].append(points)
        return scores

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
                WHERE {finished} AND rated GROUP BY 1, 2, 3""",
            given,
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
            f"""SELECT detail, count(*) FROM seats s
                CROSS JOIN actions a ON a.match_id = s.id AND a.color = s.color
                WHERE {_SEATS} AND kind = 'roll' GROUP BY detail""",
            {"server": server_id, "player": player_id},
        ):
            counts[Dice(int(max(detail)), int(min(detail)))] += count
        return counts
