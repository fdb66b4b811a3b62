"""Finds the one legal play that a typed move means, or refuses."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.backgammon.notation.moves.explain_illegal import explain, is_near_miss
from bot.backgammon.notation.moves.interpretations import Interpretation, interpret
from bot.backgammon.notation.moves.routes import attempt, routes, stars_hold
from bot.backgammon.notation.moves.syntax import TypedMove, not_a_move, parse, says_no_move
from bot.backgammon.notation.moves.writing import write_joined
from bot.backgammon.rules import Ambiguous, Color, Dice, Illegal, Play, Position, legal_plays
from bot.runtime.i18n import Message


class Meaning(NamedTuple):
    """The legal plays that a text fits, at least one, and how it was taken to find them."""

    plays: list[Play]
    typed: TypedMove
    interpretations: list[Interpretation]
    counting_up: bool


def read_play(text: str, position: Position, dice: Dice, color: Color) -> Play:
    """Return the legal play that `text` means.

    `position` is as `color` sees it. A blocked roll is played by writing no steps.
    """
    plays = meaning_of(text, position, dice, color).plays
    if len(plays) > 1:
        candidates = [write_joined(play.steps) for play in plays]
        listed = ", ".join(f"`{candidate}`" for candidate in candidates)
        raise Ambiguous(
            Message("That can mean more than one play: {plays}.", plays=listed), candidates
        )
    return plays[0]


def meaning_of(text: str, position: Position, dice: Dice, color: Color) -> Meaning:
    typed = parse(text)
    own, *counting_up = interpret(typed, position, dice, color)
    if not typed.groups and legal_plays(position, dice):
        if says_no_move(text):
            raise Illegal(Message("You can play {roll}, so you cannot pass.", roll=dice.spoken))
        raise not_a_move(Message("I see no move in that."))
    if plays := _meant(own, position, dice):
        return Meaning(plays, typed, own, counting_up=False)
    if counting_up and (plays := _meant(counting_up[0], position, dice)):
        # With 55, `bar/20` is far likelier a play left unfinished than `bar/5` counted backwards.
        if any(is_near_miss(runs, position, dice) for runs in own):
            raise Illegal(explain([own], position, dice))
        return Meaning(plays, typed, counting_up[0], counting_up=True)
    raise Illegal(explain([own, *counting_up], position, dice))


def _meant(alternatives: Sequence[Interpretation], position: Position, dice: Dice) -> list[Play]:
    """The different plays that they mean. Each prefers to hit only where it names."""
    meant: dict[Position, Play] = {}
    for runs in alternatives:
        written = {point for run in runs for point in run.points}
        fitting = sorted(_fitting(runs, position, dice), key=lambda play: -len(play.steps))
        quiet = [p for p in fitting if all(s.target in written for s in p.steps if s.hit)]
        for play in quiet or fitting:
            meant.setdefault(play.result, play)
    return list(meant.values())


def _fitting(runs: Interpretation, position: Position, dice: Dice) -> Iterator[Play]:
    for play in ways_to_make(runs, position, dice):
        if len(play.steps) == len(dice.pips) or play.result in _results(position, dice):
            yield play


def ways_to_make(runs: Interpretation, position: Position, dice: Dice) -> Iterator[Play]:
    """Yield each way to make the runs on the board, whether or not it uses the whole roll."""
    for shared in routes(runs, dice.pips):
        if not all(stars_hold(position, *pair) for pair in zip(runs, shared, strict=True)):
            continue
        steps, result, stuck = attempt(position, [step for route in shared for step in route])
        if not stuck:
            yield Play(steps, result)


def _results(position: Position, dice: Dice) -> list[Position]:
    return [play.result for play in legal_plays(position, dice)] or [position]
