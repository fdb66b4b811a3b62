"""Lists of matches. Each reads the rows of one page, and only those that the asker may see."""

import json
from collections.abc import Mapping, Sequence

from bot.backgammon.rules import Color
from bot.matches.model.access import Visibility
from bot.matches.model.conditions import REAL_BOARD, Conditions, Origin
from bot.matches.model.place import TERMINAL
from bot.matches.model.records import ListedMatch
from bot.matches.model.seats import Side, Team, is_voting
from bot.matches.model.status import Status
from bot.matches.store import sides
from bot.matches.store.match_columns import conditions_columns, conditions_of, place_of
from bot.runtime.storage.database import Database, Row

_HOME = "coalesce(parent_id, channel_id)"
_VISIBLE = f"""server_id = :server AND (
    channel_id = :here
    OR NOT private AND {_HOME} IN (SELECT value FROM json_each(:readable))
    OR (:asker IN (black_id, white_id)
        OR teams NOTNULL AND id IN (SELECT match_id FROM members WHERE player_id = :asker))
    AND {_HOME} NOT IN (SELECT value FROM json_each(:closed)))"""
_STATE = "iif(json_valid(clock), json_extract(clock, '$.state'), NULL)"
_CLOCK = f"""
    iif({_STATE} IN ('paused', 'waiting'), json_extract(clock, '$.until'), NULL) AS paused_until,
    iif({_STATE} = 'away', json_extract(clock, '$.away[' || to_act || ']'), NULL) AS away_until"""
_OPEN_FOR_BLACK = """SELECT black_id AS player_id, white_id AS opponent_id, 0 AS color,
                            NULL AS member,
                            black_score AS score, white_score AS opponent_score, *
                     FROM matches INDEXED BY open_matches_by_server WHERE closed_at IS NULL"""


class MatchLists:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def open_for(self, visible: Visibility, player_id: int) -> list[ListedMatch]:
        """List a player's open matches. They alone are shown those on other servers too."""
        return await self._listed(
            f"""SELECT * FROM participants WHERE player_id = :player AND closed_at IS NULL
                AND ({_VISIBLE} OR :asker = :player AND server_id NOT IN (:server, {TERMINAL}))""",
            visible,
            {"player": player_id},
        )

    def any_awaits(self, player_id: int) -> bool:
        sql = """SELECT 1 FROM participants
                 WHERE player_id = ? AND closed_at IS NULL AND iif(
                     chouette ISNULL, to_act = color,
                     member IN (SELECT value FROM json_each(chouette, '$.awaited'))) LIMIT 1"""
        return bool(self._db.glance(sql, (player_id,)))

    async def finished(
        self, visible: Visibility, player_id: int, skip: int, most: int
    ) -> list[ListedMatch]:
        """The latest first, voided and expired ones included."""
        return await self._listed(
            f"""SELECT * FROM participants WHERE player_id = :player
                AND status IN ('finished', 'void', 'expired') AND {_VISIBLE}
                ORDER BY closed_at DESC, id DESC LIMIT :most OFFSET :skip""",
            visible,
            {"player": player_id, "skip": skip, "most": most},
        )

    async def last_played(self, visible: Visibility, player_id: int) -> int | None:
        latest = await self._listed(
            f"""SELECT * FROM participants WHERE player_id = :player AND status = 'finished'
                AND origin <> :reported AND {_VISIBLE} ORDER BY closed_at DESC, id DESC LIMIT 1""",
            visible,
            {"player": player_id, "reported": REAL_BOARD.kind},
        )
        return latest[0].match_id if latest else None

    async def in_play(self, visible: Visibility, skip: int, most: int) -> list[ListedMatch]:
        """The challenges to anyone, and then the matches, with those between people first."""
        order = "status = 'playing', level NOTNULL, id DESC"
        return await self._listed(
            f"""{_OPEN_FOR_BLACK} AND (status = 'playing' OR white_id IS NULL) AND {_VISIBLE}
                ORDER BY {order} LIMIT :most OFFSET :skip""",
            visible,
            {"skip": skip, "most": most},
            order,
        )

    async def open_to_anyone(
        self, visible: Visibility, conditions: Conditions
    ) -> list[ListedMatch]:
        columns = conditions_columns(conditions)
        same = " AND ".join(f"{name} IS :{name}" for name in columns)
        return await self._listed(
            f"{_OPEN_FOR_BLACK} AND white_id IS NULL AND {same} AND {_VISIBLE}", visible, columns
        )

    async def game_scores(self, player_id: int, match_ids: Sequence[int]) -> dict[int, list[int]]:
        """For each match, the points of each game: negative for those the player lost."""
        scores: dict[int, list[int]] = {match_id: [] for match_id in match_ids}
        for match_id, points, _game in await self._db.long_read(
            """SELECT match_id, iif(g.winner = (white_id = ?1 OR EXISTS (
                   SELECT 1 FROM members WHERE player_id = ?1 AND match_id = m.id AND color
               )), points, -points), number
               FROM games g JOIN matches m ON m.id = g.match_id
               WHERE match_id IN (SELECT value FROM json_each(?2)) AND chouette ISNULL
               UNION ALL
               SELECT match_id, sum(iif(number = box, -points, points)), game
               FROM members CROSS JOIN chouette_stakes USING (match_id)
               WHERE player_id = ?1 AND match_id IN (SELECT value FROM json_each(?2))
               AND number IN (box, member) GROUP BY match_id, game
               ORDER BY 1, 3""",
            (player_id, json.dumps(match_ids)),
        ):
            scores[match_id].append(points)
        return scores

    async def _listed(
        self,
        seats: str,
        visible: Visibility,
        given: Mapping[str, object],
        order: str = "closed_at DESC, id DESC",
    ) -> list[ListedMatch]:
        rows = await self._db.long_read(
            f"""SELECT s.*, message_id, {_CLOCK} FROM ({sides.WITH_SIDES.format(f"({seats})")}) s
                LEFT JOIN boards ON match_id = s.id ORDER BY {order}""",
            {
                **given,
                "server": visible.server_id,
                "here": visible.channel_id,
                "readable": json.dumps(visible.readable),
                "asker": visible.player_id,
                "closed": json.dumps(visible.closed),
            },
        )
        return [_listed(row) for row in rows]


def _is_awaited(row: Row, side: Side) -> bool:
    """Tell whether the side must act. A card or a vote waits for nobody in particular."""
    if row["status"] == Status.OFFERED:
        return row["color"] == Color.WHITE and not isinstance(side, Team)
    return row["color"] == row["to_act"] and not is_voting(side)


def _listed(row: Row) -> ListedMatch:
    status, color = Status(row["status"]), Color(row["color"])
    side = sides.listed_side(row, color)
    listed = ListedMatch(
        match_id=row["id"],
        place=place_of(row),
        origin=Origin(row["origin"], row["origin_id"]),
        conditions=conditions_of(row),
        status=status,
        player=side,
        opponent=None if row["opponent_id"] is None else sides.listed_side(row, color.opponent),
        score=(row["score"], row["opponent_score"]),
        awaited=_is_awaited(row, side),
        deadline=row["deadline"],
        closed_at=row["closed_at"],
        message_id=row["message_id"],
        paused_until=row["paused_until"],
        away_until=row["away_until"],
    )
    if row["chouette"] is None or row["member"] is None:
        return listed
    state = json.loads(row["chouette"])
    own = state["scores"][row["member"]]
    return listed._replace(score=(own, -own), awaited=row["member"] in state["awaited"])


async def has_finished_a_match(database: Database, server_id: int, player_id: int) -> bool:
    sql = "SELECT 1 FROM participants WHERE player_id = ? AND server_id = ? AND status = ? LIMIT 1"
    return await database.row(sql, (player_id, server_id, Status.FINISHED)) is not None
