"""Reading a log of actions back into states and games."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from bot.backgammon.rules.actions import Action, Forfeit, Roll
from bot.backgammon.rules.game import Phase
from bot.backgammon.rules.match import Match
from bot.backgammon.rules.referee import apply, next_game


class Event(NamedTuple):
    """An action with the match on either side of it."""

    before: Match
    action: Action
    after: Match

    @property
    def ends_a_game(self) -> bool:
        return len(self.after.results) > len(self.before.results)


class GameLog(NamedTuple):
    """One game: the match as it stood before the opening roll, and what happened from there."""

    start: Match
    actions: tuple[Action, ...]


def replay(start: Match, actions: Iterable[Action]) -> Match:
    return reduce(apply, actions, start)


def events(start: Match, actions: Iterable[Action]) -> Iterator[Event]:
    before = start
    for action in actions:
        after = apply(before, action)
        yield Event(before, action, after)
        before = after


def split_games(start: Match, actions: Iterable[Action]) -> list[GameLog]:
    games: list[tuple[Match, list[Action]]] = [(start, [])]
    for before, action, _ in events(start, actions):
        if before.game.phase is Phase.OVER and isinstance(action, Roll | Forfeit):
            games.append((next_game(before), []))
        games[-1][1].append(action)
    return [GameLog(opening, tuple(log)) for opening, log in games if log]
