"""Where a match stands: what the player to act must do, or how it ended."""

from bot.backgammon.rules import BAR, Color, Format, Match, Phase
from bot.matches.model.table import Outcome, Table
from bot.narration.story import score
from bot.narration.words import Names, signed
from bot.render.text import captions
from bot.runtime.i18n import _, ngettext


def prompt(match: Match, name: str) -> str:
    """Addressed to the player to act."""
    game = match.game
    cube = game.cube.value
    if game.resignation:
        return ngettext(
            "{name}, accept the resignation and win {n} point, or refuse it and play on.",
            "{name}, accept the resignation and win {n} points, or refuse it and play on.",
            game.resignation.win * cube,
            name=name,
        )
    if match.may_beaver:
        return ngettext(
            "{name}, take and play for {take}, beaver to {beaver}, or drop and lose {n} point.",
            "{name}, take and play for {take}, beaver to {beaver}, or drop and lose {n} points.",
            cube,
            name=name,
            take=cube * 2,
            beaver=cube * 4,
        )
    if game.phase is Phase.DOUBLED:
        return ngettext(
            "{name}, take and play for {take}, or drop and lose {n} point.",
            "{name}, take and play for {take}, or drop and lose {n} points.",
            cube,
            name=name,
            take=cube * 2,
        )
    if game.dice is None:
        return _("{name}, roll, or double to {cube}.", name=name, cube=cube * 2)
    fields = {"name": name, "roll": game.dice.spoken}
    if game.position.mine[BAR]:
        return _("{name}, you rolled {roll}. Your move, entering from the bar first.", **fields)
    return _("{name}, you rolled {roll}. Your move.", **fields)


def result_lines(table: Table, names: Names) -> list[str]:
    match = table.match
    if match.winner is None:
        return [_("The session ends in a draw: {score}.", score=score(match, names))]
    winner, loser, points = match.winner, match.winner.opponent, captions.score(match)
    lines = [_verdict(match, names[winner], f"{points[winner]}–{points[loser]}")]
    lines += rating_lines(table.outcome, winner, names)
    if table.conditions.rated and not match.terms.is_match:
        lead = match.score[Color.BLACK] - match.score[Color.WHITE]
        changes = f"{names[0]} {signed(lead)}, {names[1]} {signed(-lead)}"
        lines.append(_("Points table: {changes}.", changes=changes))
    return lines


def rating_lines(outcome: Outcome, winner: Color, names: Names) -> list[str]:
    """Return each player's old and new rating, the winner's first."""
    lines = []
    for color in (winner, winner.opponent) if outcome.rating_changes else ():
        old, new = outcome.rating_changes[color]
        lines.append(f"{names[color]}: {old:.0f} → {new:.0f} ({signed(round(new) - round(old))})")
    return lines


def _verdict(match: Match, name: str, final: str) -> str:
    if match.terms.format is Format.MATCH:
        return _("{name} wins the match, {score}.", name=name, score=final)
    if match.terms.format is Format.SINGLE:
        return _("{name} wins the game, {score}.", name=name, score=final)
    return _("{name} wins the session, {score}.", name=name, score=final)
