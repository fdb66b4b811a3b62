"""bgsage checks nothing it is given, so nothing reaches the worker without passing here."""

from bot.backgammon.engine.equity.match_equity import FURTHEST_AWAY
from bot.backgammon.rules import BAR, OFF, Color, Illegal, Match, Phase, Position, Terms, Variant
from bot.runtime.i18n import Message


def _check_terms(terms: Terms) -> None:
    if terms.is_match and terms.length > FURTHEST_AWAY:
        raise Illegal(
            Message("The engine judges matches of up to {most} points.", most=FURTHEST_AWAY)
        )


def check(match: Match) -> None:
    """Refuses anything but a game in progress that the rules could have reached."""
    terms, game = match.terms, match.game
    _check_terms(terms)
    if match.over or game.phase is Phase.OVER:
        raise Illegal(Message("The game is over, so there is nothing to decide."))
    _check_position(game.position, terms.variant)
    if game.phase is Phase.TO_MOVE and not (game.dice and all(1 <= d <= 6 for d in game.dice)):
        raise Illegal(Message("A die shows 1 to 6."))
    if game.cube.value.bit_count() != 1 or not 1 <= game.cube.value <= 2**15:
        raise Illegal(Message("The cube cannot be {value}.", value=game.cube.value))
    away = [match.away(color) for color in Color]
    if terms.is_match and not all(1 <= points <= terms.length for points in away):
        raise Illegal(
            Message("That score is not possible in a match to {length}.", length=terms.length)
        )
    if game.crawford and not (terms.is_match and 1 in away):
        raise Illegal(Message("It is the Crawford game only when a player needs one point."))
    if game.phase is Phase.DOUBLED and (why := match.why_no_double(game.turn)):
        raise Illegal(why)


def _check_position(position: Position, variant: Variant) -> None:
    for side in position:
        if len(side) != BAR + 1 or min(side) < 0 or sum(side) != variant.checkers:
            raise Illegal(
                Message(
                    "Each side has {count} checkers in {variant}.",
                    count=variant.checkers,
                    variant=variant.name,
                )
            )
        if side[OFF] == variant.checkers:
            raise Illegal(Message("The game is over, so there is nothing to decide."))
    if any(position.mine[point] and position.opposing(point) for point in range(1, BAR)):
        raise Illegal(Message("Both sides have checkers on the same point."))
