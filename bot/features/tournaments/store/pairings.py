"""Pairings, each in one row with its result and its fixture."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Mapping
from itertools import count
from typing import NamedTuple

from bot.features.tournaments.model.edition import Fixture
from bot.features.tournaments.model.state import Decision, Pairing, Result
from bot.matches.model.place import Place
from bot.matches.model.seed import Seed
from bot.runtime.storage.database import Database, Row, Transaction

_ONE = "tournament_id = ? AND round = ? AND table_number = ?"
_ROUNDS_AT_ONCE = 8


class Rounds(NamedTuple):
    """A tournament's first rounds, with their fixtures."""

    tables: tuple[Mapping[int, Pairing], ...] = ()
    fixtures: Mapping[int, Fixture] = {}

    def before(self, number: int) -> "Rounds":
        if number >= len(self.tables):
            return self
        earlier = {key: each for key, each in self.fixtures.items() if each.round < number}
        return Rounds(self.tables[:number], earlier)


async def load(database: Database, edition_id: int, known: Rounds) -> Rounds:
    """Reads only the rounds after those that are `known`."""
    rounds: dict[int, dict[int, Pairing]] = defaultdict(dict)
    fixtures, start = dict(known.fixtures), len(known.tables)
    async for row in _rows(database, edition_id, start):
        pairing_id, number, table, first, second, begun, decision, winner, *score = row[:10]
        secret, fingerprint, thread_id, match_id, one, other, *rest = row[10:]
        points = None if score[0] is None else (score[0], score[1])
        result = Result(Decision(decision), winner, points) if decision else None
        rounds[number][table] = Pairing(number, table, first, second, result, bool(begun))
        if secret:
            seed = Seed(secret, fingerprint)
            fixtures[pairing_id] = Fixture(
                pairing_id, number, table, seed, thread_id, match_id, (one, other), *rest
            )
    later = (rounds[number] for number in range(start, max(rounds, default=-1) + 1))
    return Rounds((*known.tables, *later), fixtures)


async def _rows(database: Database, edition_id: int, start: int) -> AsyncIterator[Row]:
    """Yield an edition's pairings, read in batches so that a long league holds up no move."""
    for first in count(start, _ROUNDS_AT_ONCE):
        last = first + _ROUNDS_AT_ONCE - 1
        rows = await database.rows(
            """SELECT id, round, table_number, first, second, begun, decision, winner, first_score,
                      second_score, secret, fingerprint, thread_id, match_id, first_ready,
                      second_ready, due_at, remind_at, shown_due, card_id
               FROM pairings WHERE tournament_id = ? AND round BETWEEN ? AND ?
               ORDER BY round, table_number""",
            (edition_id, first, last),
        )
        for row in rows:
            yield row
        if not rows or rows[-1]["round"] < last:
            return


def _outcome(pairing: Pairing) -> tuple[object, ...]:
    decision, winner, score = pairing.result or (None, None, None)
    return pairing.begun, decision, winner, *(score or (None, None))


def _dice(seed: Seed | None) -> tuple[object, object]:
    return (seed.secret, seed.fingerprint) if seed else (None, None)


async def add(tx: Transaction, edition_id: int, made: Mapping[Pairing, Seed | None]) -> list[int]:
    """Store new pairings. Those with a seed get a fixture. Return the IDs of the undecided."""
    ((latest,),) = await tx.execute("SELECT coalesce(max(id), 0) FROM pairings")
    tx.queue_many(
        """INSERT INTO pairings (tournament_id, round, table_number, first, second, begun,
               decision, winner, first_score, second_score, secret, fingerprint)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [(edition_id, *p[:4], *_outcome(p), *_dice(seed)) for p, seed in made.items()],
    )
    rows = await tx.execute("SELECT id FROM pairings WHERE id > ? AND decision ISNULL", (latest,))
    return [row[0] for row in rows]


async def update(tx: Transaction, edition_id: int, changed: Iterable[Pairing]) -> None:
    tx.queue_many(
        f"""UPDATE pairings SET begun = ?, decision = ?, winner = ?, first_score = ?,
            second_score = ? WHERE {_ONE}""",
        [(*_outcome(pairing), edition_id, pairing.round, pairing.table) for pairing in changed],
    )


async def remove(tx: Transaction, edition_id: int, undone: Iterable[Pairing]) -> None:
    rows = [(edition_id, pairing.round, pairing.table) for pairing in undone]
    tx.queue_many(f"DELETE FROM pairings WHERE {_ONE}", rows)


async def update_fixtures(tx: Transaction, changed: Iterable[Fixture]) -> None:
    tx.queue_many(
        """UPDATE pairings SET secret = ?, fingerprint = ?, thread_id = ?, match_id = ?,
           first_ready = ?, second_ready = ?, due_at = ?, remind_at = ?, shown_due = ?,
           card_id = ?
           WHERE id = ?""",
        [
            (
                *_dice(f.seed),
                f.thread_id,
                f.match_id,
                *f.ready,
                f.due_at,
                f.remind_at,
                f.shown_due,
                f.card_id,
                f.id,
            )
            for f in changed
        ],
    )


async def edition_of(database: Database, fixture_id: int) -> int | None:
    row = await database.row("SELECT tournament_id FROM pairings WHERE id = ?", (fixture_id,))
    return row[0] if row else None


async def in_thread(database: Database, thread_id: int) -> tuple[int, int] | None:
    """The edition and the fixture."""
    sql = "SELECT tournament_id, id FROM pairings WHERE thread_id = ?"
    row = await database.row(sql, (thread_id,))
    return (row[0], row[1]) if row else None


async def of_match(database: Database, match_id: int) -> tuple[int, int] | None:
    """Return the IDs of a match's edition and fixture. This works for a damaged match too."""
    sql = "SELECT tournament_id, id FROM pairings WHERE match_id = ?"
    row = await database.row(sql, (match_id,))
    return (row[0], row[1]) if row else None


async def between(
    database: Database, place: Place, player_ids: tuple[int, int], variant: str | None
) -> tuple[int, int] | None:
    """Return the edition and the fixture in which two players have yet to get a result.

    Of several, the one in this thread or channel comes first, and then one on real boards.
    """
    row = await database.row(
        """SELECT t.id, p.id FROM entrants a
           CROSS JOIN tournaments t ON t.id = a.tournament_id
           CROSS JOIN entrants b ON b.tournament_id = t.id AND b.player_id = ?2
           CROSS JOIN pairings p ON p.tournament_id = t.id AND decision ISNULL
               AND a.seed IN (first, second) AND b.seed IN (first, second)
           WHERE a.player_id = ?1 AND server_id = ?3 AND stage = 'running'
               AND variant = coalesce(?5, variant)
           ORDER BY thread_id IS NOT ?4, channel_id <> ?4, NOT real_boards, p.id""",
        (*player_ids, place.server_id, place.channel_id, variant),
    )
    return (row[0], row[1]) if row else None
