"""Checks the coach's reasons for real mistakes against GNU Backgammon's equities."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from bot.backgammon.engine import Hint, PlayFacts, find_play, grade
from bot.backgammon.engine.analysis.reasons import Reason, find_reasons
from bot.backgammon.notation.ids import read_id
from bot.backgammon.rules import OFF, Dice, GameLog, Match, Move, Position, Step, events

LEVEL = 0.02
"""Plays that are closer than this are equally good."""

Costs = dict[Position, float]
"""What each play costs, by the position that it leaves, the best first."""


class Finding(NamedTuple):
    is_blunder: bool
    reasons: tuple[Reason, ...]
    good_play_lacks: bool
    bad_play_has: bool

    @property
    def is_contradicted(self) -> bool:
        return self.good_play_lacks or self.bad_play_has


def costs_by_turn(games: Sequence[GameLog], turns: Iterable[dict[str, Any]]) -> dict[Match, Costs]:
    """Pair each turn of a match with the plays that GNU Backgammon ranked for it."""
    waiting = defaultdict(list)
    for turn in turns:
        position = read_id(f"Position ID: {turn['board']}").game.position
        best = max(equity for _, equity in turn["plays"])
        costs = {_after(position, steps): best - equity for steps, equity in turn["plays"]}
        waiting[position, Dice(*turn["dice"]).pips].append(costs)
    return {
        before: ranked.pop(0)
        for game in games
        for before, action, _ in events(*game)
        if isinstance(action, Move)
        and (ranked := waiting[before.game.position, before.game.dice.pips])
    }


def check(match: Match, hint: Hint, move: Move, costs: Costs) -> Finding:
    """Find the reasons for a mistake, and look for plays that contradict them."""
    position, made = match.game.position, find_play(match, hint, move)
    is_blunder = grade(match, hint, move).is_blunder
    if not (reasons := find_reasons(position, hint.plays, made)):
        return Finding(is_blunder, (), False, False)
    cost = costs[made.result]
    against = {reason: PlayFacts(position, reason.worse.result) for reason in reasons}

    def has(result: Position) -> bool:
        play = PlayFacts(position, result)
        return all(reason.favours(play, worse) for reason, worse in against.items())

    good = [play for play, loss in costs.items() if loss < LEVEL]
    bad = [play for play, loss in costs.items() if loss >= cost]
    return Finding(is_blunder, reasons, not all(map(has, good)), any(map(has, bad)))


def _after(position: Position, steps: Iterable[Sequence[int]]) -> Position:
    for source, target in sorted(steps, reverse=True):
        hit = target != OFF and position.opposing(target) == 1
        position = position.after(Step(source, target, source - target, hit))
    return position
