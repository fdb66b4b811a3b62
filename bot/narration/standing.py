"""Where a match stands: what the player to act must do, or how it ended."""

from bot.narration.story import Names, score
from bot.narration.words import count, signed
from bot.rules import BAR, Color, Format, Match, Phase
from bot.storage.table import Table


def prompt(match: Match) -> str:
    """Follows the name of the player to act."""
    game = match.game
    cube = game.cube.value
    if game.resignation:
        worth = count(game.resignation.win * cube, "point")
        return f"accept the resignation and win {worth}, or refuse it and play on."
    if game.phase is Phase.DOUBLED:
        beaver = f", beaver to {cube * 4}" if match.may_beaver else ""
        return f"take and play for {cube * 2}{beaver}, or drop and lose {count(cube, 'point')}."
    if game.dice is None:
        return f"roll, or double to {cube * 2}."
    entering = ", entering from the bar first" if game.position.mine[BAR] else ""
    return f"you rolled {game.dice.spoken}. Your move{entering}."


def result_lines(table: Table, names: Names) -> list[str]:
    match = table.match
    if match.winner is None:
        return [f"The session ends level: {score(match, names)}."]
    winner, loser = match.winner, match.winner.opponent
    final = f"{match.score[winner]}–{match.score[loser]}"
    what = {Format.MATCH: "match", Format.SINGLE: "game", Format.SESSION: "session"}
    lines = [f"{names[winner]} wins the {what[match.terms.format]}, {final}."]
    for color in (winner, loser) if table.rating_changes else ():
        old, new = table.rating_changes[color]
        lines.append(f"{names[color]}: {old:.0f} → {new:.0f} ({signed(round(new) - round(old))})")
    if table.offer.rated and not match.terms.is_match:
        lead = match.score[Color.BLACK] - match.score[Color.WHITE]
        lines.append(f"Points table: {names[0]} {signed(lead)}, {names[1]} {signed(-lead)}.")
    return lines
