"""A server's guests: people who play on real boards, and are not in its Discord."""

import secrets

from bot.matches.model.seats import GUEST_IDS, Player
from bot.runtime.storage.database import Database, Transaction
from bot.runtime.values.names import fold

HAND_OVER_MATCHES = (
    "UPDATE matches SET black_id = :member WHERE black_id = :guest",
    "UPDATE matches SET white_id = :member WHERE white_id = :guest",
)
"""These two columns hold all of a guest's matches, since a guest is never in a team."""
HAS_NO_MATCH = """NOT EXISTS (SELECT 1 FROM matches WHERE black_id = p.player_id)
    AND NOT EXISTS (SELECT 1 FROM matches WHERE white_id = p.player_id)"""
"""A condition on a guest's row of `players AS p`."""


def new_guest(name: str) -> Player:
    """Return a guest who is not yet stored."""
    return Player(secrets.choice(GUEST_IDS), name)


def save(tx: Transaction, server_id: int, guest: Player) -> None:
    tx.queue("INSERT OR IGNORE INTO players VALUES (?, ?, ?)", (guest.id, server_id, guest.name))


async def of_server(database: Database, server_id: int) -> list[Player]:
    """Return the guests in order of name."""
    rows = await database.rows(
        "SELECT player_id, name FROM players WHERE server_id = ? AND player_id BETWEEN ? AND ?",
        (server_id, GUEST_IDS[0], GUEST_IDS[-1]),
    )
    return sorted((Player(*row) for row in rows), key=lambda guest: fold(guest.name))


async def find(database: Database, server_id: int, name_or_id: str) -> Player | None:
    wanted = fold(name_or_id)
    guests = await of_server(database, server_id)
    return next((guest for guest in guests if wanted in (str(guest.id), fold(guest.name))), None)
