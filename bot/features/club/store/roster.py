"""Everyone who has played on a server, and what becomes of a guest's rows."""

from bot.matches.model.seats import GUEST_IDS, Player
from bot.matches.store import careers, guests
from bot.matches.store.personal import PersonalData
from bot.runtime.storage.database import Database, Transaction

PERSONAL = PersonalData(
    {"names_in_club_files": "SELECT server_id, name FROM aliases WHERE player_id = :id"},
    ["DELETE FROM aliases WHERE player_id = :id"],
)

_ADD_CAREERS = f"""INSERT INTO careers
    SELECT :member, server_id, variant, {", ".join(careers.TOTALS)} FROM careers
    WHERE player_id = :guest ON CONFLICT DO UPDATE
    SET {", ".join(f"{name} = {name} + excluded.{name}" for name in careers.TOTALS)}"""
_LINK = (
    "INSERT OR IGNORE INTO players VALUES (:member, :server, :name)",
    "INSERT OR REPLACE INTO aliases VALUES (:server, :guest_name, :member, NULL)",
    *guests.HAND_OVER_MATCHES,
    _ADD_CAREERS,
    "UPDATE OR IGNORE starting_ratings SET player_id = :member WHERE player_id = :guest",
    *(
        f"DELETE FROM {table} WHERE player_id = :guest"
        for table in ("starting_ratings", "careers", "standings", "players")
    ),
)


async def players(database: Database, server_id: int) -> list[Player]:
    """Return members, guests and the stand-ins of the erased."""
    sql = "SELECT player_id, name FROM players WHERE server_id = ? AND player_id <> 0"
    return [Player(*row) for row in await database.long_read(sql, (server_id,))]


async def aliases(database: Database, server_id: int) -> list[tuple[str, int]]:
    sql = "SELECT name, player_id FROM aliases WHERE server_id = ?"
    return [(row[0], row[1]) for row in await database.rows(sql, (server_id,))]


async def have_met(tx: Transaction, guest_id: int, member_id: int) -> bool:
    """Return whether the two have played each other, or entered the same tournament."""
    rows = await tx.execute(
        """SELECT 1 FROM seats WHERE player_id = :guest AND opponent_id = :member UNION ALL
           SELECT 1 FROM entrants a JOIN entrants b USING (tournament_id)
           WHERE a.player_id = :guest AND b.player_id = :member LIMIT 1""",
        {"guest": guest_id, "member": member_id},
    )
    return bool(rows)


def link(tx: Transaction, server_id: int, guest: Player, member: Player) -> None:
    """Give a member all that a guest has. The ratings must then be worked out afresh."""
    given = {"server": server_id, "guest": guest.id, "guest_name": guest.name}
    for sql in _LINK:
        tx.queue(sql, given | {"member": member.id, "name": member.name})


def drop_idle_guests(tx: Transaction, server_id: int) -> None:
    """Delete the guests who have no rating, match or tournament."""
    tx.queue(
        f"""DELETE FROM players AS p WHERE server_id = :server AND player_id BETWEEN :low AND :high
           AND {guests.HAS_NO_MATCH}
           AND player_id NOT IN (
               SELECT player_id FROM entrants UNION ALL
               SELECT player_id FROM starting_ratings WHERE server_id = :server UNION ALL
               SELECT winner_id FROM incoming_results UNION ALL
               SELECT loser_id FROM incoming_results)""",
        {"server": server_id, "low": GUEST_IDS[0], "high": GUEST_IDS[-1]},
    )
    tx.queue(
        "DELETE FROM careers WHERE server_id = ? AND NOT matches AND player_id < 0", (server_id,)
    )
