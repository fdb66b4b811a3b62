"""A position with a choice to make, and that choice as text that can be stored."""

from dataclasses import replace

from bot.backgammon.notation.moves import read_play, write_unmistakable
from bot.backgammon.rules import (
    CUBE_ACTIONS,
    TOP_CUBE,
    Choice,
    Color,
    Cube,
    Match,
    Move,
    cube_choices,
    cube_word,
    legal_plays,
    play_out,
)

_OPENING_MOVES = 6
"""Earlier boards recur in other games, where the day's puzzle would block their hints."""
_BLUNDER = 0.08
_SLIP = 0.5
"""A mistake that costs more is usually a slip of the finger, with an answer that anyone sees."""


def lacks_crawford(match: Match) -> bool:
    """Return whether the Crawford rule is switched off: the one term that an XGID cannot hold."""
    terms = match.terms
    return terms.is_match and terms.cube and not terms.crawford


def without_crawford(match: Match) -> Match:
    return replace(match, terms=replace(match.terms, crawford=False), crawford_played=False)


def as_a_poll(match: Match) -> Match:
    """Return the position without the terms that a GNU ID lacks and that its answer ignores."""
    terms, game = match.terms, match.game
    top_cube = min(terms.top_cube, TOP_CUBE) if game.cube.value < TOP_CUBE else terms.top_cube
    beavers = terms.beavers and game.dice is None
    return replace(match, terms=replace(terms, top_cube=top_cube, beavers=beavers))


def has_choice(match: Match) -> bool:
    game = match.game
    if match.to_act is None or game.resignation:
        return False
    if game.dice:
        return len(legal_plays(game.position, game.dice)) > 1
    return bool(cube_choices(match))


def is_puzzling(loss: float) -> bool:
    return _BLUNDER <= loss <= _SLIP


def is_past_opening(match: Match) -> bool:
    return match.game.moves >= _OPENING_MOVES


def black_to_act(match: Match) -> Match:
    """Return the same decision, with the colours swapped if it is White's."""
    if match.to_act is not Color.WHITE:
        return match
    game = match.game
    cube = Cube(game.cube.value, None if game.cube.owner is None else game.cube.owner.opponent)
    game = replace(game, turn=game.turn.opponent, cube=cube)
    return replace(match, game=game, score=(match.score[1], match.score[0]))


def write_answer(match: Match, choice: Choice) -> str:
    """Return one text for all the ways to make a play, so that their votes add up."""
    if not isinstance(choice, Move):
        return cube_word(choice)
    position, dice = match.game.position, match.game.dice
    assert dice is not None
    result = play_out(position, dice, choice.steps)
    play = next(play for play in legal_plays(position, dice) if play.result == result)
    return write_unmistakable(play.steps)


def read_answer(match: Match, text: str) -> Choice:
    game = match.game
    if game.dice is None:
        return CUBE_ACTIONS[text]
    return Move(read_play(text, game.position, game.dice, game.turn).steps)
