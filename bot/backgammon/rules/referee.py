"""Applies an action to a match, or says which rule forbids it."""

from dataclasses import replace
from typing import assert_never

from bot.backgammon.rules.actions import (
    Accept,
    Action,
    Beaver,
    Double,
    Drop,
    Forfeit,
    Move,
    Refuse,
    Resign,
    Roll,
    Stop,
    Take,
)
from bot.backgammon.rules.color import Color
from bot.backgammon.rules.dice import Dice
from bot.backgammon.rules.game import Cube, Game, Phase
from bot.backgammon.rules.match import Match
from bot.backgammon.rules.plays import play_out
from bot.backgammon.rules.position import OFF, Step, rearmost
from bot.backgammon.rules.refusals import Illegal
from bot.backgammon.rules.scoring import Ending, GameResult, Win, win_against
from bot.backgammon.rules.terms import Format
from bot.runtime.i18n import Message


def apply(match: Match, action: Action) -> Match:
    """Actions that name no colour are taken to come from `match.to_act`."""
    if match.over:
        raise Illegal(Message("The match is over."))
    match action:
        case Roll(dice):
            return _roll(match, dice)
        case Move(steps):
            return _move(match, steps)
        case Double():
            return _double(match)
        case Take() | Drop() | Beaver():
            return _answer_double(match, action)
        case Resign():
            return _resign(match, action)
        case Accept() | Refuse():
            return _answer_resignation(match, action)
        case Forfeit():
            return _forfeit(match, action)
        case Stop():
            return _stop(match, action)
        case _:
            assert_never(action)


def expect(match: Match, phase: Phase) -> None:
    """Refuses, with what has to happen first, unless the game is waiting in `phase`."""
    game = match.game
    if game.resignation:
        raise Illegal(Message("Your opponent offers to resign. Accept or refuse first."))
    if game.phase is phase:
        return
    if phase is Phase.DOUBLED:
        raise Illegal(Message("There is no double to answer."))
    if game.phase is Phase.TO_MOVE and game.dice:
        raise Illegal(
            Message("The dice are already rolled: you have {roll} to play.", roll=game.dice.spoken)
        )
    raise Illegal(
        {
            Phase.OPENING: Message("The game has not started: the opening roll comes first."),
            Phase.TO_ROLL: Message("Roll the dice first."),
            Phase.DOUBLED: Message("You have been doubled. Take or drop first."),
            Phase.OVER: Message("The game is over."),
        }[game.phase]
    )


def _with_game(match: Match, game: Game) -> Match:
    return replace(match, game=game)


def _roll(match: Match, dice: Dice) -> Match:
    if not all(1 <= die <= 6 for die in dice):
        raise Illegal(Message("A die shows 1 to 6."))
    if match.game.phase is Phase.OVER:
        match = next_game(match)
    game = match.game
    if game.phase is not Phase.OPENING:
        expect(match, Phase.TO_ROLL)
        return _with_game(match, replace(game, phase=Phase.TO_MOVE, dice=dice))
    starter, thrown_for = game.starter, game.starter is None
    if starter is None:
        if dice.is_double:
            return match
        starter = Color.BLACK if dice.first > dice.second else Color.WHITE
    game = replace(game, position=game.seen_by(starter), turn=starter, starter=None)
    if thrown_for and match.terms.variant.starter_rolls_again:
        return _with_game(match, replace(game, phase=Phase.TO_ROLL))
    return _with_game(match, replace(game, phase=Phase.TO_MOVE, dice=dice))


def next_game(match: Match) -> Match:
    """The match with the checkers set up again, waiting for the opening roll."""
    terms = match.terms
    crawford = (
        terms.is_match
        and terms.crawford
        and terms.cube
        and not match.crawford_played
        and any(match.away(color) == 1 for color in Color)
    )
    starter = terms.variant.starter_after(match.game.result)
    game = Game(terms.variant.start, crawford=crawford, starter=starter)
    return replace(match, game=game, crawford_played=match.crawford_played or crawford)


def _move(match: Match, steps: tuple[Step, ...]) -> Match:
    expect(match, Phase.TO_MOVE)
    game = match.game
    assert game.dice is not None
    result = play_out(game.position, game.dice, steps)
    if rearmost(result.mine) == OFF:
        match = _with_game(match, replace(game, position=result, moves=game.moves + 1))
        return _end_game(match, game.turn, win_against(result.theirs), Ending.BORNE_OFF)
    passed = Game(
        position=result.flipped(),
        turn=game.turn.opponent,
        phase=Phase.TO_ROLL,
        cube=game.cube,
        crawford=game.crawford,
        moves=game.moves + 1,
    )
    return _with_game(match, passed)


def _double(match: Match) -> Match:
    game = match.game
    if game.phase in (Phase.TO_ROLL, Phase.TO_MOVE) and (why := match.why_no_double(game.turn)):
        raise Illegal(why)
    if game.phase is Phase.TO_MOVE and game.dice and not game.resignation:
        raise Illegal(
            Message(
                "You can double only before you roll. You have {roll} to play.",
                roll=game.dice.spoken,
            )
        )
    expect(match, Phase.TO_ROLL)
    return _with_game(match, replace(game, phase=Phase.DOUBLED))


def _answer_double(match: Match, answer: Take | Drop | Beaver) -> Match:
    expect(match, Phase.DOUBLED)
    game = match.game
    if isinstance(answer, Drop):
        return _end_game(match, game.turn, Win.SINGLE, Ending.DROPPED)
    if isinstance(answer, Beaver) and not match.terms.beavers:
        raise Illegal(Message("Beavers are not part of this game. Take or drop."))
    if isinstance(answer, Beaver) and not match.may_beaver:
        raise Illegal(
            Message(
                "A beaver would take the cube above {top}. Take or drop.", top=match.terms.top_cube
            )
        )
    value = game.cube.value * (4 if isinstance(answer, Beaver) else 2)
    cube = game.cube if match.terms.chouette else Cube(value, game.turn.opponent)
    return _with_game(match, replace(game, phase=Phase.TO_ROLL, cube=cube))


def _resign(match: Match, offer: Resign) -> Match:
    game = match.game
    if game.phase is Phase.OVER:
        raise Illegal(Message("The game is over."))
    if game.phase is Phase.DOUBLED:
        raise Illegal(Message("The double must be taken or dropped first."))
    if offer.win >= match.most_to_lose(offer.color):
        return _end_game(match, offer.color.opponent, offer.win, Ending.RESIGNED)
    if game.resignation:
        raise Illegal(Message("The offer to resign must be answered first."))
    if any(old.color is offer.color and old.win >= offer.win for old in game.refused):
        raise Illegal(Message("That offer was just refused. Offer more points, or play on."))
    return _with_game(match, replace(game, resignation=offer))


def _answer_resignation(match: Match, answer: Accept | Refuse) -> Match:
    game = match.game
    offer = game.resignation
    if offer is None:
        raise Illegal(Message("There is no resignation to answer."))
    if isinstance(answer, Accept):
        return _end_game(match, offer.color.opponent, offer.win, Ending.RESIGNED)
    return _with_game(match, replace(game, resignation=None, refused=(*game.refused, offer)))


def _forfeit(match: Match, forfeit: Forfeit) -> Match:
    if match.game.phase is Phase.OVER:
        match = next_game(match)
    winner = forfeit.color.opponent
    ending = Ending.TIMED_OUT if forfeit.on_time else Ending.FORFEITED
    if match.terms.is_match:
        return record(match, GameResult(winner, match.away(winner), Win.SINGLE, ending))
    last_game = replace(match, stopping=match.stopping or not match.terms.chouette)
    return _end_game(last_game, winner, match.most_to_lose(forfeit.color), ending)


def _stop(match: Match, stop: Stop) -> Match:
    if match.terms.format is not Format.SESSION:
        raise Illegal(Message("Only an open session can be stopped. This one ends by itself."))
    if match.stopping and not stop.at_once:
        raise Illegal(Message("This game is already the last of the session."))
    if stop.at_once or match.game.phase is Phase.OVER:
        game = replace(match.game, resignation=None)
        return replace(match, game=game, stopping=True, over=True, winner=_leader(match.score))
    return replace(match, stopping=True)


def _end_game(match: Match, winner: Color, win: Win, ending: Ending) -> Match:
    win = match.scored(win)
    return record(match, GameResult(winner, win * match.game.cube.value, win, ending))


def record(match: Match, result: GameResult) -> Match:
    """Ends the game with `result`, and the match too if that decides it."""
    black, white = match.score
    won_by_black = result.winner is Color.BLACK
    score = (black + result.points, white) if won_by_black else (black, white + result.points)
    if match.terms.is_match:
        over = max(score) >= match.terms.length
    else:
        over = match.stopping or match.terms.format is Format.SINGLE
    return replace(
        match,
        game=replace(match.game, phase=Phase.OVER, resignation=None, result=result),
        score=score,
        results=(*match.results, result),
        over=over,
        winner=_leader(score) if over else None,
    )


def _leader(score: tuple[int, int]) -> Color | None:
    black, white = score
    if black == white:
        return None
    return Color.BLACK if black > white else Color.WHITE
