"""How a chouette is stored: its present state in `matches`, and a row for each settled cube."""

import json
from itertools import groupby
from typing import Any

from bot.backgammon.rules import Color, Cube
from bot.backgammon.rules.chouette import Call, Chouette, Played, Stake
from bot.matches.model.standings import Share
from bot.matches.model.table import Table
from bot.runtime.storage.database import Database, Transaction


def column(table: Table) -> str:
    """Return the state as JSON. `awaited` is there for lists, which load no match."""
    chouette = table.chouette
    assert chouette is not None
    last = chouette.last
    return json.dumps(
        {
            "box": chouette.box,
            "stakes": [_fields(stake) for stake in chouette.stakes],
            "scores": chouette.scores,
            "joining": chouette.joining,
            "leaving": sorted(chouette.leaving),
            "alone": sorted(chouette.alone),
            "last": last and [last.number, last.box, [_fields(stake) for stake in last.stakes]],
            "awaited": table.awaited_members,
        }
    )


def read(text: str) -> Chouette:
    state = json.loads(text)
    last = state["last"]
    return Chouette(
        state["box"],
        tuple(map(_stake, state["stakes"])),
        tuple(state["scores"]),
        tuple(state["joining"]),
        frozenset(state["leaving"]),
        frozenset(state["alone"]),
        last and Played(last[0], last[1], tuple(map(_stake, last[2]))),
    )


def _fields(stake: Stake) -> dict[str, object]:
    return stake._asdict() | {"cube": (stake.cube.value, stake.cube.owner)}


def _stake(fields: dict[str, Any]) -> Stake:
    value, owner = fields["cube"]
    cube = Cube(value, None if owner is None else Color(owner))
    return Stake(**fields)._replace(cube=cube, calls=_calls(fields["calls"]))


def _calls(stored: list[Any]) -> tuple[Call, ...]:
    return tuple(Call(*call) for call in stored)


def add_game(tx: Transaction, match_id: int, game: Played) -> None:
    tx.queue_many(
        "INSERT INTO chouette_stakes VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (match_id, game.number, turn, game.box, s.member, s.points, json.dumps(s.calls))
            for turn, s in enumerate(game.stakes)
        ],
    )


async def games(database: Database, match_id: int) -> list[Played]:
    """Return the finished games. Their stakes have the calls and the points, but not the cube."""
    rows = await database.long_read(
        "SELECT * FROM chouette_stakes WHERE match_id = ? ORDER BY game, turn", (match_id,)
    )
    return [
        Played(
            number,
            box,
            tuple(
                Stake(row["member"], calls=_calls(json.loads(row["calls"])), points=row["points"])
                for row in stakes
            ),
        )
        for (number, box), stakes in groupby(rows, lambda row: (row["game"], row["box"]))
    ]


async def shares(tx: Transaction, match_id: int) -> list[Share]:
    """Return what the chouette adds to the points table, for each person who is not erased."""
    rows = await tx.execute(
        """SELECT player_id, points, won, lost FROM chouette_shares
           WHERE match_id = ? AND player_id > 0""",
        (match_id,),
    )
    return [Share(*row) for row in rows]
