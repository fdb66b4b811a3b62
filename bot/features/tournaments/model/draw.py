"""Pairing a whole round at once: by rotation in a league, and otherwise by results so far."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

import rustworkx

from bot.features.tournaments.model.standings import Record

Pair = tuple[int, int | None]

# Each fault outweighs any number of the lesser ones in a field of 128.
_SECOND_BYE, _REMATCH, _SCORE_GAP = 10**16, 10**12, 10**5


def rotation(size: int, number: int) -> list[Pair]:
    """Round `number` of everyone against everyone. In an odd field one player rests."""
    circle = size - 1 + size % 2
    # Counted down, so that the top two seeds meet last.
    pivot = (circle + 1) // 2 * (circle - number) % circle
    pairs = [
        ((pivot + step) % circle, (pivot - step) % circle) for step in range(1, circle // 2 + 1)
    ]
    if size % 2 == 0:
        pairs.append((pivot, size - 1))
    return [(min(pair), max(pair)) for pair in sorted(pairs, key=min)]


def by_score(scores: Mapping[int, int], records: Sequence[Record]) -> list[Pair]:
    """The best pairing of the players in `scores`, leaders first and any bye last.

    In order of importance: no second bye, no rematch, like scores together, and among like
    scores the top half of the seeds against the bottom half.
    """
    order = sorted(scores, key=lambda player: (-scores[player], player))
    level = Counter(scores.values())
    met = {player: Counter(records[player].opponents) for player in order}
    costs = {}
    for (high, one), (low, other) in combinations(enumerate(order), 2):
        gap = scores[one] - scores[other]
        apart = 1 if gap else level[scores[one]] // 2
        costs[high, low] = (
            _REMATCH * met[one].get(other, 0) + _SCORE_GAP * gap**2 + abs(low - high - apart)
        )
    nobody = len(order)
    if nobody % 2:
        for rank, player in enumerate(order):
            record, gap = records[player], scores[player] - scores[order[-1]]
            # Someone who has just come in wants a match, and has not earned a free point.
            newcomer = 2 * (record.missed > 0 and not record.opponents)
            costs[rank, nobody] = (
                _SECOND_BYE * record.byes + _SCORE_GAP * (gap**2 + newcomer) + 64 * (nobody - rank)
            )
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    ceiling = max(costs.values()) + 1
    graph.extend_from_weighted_edge_list([(*pair, ceiling - cost) for pair, cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    ranks = sorted((sorted(pair) for pair in matching), key=lambda pair: (nobody in pair, pair))
    return [(order[high], None if low == nobody else order[low]) for high, low in ranks]
