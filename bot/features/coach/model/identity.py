"""Tells one match from another by its moves, whatever file it came in."""

import hashlib
from collections import Counter
from collections.abc import Iterable

from bot.backgammon.rules import Color, GameLog, Move, apply


def moves_digest(games: Iterable[GameLog]) -> str:
    """Return a digest of where the checkers went, turn by turn.

    Files of one match differ in names, colours, the order of a play's steps, blocked turns and
    the way that a game ends, so none of those is in it.
    """
    digest = hashlib.sha256()
    for game in games:
        for action in game.actions:
            if isinstance(action, Move) and action.steps:
                left = Counter(step.source for step in action.steps)
                reached = Counter(step.target for step in action.steps)
                play = sorted((left - reached).elements()), sorted((reached - left).elements())
                digest.update(repr(play).encode())
    return digest.hexdigest()


def first_mover(games: Iterable[GameLog]) -> Color | None:
    """Return who first moves a checker, which tells whether two files have the colours swapped."""
    for match, actions in games:
        for action in actions:
            if isinstance(action, Move) and action.steps:
                return match.game.turn
            match = apply(match, action)
    return None
