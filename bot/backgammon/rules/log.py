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


def events_by_game(start: Match, actions: Iterable[Action]) -> Iterator[list[Event]]:
    """Yield each game's events. A later game starts from its checkers set up anew."""
    game: list[Event] = []
    for event in events(start, actions):
        if event.before.game.phase is Phase.OVER and isinstance(event.action, Roll | Forfeit):
            if game:
                yield game
            game = [event._replace(before=next_game(event.before))]
        else:
            game.append(event)
    if game:
        yield game


def split_games(start: Match, actions: Iterable[Action]) -> list[GameLog]:
    return [
        GameLog(game[0].before, tuple(event.action for event in game))
        for game in events_by_game(start, actions)
    ]
