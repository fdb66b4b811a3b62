"""Reads and writes the two sides of a row in `matches`."""

import json
from collections.abc import Sequence

from bot.backgammon.rules import Color, Level
from bot.matches.model.seats import (
    ANONYMOUS,
    COMPUTER,
    Computer,
    Deciding,
    Player,
    Seat,
    Side,
    Team,
)
from bot.runtime.storage.database import Row, Transaction

TEAM_IDS = (-9_000_000_000_000_000_001, -9_000_000_000_000_000_002)
"""What a team's seat holds, by colour. They lie below the stand-ins for erased players."""

MEMBERS = """CASE WHEN m.teams NOTNULL THEN (
    SELECT json_group_array(json_array(t.color, t.number, t.player_id, n.name)) FROM members t
    CROSS JOIN players n ON (n.player_id, n.server_id) = (t.player_id, m.server_id)
    WHERE t.match_id = m.id) END AS members"""

WITH_SIDES = f"""SELECT m.*, b.name AS black_name, w.name AS white_name, {MEMBERS} FROM {{}} m
    LEFT JOIN players b ON (b.player_id, b.server_id) = (m.black_id, m.server_id)
    LEFT JOIN players w ON (w.player_id, w.server_id) = (m.white_id, m.server_id)"""
"""Selects what `side_of` reads. Format it with `matches`, or with a query of it in brackets."""
WINNER_AND_LOSER = "iif(winner, white_id, black_id), iif(winner, black_id, white_id)"
"""Selects their IDs from a rated match, in which no side is a team."""


def seat_id(side: Side, color: Color) -> int:
    """Return what `black_id` or `white_id` holds for the side."""
    return TEAM_IDS[color] if isinstance(side, Team) else side.id


def teams_column(sides: Sequence[Side]) -> str:
    return json.dumps([_team_fields(side) if isinstance(side, Team) else None for side in sides])


def _team_fields(team: Team) -> dict[str, object]:
    resigning = sorted(team.resigning)
    return {"deciding": team.deciding, "resigning": resigning, "answer_by": team.answer_by}


def side_of(row: Row, color: Color) -> Side:
    """Read one side of a match. Raise LookupError if a player is missing."""
    column = color.name.lower()
    if row[f"{column}_id"] != TEAM_IDS[color]:
        return _seat(row, row[f"{column}_id"], row[f"{column}_name"])
    return team_of(row, color)


def team_of(row: Row, color: Color) -> Team:
    fields = json.loads(row["teams"])[color]
    members = [each[1:] for each in sorted(json.loads(row["members"])) if each[0] == color]
    if [number for number, *_ in members] != list(range(len(members))):
        raise LookupError("a team member is missing")
    seats = tuple(_seat(row, player_id, name) for _, player_id, name in members)
    resigning = frozenset(fields["resigning"])
    return Team(seats, Deciding(fields["deciding"]), resigning, fields["answer_by"])


def listed_side(row: Row, color: Color) -> Side:
    """Read a side for a list, in which the computer has no level and damage stops nothing."""
    column = color.name.lower()
    if row[f"{column}_id"] == TEAM_IDS[color]:
        return side_of(row, color)
    return Player(row[f"{column}_id"], row[f"{column}_name"] or ANONYMOUS)


def _seat(row: Row, player_id: int, name: str | None) -> Seat:
    if name is None:
        raise LookupError("a player is missing")
    return Computer(Level(row["level"])) if player_id == COMPUTER.id else Player(player_id, name)


def player_ids(row: Row) -> tuple[int, ...]:
    """Return everyone who plays. The row needs `MEMBERS`, and may be of a damaged match."""
    seated = [row[seat] for seat in ("black_id", "white_id") if row[seat] not in (None, *TEAM_IDS)]
    return (*seated, *(player_id for _, _, player_id, _ in json.loads(row["members"] or "[]")))


def save_members(tx: Transaction, match_id: int, old: Sequence[Side], new: Sequence[Side]) -> None:
    """Store the difference between the members of the `old` sides and of the `new`."""
    before, now = _members(old), _members(new)
    tx.queue_many(
        "DELETE FROM members WHERE match_id = ? AND color = ? AND number = ?",
        [(match_id, color, number) for color, number, _ in before - now],
    )
    tx.queue_many(
        "INSERT INTO members VALUES (?, ?, ?, ?)", [(match_id, *each) for each in now - before]
    )


def _members(sides: Sequence[Side]) -> set[tuple[int, int, int]]:
    return {
        (color, number, member.id)
        for color, side in enumerate(sides)
        if isinstance(side, Team)
        for number, member in enumerate(side.members)
    }
