"""Short ways to set up a position or a match."""

from dataclasses import replace

from bot.backgammon.rules import (
    BACKGAMMON,
    Color,
    Cube,
    Dice,
    Format,
    Game,
    Match,
    Move,
    Phase,
    Position,
    Roll,
    Terms,
    legal_plays,
    replay,
)

BLACK, WHITE = Color
START = BACKGAMMON.start


def board(mine, closed=(), blots=(), checkers=15):
    """`closed` and `blots` are the opponent's, but given in the mover's numbering."""
    theirs = {25 - point: 2 for point in closed} | {25 - point: 1 for point in blots}
    return Position.of(mine, theirs or {1: 1}, checkers)


def money(form=Format.SESSION, **options):
    return Terms(format=form, length=0, crawford=False, **options)


def to_roll(terms=None, position=START, score=(0, 0), cube=(1, None), turn=BLACK):
    """A game under way, with `turn` about to roll or double."""
    game = Game(position, turn, Phase.TO_ROLL, cube=Cube(*cube), moves=2)
    return replace(Match.start(terms or Terms(length=7)), game=game, score=score)


def after(match, *actions):
    return replay(match, actions)


def take_turn(match, dice=(2, 1)):
    """Rolls, which may open the next game, and makes any legal play."""
    match = after(match, Roll(Dice(*dice)))
    plays = legal_plays(match.game.position, match.game.dice)
    return after(match, Move(plays[0].steps if plays else ()))
