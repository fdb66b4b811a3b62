"""Autocomplete: the legal plays that a half-typed move can still become."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from bot.backgammon.notation.moves.interpretations import Interpretation, Run, interpret
from bot.backgammon.notation.moves.reading import read_play
from bot.backgammon.notation.moves.routes import has_blot, routes, stars_hold
from bot.backgammon.notation.moves.spelling import normalize
from bot.backgammon.notation.moves.syntax import LONGEST_MOVE, parse
from bot.backgammon.notation.moves.writing import write_unmistakable
from bot.backgammon.rules import OFF, Color, Dice, Play, Position, Refusal, legal_plays, legal_steps

Hops = tuple[tuple[int, int], ...]
"""The source and target of some steps, which a play must include."""

_WORDS = ("bar", "off", "black", "white", "to", "and", "then", "from", "twice")
_LOOSE_END = re.compile(r"(?:(?P<link>[-=]*>+|[-=]+|/|to)|\( ?x?|x|\() *$")
_LAST_PLACE = re.compile(r"[-/>o] ?(\d+)[* ]*$")


def suggest(text: str, position: Position, dice: Dice, color: Color, limit: int = 25) -> list[str]:
    """Notation for at most `limit` plays. One that `text` already means comes first."""
    if len(text) > LONGEST_MOVE or not legal_plays(position, dice):
        return []
    exact = []
    with suppress(Refusal):
        exact.append(read_play(text, position, dice, color))
    ways = _ways_to_play(position, dice)
    found: dict[Position, Play] = {play.result: play for play in exact}
    for options in _required_hops(text, position, dice, color):
        for play in _including(options, ways):
            if len(found) >= limit:
                break
            found.setdefault(play.result, play)
        if found:
            break  # as in reading, White's own numbering wins
    return [write_unmistakable(play.steps) for play in found.values()][:limit]


def _ways_to_play(position: Position, dice: Dice) -> list[Play]:
    """Return the legal plays by every route, since the player may type any of them."""
    ways = list(legal_plays(position, dice))
    if dice.is_double:
        return ways
    results = {play.result for play in ways}
    for first_die, second_die in (dice, dice[::-1]):
        for first in legal_steps(position, first_die):
            between = position.after(first)
            for second in legal_steps(between, second_die):
                if (result := between.after(second)) in results:
                    ways.append(Play((first, second), result))
    return ways


def _including(options: Iterable[Hops], ways: Sequence[Play]) -> Iterator[Play]:
    """The plays that include all the hops of some option."""
    holders: dict[tuple[int, int], set[int]] = defaultdict(set)
    for at, play in enumerate(ways):
        for source, target, _, _ in play.steps:
            holders[source, target].add(at)
    for hops in dict.fromkeys(options):
        likely = set.intersection(*(holders[hop] for hop in hops)) if hops else range(len(ways))
        for at in sorted(likely):
            made = [step[:2] for step in ways[at].steps]
            if all(made.count(hop) >= hops.count(hop) for hop in hops):
                yield ways[at]


def _required_hops(text: str, position: Position, dice: Dice, color: Color) -> Iterator[list[Hops]]:
    """Yield, for each numbering, the hops that each way of finishing the text asks for."""
    finishes = []
    for finished in _finishes(normalize(text), dice):
        with suppress(Refusal):
            finishes.append(interpret(parse(finished), position, dice, color, unfinished=True))
    for numbering in zip(*finishes, strict=True):
        short = (each for each in chain.from_iterable(numbering) if len(each) <= len(dice.pips))
        yield [hops for runs in short for hops in _hops(runs, position, dice)]


def _finishes(text: str, dice: Dice) -> Iterator[str]:
    if word := re.search(r"[a-z]+$", text):
        stem = text[: word.start()]
        texts = [text, *(stem + full for full in _WORDS if full.startswith(word[0]))]
    else:
        texts = [text]
    for each in dict.fromkeys(texts):
        if loose := _LOOSE_END.search(each):
            each = each[: loose.start()]
            # `24/18/` is about to move on from 18.
            onward = loose["link"] and _LAST_PLACE.search(each)
            yield f"{each} {onward[1]}" if onward else each
        elif each.count("(") > each.count(")"):
            yield each + ")"
        else:
            yield each
            if re.search(r"(?<!\d)[12]$", each):
                yield from (each + digit for digit in "0123456789")
    # The start of the roll in front, as in `Black 3`, rules nothing out.
    if re.fullmatch(rf" *(black|white) *[{dice}]", text):
        yield text[:-1]


def _hops(typed: Interpretation, position: Position, dice: Dice) -> Iterator[Hops]:
    whole = [typed]
    if typed and len(typed[-1].points) == 1:
        (source,), stars = typed[-1]
        if stars and not has_blot(position, source):
            return
        whole = [(*typed[:-1], Run((source, max(source - die, OFF)))) for die in set(dice)]
    for runs in whole:
        for shared in routes(runs, dice.pips):
            if all(stars_hold(position, *pair) for pair in zip(runs, shared, strict=True)):
                yield tuple(step[:2] for route in shared for step in route)
