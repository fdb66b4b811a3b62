"""Pairs a whole round at once: by rotation in a league, and otherwise by results so far."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations

from bot.features.tournaments.model.standings import Record

Pair = tuple[int, int | None]
_Edge = tuple[int, int]
"""Two seeds, the lower number first. The second may be `_BYE`."""

_BYE = 10**6
# Each fault outweighs any number of the lesser ones in a field of 128.
_SECOND_BYE, _REMATCH, _LEADERS_APART, _SCORE_GAP = 10**18, 10**14, 10**11, 10**5
_TRIES = 24
"""At finding the rounds still to come. Where they exist, about every second try finds them."""


def rotation(seeds: Sequence[int], number: int) -> list[Pair]:
    """Return round `number` of everyone against everyone. In an odd field one player rests."""
    size = len(seeds)
    circle = size - 1 + size % 2
    if number >= circle:
        return []
    # Counted down, so that the top two seeds meet last.
    pivot = (circle + 1) // 2 * (circle - number) % circle
    pairs = [
        ((pivot + step) % circle, (pivot - step) % circle) for step in range(1, circle // 2 + 1)
    ]
    if size % 2 == 0:
        pairs.append((pivot, size - 1))
    return [(seeds[min(pair)], seeds[max(pair)]) for pair in sorted(pairs, key=min)]


def by_score(scores: Mapping[int, int], records: Sequence[Record]) -> list[Pair]:
    """Pair the players in `scores`, with as few second byes and rematches as there can be."""
    return _as_tables(_cheapest(_costs(scores, records)), scores)


def swiss(scores: Mapping[int, int], records: Sequence[Record], later_rounds: int) -> list[Pair]:
    """Pair a round with no rematch or second bye, or return nothing if that cannot be done.

    The pairing leaves room for the later rounds to be drawn in the same way.
    """
    costs = {edge: cost for edge, cost in _costs(scores, records).items() if cost < _REMATCH}
    tables = (len(scores) + 1) // 2
    best = _cheapest(costs)
    if len(best) < tables:
        return []
    fewest_choices = min(Counter(chain(*costs)).values())
    # Dirac's theorem: there is a full pairing while everyone may meet half of the field.
    if fewest_choices - later_rounds < tables:
        for later in range(min(later_rounds, fewest_choices - 1), 0, -1):
            for drawn in _candidates(costs, best):
                if _schedule(costs.keys() - drawn, tables, later):
                    return _as_tables(drawn, scores)
            # The last round was chosen because this same search succeeded.
            if rounds := _schedule(costs, tables, later + 1):
                return _as_tables(min(rounds, key=lambda r: sum(costs[e] for e in r)), scores)
    return _as_tables(best, scores)


def _candidates(costs: Mapping[_Edge, int], best: set[_Edge]) -> Iterator[set[_Edge]]:
    """Yield the best pairing, and then the best without each of its pairs."""
    yield best
    others = (_cheapest({e: c for e, c in costs.items() if e != out}) for out in sorted(best))
    full = (drawn for drawn in others if len(drawn) == len(best))
    yield from sorted(full, key=lambda drawn: sum(costs[edge] for edge in drawn))


def _schedule(edges: Iterable[_Edge], tables: int, count: int) -> list[set[_Edge]]:
    """Look for `count` full rounds that share no pair. The same edges give the same answer."""
    chance, ordered = random.Random(0), sorted(edges)
    for _try in range(_TRIES):
        left, rounds = {edge: chance.getrandbits(30) for edge in ordered}, []
        while len(drawn := _cheapest(left)) == tables:
            rounds.append(drawn)
            if len(rounds) == count:
                return rounds
            left = {edge: cost for edge, cost in left.items() if edge not in drawn}
        if not rounds:
            break
    return []


def _ranked(scores: Mapping[int, int]) -> list[int]:
    return sorted(scores, key=lambda player: (-scores[player], player))


def _costs(scores: Mapping[int, int], records: Sequence[Record]) -> dict[_Edge, int]:
    """Price each pair and each bye.

    In order of importance: no second bye, no rematch, the leaders together, like scores together,
    and among like scores the top half of the seeds against the bottom half.
    """
    order, level = _ranked(scores), Counter(scores.values())
    top, bottom = scores[order[0]], scores[order[-1]]
    met = {player: Counter(records[player].opponents) for player in order}
    costs = {}
    for (high, one), (low, other) in combinations(enumerate(order), 2):
        gap = scores[one] - scores[other]
        apart = 1 if gap else level[scores[one]] // 2
        costs[min(one, other), max(one, other)] = (
            _REMATCH * met[one].get(other, 0)
            + _LEADERS_APART * gap * (scores[one] == top)
            + _SCORE_GAP * gap**2
            + abs(low - high - apart)
        )
    if len(order) % 2:
        for rank, player in enumerate(order):
            record, gap = records[player], scores[player] - bottom
            # Someone who has just come in wants a match, and has not earned a free point.
            newcomer = 2 * (record.missed > 0 and not record.opponents)
            costs[player, _BYE] = (
                _SECOND_BYE * record.byes
                + _LEADERS_APART * (gap + 1) * (scores[player] == top)
                + _SCORE_GAP * (gap**2 + newcomer)
                + 64 * (len(order) - rank)
            )
    return costs


def _cheapest(costs: Mapping[_Edge, int]) -> set[_Edge]:
    """Return as many pairs as can be made, at the lowest cost."""
    import rustworkx  # it takes 3 MB, and only a Swiss draw needs it

    players = sorted(set(chain(*costs)))
    node, ceiling = {p: n for n, p in enumerate(players)}, max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(
        [(node[one], node[other], ceiling - cost) for (one, other), cost in costs.items()]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return {(players[min(pair)], players[max(pair)]) for pair in matching}


def _as_tables(drawn: set[_Edge], scores: Mapping[int, int]) -> list[Pair]:
    """Put the leaders first, and any bye last."""
    rank = {player: n for n, player in enumerate([*_ranked(scores), _BYE])}
    pairs = [sorted(edge, key=rank.__getitem__) for edge in drawn]
    pairs.sort(key=lambda pair: (_BYE in pair, rank[pair[0]]))
    return [(high, None if low == _BYE else low) for high, low in pairs]
