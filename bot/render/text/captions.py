"""The phrases that the picture, the text board and the alt text share."""

from bot.rules import BACKGAMMON, Color, Ending, Format, GameResult, Match, Phase, Terms, Win

_ENDINGS = {
    Ending.DROPPED: "Double dropped",
    Ending.RESIGNED: "Resigned",
    Ending.FORFEITED: "Forfeit",
    Ending.TIMED_OUT: "Out of time",
}


def title(terms: Terms) -> str:
    if terms.variant == BACKGAMMON:
        plain = "Single game" if terms.format is Format.SINGLE else "Open session"
        return f"Match to {terms.length}" if terms.is_match else plain
    name = terms.variant.name
    if terms.is_match:
        return f"{name} to {terms.length}"
    return name if terms.format is Format.SINGLE else f"{name} session"


def badges(match: Match) -> list[str]:
    """The special rules that bear on this game."""
    in_force = {
        "Crawford": match.game.crawford,
        "Jacoby": match.jacoby_in_force,
        "Last game": match.stopping and not match.over,
    }
    return [badge for badge, applies in in_force.items() if applies]


def prompt(match: Match) -> tuple[Color, str] | None:
    """A player, and what they must do or that they won."""
    game = match.game
    if match.over:
        return None if match.winner is None else (match.winner, "winner")
    if match.to_act is None:
        return None
    if game.resignation or game.phase is Phase.DOUBLED:
        return match.to_act, "to answer"
    return match.to_act, "to move" if game.phase is Phase.TO_MOVE else "to roll"


def notice(match: Match) -> tuple[str, str] | None:
    """A headline and its detail, when the game is not simply waiting for a roll or a move."""
    game = match.game
    if game.result:
        whole = match.over and match.terms.is_match
        what = "the match" if whole else "the game"
        winnings = _winnings(game.result)
        if whole and len(match.results) > 1:
            winnings = f"Final score {max(match.score)}–{min(match.score)}"
        return f"{game.result.winner.label} wins {what}", winnings
    if match.over:
        return "Session over", "Level" if match.winner is None else f"{match.winner.label} wins"
    if offer := game.resignation:
        stake = _points(offer.win * game.cube.value)
        return f"{offer.color.label} offers to resign", f"{offer.win.name.capitalize()}, {stake}"
    if game.phase is Phase.DOUBLED:
        answers = "Take, drop or beaver?" if match.may_beaver else "Take or drop?"
        return f"{game.turn.label} doubles", answers
    return None


def _winnings(result: GameResult) -> str:
    how = _ENDINGS.get(result.ending) if result.win is Win.SINGLE else result.win.name.capitalize()
    return f"{how}, {_points(result.points)}" if how else _points(result.points)


def _points(count: int) -> str:
    return "1 point" if count == 1 else f"{count} points"
