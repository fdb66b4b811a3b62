"""Reads and writes a tournament with its entrants. Only what has changed is written."""

import json
from dataclasses import replace

from bot.features.tournaments.model.edition import Edition, Listing, Stage, TournamentSetup
from bot.features.tournaments.model.state import System, Tournament
from bot.features.tournaments.model.times import Repeat
from bot.features.tournaments.store import pairings
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.matches.store.match_columns import conditions_columns, conditions_of
from bot.runtime.storage.database import Database, Row, Transaction


def _shared(edition: Edition) -> dict[str, object]:
    """The columns that are the same in every edition of a series."""
    setup = edition.setup._asdict()
    return {
        "server_id": edition.place.server_id,
        "channel_id": edition.place.channel_id,
        "series_id": edition.series_id,
        "creator_id": edition.creator_id,
        **conditions_columns(setup.pop("conditions")),
        **setup,
    }


async def add(tx: Transaction, edition: Edition) -> int:
    values = {**_shared(edition), "number": edition.number, "starts_at": edition.starts_at}
    marks = ", ".join(f":{column}" for column in values)
    sql = f"INSERT INTO tournaments ({', '.join(values)}) VALUES ({marks}) RETURNING id"
    return int((await tx.execute(sql, values))[0][0])


async def add_next(tx: Transaction, edition: Edition, starts_at: float) -> int | None:
    """None if that edition exists already."""
    shared = ", ".join(_shared(edition))
    added = await tx.execute(
        f"""INSERT OR IGNORE INTO tournaments ({shared}, number, starts_at)
            SELECT {shared}, number + 1, ? FROM tournaments WHERE id = ? RETURNING id""",
        (starts_at, edition.id),
    )
    return added[0][0] if added else None


async def update(tx: Transaction, old: Edition, new: Edition) -> None:
    redraw, sizes = not new.looks_like(old), json.dumps(new.tournament.divisions)
    await tx.execute(
        """UPDATE tournaments SET stage = ?, starts_at = ?, swiss_rounds = ?, champion = ?,
           division_sizes = ?, revision = revision + ? WHERE id = ?""",
        (
            new.stage,
            new.starts_at,
            new.tournament.swiss_rounds,
            new.champion,
            sizes,
            redraw,
            new.id,
        ),
    )
    if len(new.entrants) < len(old.entrants):
        sql = "DELETE FROM entrants WHERE tournament_id = ? AND seed >= ?"
        await tx.execute(sql, (new.id, len(new.entrants)))
    tx.queue_many(
        """INSERT INTO entrants (tournament_id, seed, player_id, name) VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET player_id = excluded.player_id, name = excluded.name""",
        [
            (new.id, seed, *player)
            for seed, player in enumerate(new.entrants)
            if old.entrants[seed : seed + 1] != (player,)
        ],
    )
    tx.queue_many(
        "UPDATE entrants SET withdrawn = NOT withdrawn WHERE tournament_id = ? AND seed = ?",
        [(new.id, seed) for seed in old.tournament.withdrawn ^ new.tournament.withdrawn],
    )


async def mark_shown(
    database: Database, edition_id: int, revision: int, message_id: int | None
) -> None:
    sql = "UPDATE tournaments SET shown = ?, message_id = ? WHERE id = ?"
    await database.write(sql, (revision, message_id, edition_id))


async def mark_crowned(database: Database, edition_id: int, message_id: int | None) -> None:
    sql = "UPDATE tournaments SET crowning_id = ? WHERE id = ?"
    await database.write(sql, (message_id, edition_id))


async def load(database: Database, edition_id: int, known: pairings.Rounds) -> Edition | None:
    row = await database.row("SELECT * FROM tournaments WHERE id = ?", (edition_id,))
    if row is None:
        return None
    entrants = await database.rows(
        "SELECT * FROM entrants WHERE tournament_id = ? ORDER BY seed", (edition_id,)
    )
    rounds, fixtures = await pairings.load(database, edition_id, known)
    setup = _setup_of(row)
    tournament = Tournament(setup.system, len(entrants), setup.lives, row["swiss_rounds"])
    withdrawn = frozenset(entrant["seed"] for entrant in entrants if entrant["withdrawn"])
    return Edition(
        id=edition_id,
        place=Place(row["server_id"], row["channel_id"]),
        series_id=row["series_id"],
        number=row["number"],
        creator_id=row["creator_id"],
        setup=setup,
        stage=Stage(row["stage"]),
        starts_at=row["starts_at"],
        entrants=tuple(Player(entrant["player_id"], entrant["name"]) for entrant in entrants),
        tournament=replace(
            tournament,
            withdrawn=withdrawn,
            rounds=rounds,
            crowned=row["champion"],
            divisions=tuple(json.loads(row["division_sizes"])),
        ),
        fixtures=fixtures,
        champion=row["champion"],
        revision=row["revision"],
        shown=row["shown"],
        message_id=row["message_id"],
        crowning_id=row["crowning_id"],
    )


def _setup_of(row: Row) -> TournamentSetup:
    return TournamentSetup(
        name=row["name"],
        system=System(row["system"]),
        conditions=conditions_of(row),
        lives=row["lives"],
        rounds=row["rounds"],
        seeded=bool(row["seeded"]),
        round_time=row["round_time"],
        repeat=Repeat(row["repeat"]) if row["repeat"] else None,
        first_start=row["first_start"],
        role_id=row["role_id"],
        real_boards=bool(row["real_boards"]),
        divisions=row["divisions"],
    )


async def listings(database: Database, server_id: int) -> list[Listing]:
    """Newest first."""
    rows = await database.long_read(
        """SELECT id, channel_id, name, number, stage, creator_id,
                  EXISTS (SELECT 1 FROM pairings WHERE tournament_id = t.id)
           FROM tournaments t WHERE server_id = ? ORDER BY id DESC""",
        (server_id,),
    )
    return [
        Listing(r[0], Place(server_id, r[1]), r[2], r[3], Stage(r[4]), r[5], bool(r[6]))
        for r in rows
    ]


async def finished_in_series(database: Database, edition: Edition) -> list[int]:
    rows = await database.rows(
        """SELECT id FROM tournaments WHERE server_id = ? AND series_id = ? AND stage = 'finished'
           ORDER BY number""",
        (edition.place.server_id, edition.series_id),
    )
    return [row[0] for row in rows]


async def places_in_use(database: Database) -> list[Place]:
    rows = await database.long_read(
        """SELECT server_id, channel_id, NULL FROM tournaments WHERE stage IN ('open', 'running')
           UNION ALL SELECT server_id, thread_id, channel_id FROM tournaments t
           CROSS JOIN pairings ON tournament_id = t.id
           WHERE stage = 'running' AND thread_id IS NOT NULL AND NOT begun AND decision IS NULL"""
    )
    return [Place(*row) for row in rows]


async def entered_by(database: Database, player_id: int) -> list[int]:
    rows = await database.rows(
        "SELECT tournament_id FROM entrants WHERE player_id = ?", (player_id,)
    )
    return [row[0] for row in rows]


async def joined_by(database: Database, player_id: int) -> list[int]:
    """Return the editions that the player has entered and not left."""
    sql = "SELECT tournament_id FROM entrants WHERE player_id = ? AND NOT withdrawn"
    return [row[0] for row in await database.rows(sql, (player_id,))]


async def titles(database: Database, server_id: int, player_id: int) -> int:
    ((won,),) = await database.rows(
        """SELECT count(*) FROM entrants e CROSS JOIN tournaments t ON t.id = e.tournament_id
           WHERE player_id = ? AND server_id = ? AND champion = seed""",
        (player_id, server_id),
    )
    return int(won)


async def ratings(database: Database, edition: Edition) -> dict[int, float]:
    """Of the entrants who have one in this variant."""
    rows = await database.rows(
        """SELECT player_id, value FROM entrants CROSS JOIN standings USING (player_id)
           WHERE tournament_id = ? AND server_id = ? AND variant = ? AND ladder = 'rating'""",
        (edition.id, edition.place.server_id, edition.setup.conditions.terms.variant.key),
    )
    return {row[0]: row[1] for row in rows}
