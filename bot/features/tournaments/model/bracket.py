"""The fixed bracket of a knockout with one life. Tables 2n and 2n + 1 feed the next round's n."""

from functools import cache
from itertools import count

from bot.features.tournaments.model.state import Pairing, Tournament


def first_round(size: int) -> list[tuple[int, int | None]]:
    """Return the first round's pairs of seeds.

    The top seeds get the byes, and meet each other as late as they can.
    """
    order = [0]
    while len(order) < size:
        order = [seed for high in order for seed in (high, 2 * len(order) - 1 - high)]
    return [
        (high, low if low < size else None)
        for high, low in zip(order[::2], order[1::2], strict=True)
    ]


def due(tournament: Tournament) -> list[Pairing]:
    """Return the pairings not yet made whose players are known."""
    if not tournament.rounds:
        return [Pairing(0, table, *pair) for table, pair in enumerate(first_round(tournament.size))]
    found = []
    # Who goes on from each table that is settled. A table that nobody reached is settled too.
    through = {table: p.winner for table, p in tournament.rounds[0].items() if p.result}
    for number in range(1, tournament.total_rounds or 0):
        made = tournament.rounds[number] if number < len(tournament.rounds) else {}
        before, through = through, {table: p.winner for table, p in made.items() if p.result}
        for table in sorted({feeder // 2 for feeder in before} - made.keys()):
            if 2 * table in before and 2 * table + 1 in before:
                pair = (before[2 * table], before[2 * table + 1])
                if known := [player for player in pair if player is not None]:
                    found.append(Pairing(number, table, known[0], known[1] if known[1:] else None))
                else:
                    through[table] = None
    return found


def following(tournament: Tournament, pairing: Pairing) -> list[Pairing]:
    """The pairings made so far on the way from this one to the final."""
    later = enumerate(tournament.rounds[pairing.round + 1 :], 1)
    return [found for steps, tables in later if (found := tables.get(pairing.table >> steps))]


@cache
def table_numbers(size: int) -> list[list[int]]:
    """Number the tables of each round for real boards, from 1. A bye has 0.

    Rounds overlap, so a match takes a table that one of its own players has just left.
    """
    unused = count(1)
    rounds = [[0 if low is None else next(unused) for _high, low in first_round(size)]]
    while len(last := rounds[-1]) > 1:
        feeders = zip(last[::2], last[1::2], strict=True)
        rounds.append([one or other or next(unused) for one, other in feeders])
    return rounds
