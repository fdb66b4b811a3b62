"""Loading and saving tables."""

import asyncio
import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import reduce

from bot.engine import Level
from bot.rules import VARIANTS, Color, Format, Match, Position, Terms
from bot.storage import actions, standings
from bot.storage.database import Database, Row, Transaction
from bot.storage.table import (
    TERMINAL,
    Alarm,
    Cause,
    Entry,
    Offer,
    Place,
    Player,
    Proposal,
    RatingChange,
    Status,
    Table,
)

OPEN = "status IN ('offered', 'playing')"
"""Spelt as the partial index spells it, or SQLite would not use the index."""


def board_key(position: Position) -> bytes:
    """The same for a board whoever is on turn, whichever the colours and the variant."""
    return b"".join(sorted(bytes(side[1:]) for side in position))


class Matches:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def add(self, table: Table, entries: Sequence[Entry], now: float) -> Table:
        """Stores a new table, and returns it with its number."""
        offer, terms = table.offer, table.offer.terms
        columns = {
            **table.place._asdict(),
            **_changing_columns(table, now),
            "event_id": table.event_id,
            "created_at": now,
            "black_id": table.black.id,
            "variant": terms.variant.key,
            "format": terms.format,
            "length": terms.length,
            "cube": terms.cube,
            "crawford": terms.crawford,
            "jacoby": terms.jacoby,
            "beavers": terms.beavers,
            "rated": offer.rated,
            "hints": offer.hints,
            "level": offer.level,
            "time_limit": offer.time_limit,
            "seed": table.seed,
            "fingerprint": table.fingerprint,
        }
        async with self._db.transaction() as tx:
            cursor = await tx.execute(
                f"INSERT INTO matches ({', '.join(columns)}) VALUES (:{', :'.join(columns)})",
                columns,
            )
            assert cursor.lastrowid is not None
            table = replace(table, id=cursor.lastrowid)
            await _save_names(tx, table)
            await _append(tx, table, entries)
        return table

    async def save(self, old: Table, new: Table, entries: Sequence[Entry], now: float) -> Table:
        """Commits a change with all that follows from it: game scores, ratings and points."""
        columns = _changing_columns(new, now)
        if not old.is_open:
            del columns["closed_at"]
        if old.white == new.white:
            del columns["white_id"]
        async with self._db.transaction() as tx:
            await _append(tx, new, entries)
            assignments = ", ".join(f"{name} = ?" for name in columns)
            await tx.execute(
                f"UPDATE matches SET {assignments} WHERE id = ?", (*columns.values(), new.id)
            )
            if (old.black, old.white) != (new.black, new.white):
                await _save_names(tx, new)
            for number in range(len(old.match.results), len(new.match.results)):
                game = new.match.results[number]
                await tx.execute(
                    "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)",
                    (new.id, number + 1, game.winner, game.points, game.win, game.ending),
                )
            if new.offer.rated and new.status is not old.status:
                if new.status is Status.FINISHED:
                    new = replace(new, rating_changes=await standings.count(tx, new, now))
                elif new.status is Status.VOID:
                    await standings.discount(tx, new)
                    new = replace(new, rating_changes=())
            if new.status is Status.VOID:
                await standings.rank_by_pr(tx, new.id)
        return new

    async def mark_shown(self, table: Table) -> None:
        await self._db.write(
            "UPDATE matches SET shown = ?, message_id = ?, turn_shown = ?, "
            "deadline = ?, alarm = ?, alarm_at = ? WHERE id = ?",
            (
                table.shown,
                table.message_id,
                table.turn_shown,
                table.deadline,
                table.alarm,
                table.alarm_at,
                table.id,
            ),
        )

    async def load(self, match_id: int) -> Table | None:
        row = await self._db.row(
            """SELECT m.*, b.name AS black_name, w.name AS white_name FROM matches m
               JOIN players b ON (b.player_id, b.server_id) = (m.black_id, m.server_id)
               LEFT JOIN players w ON (w.player_id, w.server_id) = (m.white_id, m.server_id)
               WHERE id = ?""",
            (match_id,),
        )
        if row is None:
            return None
        changes = await self._db.rows(
            "SELECT old, new FROM rating_changes WHERE match_id = ? ORDER BY color", (match_id,)
        )
        table = replace(_table(row), rating_changes=tuple(RatingChange(*c) for c in changes))
        return await asyncio.to_thread(reduce, Table.after, await self.log(match_id), table)

    async def log(self, match_id: int) -> list[Entry]:
        rows = await self._db.rows(
            "SELECT kind, detail, color, cause, event_id FROM actions "
            "WHERE match_id = ? ORDER BY version",
            (match_id,),
        )
        return [
            Entry(actions.decode(kind, detail, _color(by)), _color(by), Cause(cause), event_id)
            for kind, detail, by, cause, event_id in rows
        ]

    async def open_in(self, channel_id: int) -> int | None:
        ids = await self._ids(f"channel_id = ? AND {OPEN}", channel_id)
        return next(iter(ids), None)

    async def latest_in(self, channel_id: int, *, ended: bool) -> int | None:
        """The last match that began in a channel, or the last that also ended."""
        ids = await self._ids(
            "channel_id = ? AND (status IN ('finished', 'aborted', 'expired', 'void') "
            "OR status = 'playing' AND NOT ?) ORDER BY id DESC LIMIT 1",
            channel_id,
            ended,
        )
        return next(iter(ids), None)

    async def open_under(self, channel_id: int) -> list[int]:
        """In a channel or any of its threads."""
        return await self._ids(f"? IN (channel_id, parent_id) AND {OPEN}", channel_id)

    async def open_for(self, player_id: int) -> list[int]:
        return await self._ids(
            f"(black_id = ? OR white_id = ?) AND {OPEN} ORDER BY id", player_id, player_id
        )

    async def challenges_by(self, player_id: int, server_id: int) -> list[int]:
        """Those that no other person has agreed to: unanswered, or against the computer."""
        return await self._ids(
            "black_id = ? AND server_id = ? "
            "AND (status = 'offered' OR status = 'playing' AND level IS NOT NULL)",
            player_id,
            server_id,
        )

    async def made_by_event(self, server_id: int, event_id: int) -> bool:
        return bool(await self._ids("server_id = ? AND event_id = ?", server_id, event_id))

    async def due(self, now: float) -> list[int]:
        return await self._ids("alarm_at <= ? ORDER BY alarm_at", now)

    async def unshown(self) -> list[int]:
        return await self._ids("shown < revision AND server_id <> ?", TERMINAL)

    async def any_live(self, server_id: int, positions: Collection[Position]) -> bool:
        """Whether people on this server are playing one of these boards without hints."""
        keys = json.dumps([board_key(position).hex().upper() for position in positions])
        live = await self._ids(
            "server_id = ? AND board IS NOT NULL "
            "AND hex(board) IN (SELECT value FROM json_each(?)) LIMIT 1",
            server_id,
            keys,
        )
        return bool(live)

    async def _ids(self, condition: str, *parameters: object) -> list[int]:
        rows = await self._db.rows(f"SELECT id FROM matches WHERE {condition}", parameters)
        return [row["id"] for row in rows]


def _changing_columns(table: Table, now: float) -> dict[str, object]:
    match = table.match
    guarded = table.status is Status.PLAYING and not table.offer.hints
    return {
        "white_id": table.white.id if table.white else None,
        "status": table.status,
        "revision": table.revision,
        "deadline": table.deadline,
        "turn_shown": table.turn_shown,
        "time_left": table.time_left,
        "alarm": table.alarm,
        "alarm_at": table.alarm_at,
        "proposal": table.proposal,
        "proposer": table.proposer,
        "rolling_on": table.rolling_on,
        "closed_by": table.closed_by,
        "closed_at": None if table.is_open else now,
        "to_act": table.to_act,
        "black_score": match.score[Color.BLACK],
        "white_score": match.score[Color.WHITE],
        "winner": match.winner,
        "board": board_key(match.game.position) if guarded else None,
    }


async def _append(tx: Transaction, table: Table, entries: Sequence[Entry]) -> None:
    first = table.version - len(entries) + 1
    await tx.executemany(
        "INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (table.id, version, e.event_id, e.cause, e.color, *actions.encode(e.action))
            for version, e in enumerate(entries, first)
        ],
    )


async def _save_names(tx: Transaction, table: Table) -> None:
    await tx.executemany(
        "INSERT OR REPLACE INTO players VALUES (?, ?, ?)",
        [(p.id, table.place.server_id, p.name) for p in (table.black, table.white) if p],
    )


def _color(value: int | None) -> Color | None:
    return None if value is None else Color(value)


def place_of(row: Row) -> Place:
    return Place(row["server_id"], row["channel_id"], row["parent_id"], bool(row["private"]))


def offer_of(row: Row) -> Offer:
    terms = Terms(
        variant=VARIANTS[row["variant"]],
        format=Format(row["format"]),
        length=row["length"],
        cube=bool(row["cube"]),
        crawford=bool(row["crawford"]),
        jacoby=bool(row["jacoby"]),
        beavers=bool(row["beavers"]),
    )
    level = row["level"] and Level(row["level"])
    return Offer(terms, bool(row["rated"]), bool(row["hints"]), level, row["time_limit"])


def _table(row: Row) -> Table:
    """The table as it is now, but with its match still at the start."""
    offer = offer_of(row)
    return Table(
        id=row["id"],
        place=place_of(row),
        offer=offer,
        black=Player(row["black_id"], row["black_name"]),
        white=None if row["white_id"] is None else Player(row["white_id"], row["white_name"]),
        seed=row["seed"],
        fingerprint=row["fingerprint"],
        match=Match.start(offer.terms),
        event_id=row["event_id"],
        status=Status(row["status"]),
        revision=row["revision"],
        shown=row["shown"],
        message_id=row["message_id"],
        deadline=row["deadline"],
        turn_shown=bool(row["turn_shown"]),
        time_left=row["time_left"],
        alarm=row["alarm"] and Alarm(row["alarm"]),
        alarm_at=row["alarm_at"],
        proposal=row["proposal"] and Proposal(row["proposal"]),
        proposer=_color(row["proposer"]),
        rolling_on=_color(row["rolling_on"]),
        closed_by=row["closed_by"],
    )
