"""Works out how a game ended from the last lines that a file has for it."""

import re
from collections.abc import Sequence

from bot.backgammon.notation.files.record import Entry, Kind
from bot.backgammon.rules import (
    Accept,
    Action,
    Ambiguous,
    Color,
    Drop,
    Ending,
    Forfeit,
    Illegal,
    Match,
    Phase,
    Resign,
    Win,
    apply,
    replay,
)
from bot.runtime.i18n import Message

ENDINGS = (Kind.RESIGN, Kind.WIN, Kind.FORFEIT)

_GAMMON = re.compile(r"(back)?gammon", re.IGNORECASE)

_Score = tuple[int, int]


class WrongPoints(Illegal):
    """The points a game is said to be worth are not the points the rules give."""


def end_game(
    match: Match,
    entries: Sequence[Entry],
    next_score: _Score | None,
    is_last: bool,
    resigner: Color | None,
) -> list[Action]:
    """What ends the game, if play has not. `resigner` is a hint for a file with no columns."""
    ending = {entry.kind: entry for entry in entries}
    wins, resigns = ending.get(Kind.WIN), ending.get(Kind.RESIGN)
    points = next((e.number for e in (wins, resigns) if e and e.number is not None), None)
    actions: list[Action] = []
    if match.game.result is None:
        if note := ending.get(Kind.FORFEIT):
            assert note.player is not None
            actions = [Forfeit(note.player, on_time="time" in note.text)]
        else:
            winner = _winner(match, wins, resigns, points, next_score, resigner)
            given = _unstated(match, winner, resigns, next_score) if points is None else points
            claims_match = any("match" in entry.text.lower() for entry in entries)
            actions = _concede(match, winner, given, is_last, claims_match)
    _check_result(replay(match, actions), wins, points)
    return actions


def _check_result(match: Match, wins: Entry | None, points: int | None) -> None:
    result = match.game.result
    assert result is not None
    told = wins and not (wins.beside_play and result.ending is Ending.BORNE_OFF)
    if wins and told and wins.player not in (None, result.winner):
        raise Illegal(Message("The win is given to the player who lost the game."))
    # Programs cap or garble the points of the game that decides a match.
    if points not in (None, result.points) and not (match.over and match.terms.is_match):
        raise WrongPoints(
            Message(
                "The game is worth {points}, but is scored as {stated}.",
                points=result.points,
                stated=points,
            )
        )


def _winner(
    match: Match,
    wins: Entry | None,
    resigns: Entry | None,
    points: int | None,
    next_score: _Score | None,
    resigner: Color | None,
) -> Color:
    if wins and wins.player is not None:
        return wins.player
    if resigns and resigns.player is not None:
        return resigns.player.opponent
    if next_score:
        likely = [color for color in Color if next_score[color] > match.score[color]]
    elif wins and "match" in wins.text.lower():
        likely = [color for color in Color if match.away(color) <= (points or 0)]
    else:
        likely = []
    if len(likely) == 1:
        return likely[0]
    if resigns and resigns.text.startswith("?"):
        resigner = match.to_act  # it stands in the place of that player's roll
    if resigner is None:
        raise Ambiguous(
            Message("The file's columns are out of line, so I cannot tell who won this game.")
        )
    return resigner.opponent


def _unstated(match: Match, winner: Color, resigns: Entry | None, next_score: _Score | None) -> int:
    """The points of a resignation that gives no figure."""
    if next_score:
        return next_score[winner] - match.score[winner]
    word = _GAMMON.search(resigns.text) if resigns else None
    win = Win.SINGLE if word is None else Win.BACKGAMMON if word[1] else Win.GAMMON
    return win * match.game.cube.value


def _concede(
    match: Match, winner: Color, points: int, is_last: bool, claims_match: bool
) -> list[Action]:
    """Return the actions that end a game early, inferring what was given up from the points."""
    cube, needed = match.game.cube.value, match.away(winner)
    exact = [win for win in Win if win * cube == points]
    if is_last and match.terms.is_match and (claims_match or points >= needed):
        exact = [win for win in (*exact, *Win) if win * cube >= needed]
        if not exact or (points or cube) < needed:
            return [Forfeit(winner.opponent)]
    if not exact:
        raise WrongPoints(
            Message(
                "With the cube on {cube}, a game cannot be worth {points}.",
                cube=cube,
                points=points,
            )
        )
    if match.game.phase is Phase.DOUBLED and winner is match.game.turn:
        return [Drop()]
    offer = Resign(winner.opponent, exact[0])
    return [offer, Accept()] if apply(match, offer).game.resignation else [offer]
