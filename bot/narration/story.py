"""What happened at the board. Names arrive ready to print, by colour."""

from collections.abc import Sequence
from typing import assert_never

from bot.narration.words import count
from bot.notation import write_play
from bot.rules import (
    Accept,
    Beaver,
    Color,
    Double,
    Drop,
    Ending,
    Event,
    Forfeit,
    Match,
    Move,
    Phase,
    Refuse,
    Resign,
    Roll,
    Stop,
    Take,
    Win,
    only_play,
)

Names = tuple[str, str]
LOSSES = {Win.SINGLE: "a single game", Win.GAMMON: "a gammon", Win.BACKGAMMON: "a backgammon"}


def tell(news: Sequence[Event], names: Names) -> list[str]:
    lines = []
    for event in news:
        lines.append(_action(event, names))
        if len(event.after.results) > len(event.before.results):
            lines.append(_game_result(event.after, names))
    return [line for line in lines if line]


def score(match: Match, names: Names) -> str:
    return f"{names[Color.BLACK]} {match.score[0]}, {names[Color.WHITE]} {match.score[1]}"


def _action(event: Event, names: Names) -> str | None:
    before, action, after = event
    actor = names[before.game.turn if before.to_act is None else before.to_act]
    cube = after.game.cube.value
    match action:
        case Roll():
            return _opening(event, action, names) if before.to_act is None else None
        case Move():
            return _move(before, action, actor)
        case Double():
            return f"{actor} {'redoubles' if cube > 1 else 'doubles'} to {cube * 2}."
        case Take():
            return f"{actor} takes, and owns the cube at {cube}."
        case Drop():
            return f"{actor} drops."
        case Beaver():
            return f"{actor} beavers, and owns the cube at {cube}."
        case Resign(color, win):
            verb = "offers to resign" if after.game.resignation else "resigns"
            return f"{names[color]} {verb} {LOSSES[win]}."
        case Accept():
            return f"{actor} accepts the resignation."
        case Refuse():
            return f"{actor} refuses the resignation."
        case Forfeit(color, on_time):
            return f"{names[color]} {'ran out of time' if on_time else 'resigns'}."
        case Stop():
            return "The session is stopped." if after.over else "This game is the session's last."
        case _:
            assert_never(action)


def _opening(event: Event, action: Roll, names: Names) -> str:
    game = event.after.game
    if game.phase is Phase.OPENING:
        return f"Both throw {action.dice.first}, and throw again."
    heading = f"Game {event.after.game_number}"
    if game.crawford:
        heading += ", the Crawford game (no doubling)"
    dice = action.dice
    return f"{heading}: {names[game.turn]} throws {dice.high} against {dice.low}, and starts."


def _move(before: Match, move: Move, actor: str) -> str:
    position, dice = before.game.position, before.game.dice
    assert dice is not None
    if not move.steps:
        return f"{actor} rolls {dice.spoken} and has no legal play, so the turn passes."
    forced = " (forced)" if only_play(position, dice) else ""
    return f"{actor} plays {dice.spoken}{forced}: `{write_play(position, dice, move.steps)}`"


def _game_result(match: Match, names: Names) -> str | None:
    result = match.results[-1]
    if match.terms.is_match and result.ending in (Ending.FORFEITED, Ending.TIMED_OUT):
        return None
    what = "the game" if result.win is Win.SINGLE else LOSSES[result.win]
    line = f"{names[result.winner]} wins {what} and {count(result.points, 'point')}."
    return line if match.over else f"{line} Score: {score(match, names)}."
