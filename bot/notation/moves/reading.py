"""Finds the one legal play that a typed move means, or refuses."""

from collections.abc import Iterator, Sequence

from bot.notation.moves.explain_illegal import explain, is_near_miss
from bot.notation.moves.interpretations import Reading, readings
from bot.notation.moves.routes import attempt, routes, stars_hold
from bot.notation.moves.syntax import not_a_move, parse, says_no_move
from bot.notation.moves.writing import write_play
from bot.rules import Ambiguous, Color, Dice, Illegal, Play, Position, legal_plays


def read_play(text: str, position: Position, dice: Dice, color: Color) -> Play:
    """`position` is as `color` sees it. A blocked roll is played by writing no steps."""
    typed = parse(text)
    own, *climbing = readings(typed, position, dice, color)
    if not typed.groups and legal_plays(position, dice):
        if says_no_move(text):
            raise Illegal(f"You can play {dice.spoken}, so you must: nobody passes by choice.")
        raise not_a_move("There is no move in that.")
    plays = _meant(own, position, dice)
    if not plays and climbing:
        plays = _meant(climbing[0], position, dice)
        # With 55, `bar/20` is far likelier a play left unfinished than `bar/5` counted backwards.
        if plays and any(is_near_miss(reading, position, dice) for reading in own):
            raise Illegal(explain([own], position, dice))
    if not plays:
        raise Illegal(explain([own, *climbing], position, dice))
    if len(plays) > 1:
        candidates = [write_play(position, dice, play.steps) for play in plays]
        choice = " or ".join(f"`{candidate}`" for candidate in candidates)
        raise Ambiguous(f"That fits more than one play. Do you mean {choice}?", candidates)
    return plays[0]


def _meant(alternatives: Sequence[Reading], position: Position, dice: Dice) -> list[Play]:
    """The different plays that the readings mean. Each prefers to hit only where it names."""
    meant: dict[Position, Play] = {}
    for reading in alternatives:
        written = {point for run in reading for point in run.points}
        fitting = sorted(_fitting(reading, position, dice), key=lambda play: -len(play.steps))
        quiet = [p for p in fitting if all(s.target in written for s in p.steps if s.hit)]
        for play in quiet or fitting:
            meant.setdefault(play.result, play)
    return list(meant.values())


def _fitting(reading: Reading, position: Position, dice: Dice) -> Iterator[Play]:
    for shared in routes(reading, dice.pips):
        if not all(stars_hold(position, *pair) for pair in zip(reading, shared, strict=True)):
            continue
        steps, result, stuck = attempt(position, [step for route in shared for step in route])
        if stuck:
            continue
        if len(steps) == len(dice.pips) or result in _results(position, dice):
            yield Play(steps, result)


def _results(position: Position, dice: Dice) -> list[Position]:
    return [play.result for play in legal_plays(position, dice)] or [position]
