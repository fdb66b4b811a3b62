"""The phrases that the picture, the text board and the alt text share.

Each has little room in the picture: a test draws them all in every language.
"""

from bot.backgammon.rules import (
    BACKGAMMON,
    Color,
    Ending,
    Format,
    GameResult,
    Match,
    Phase,
    Terms,
    Win,
)
from bot.render.scene import Role
from bot.runtime.i18n import _, ngettext, pgettext


def title(terms: Terms) -> str:
    if terms.chouette:
        return _("Chouette")
    if terms.variant == BACKGAMMON:
        if terms.is_match:
            # Translators: on the board, in about 26 letters. `length` is in points.
            return _("Match to {length}", length=terms.length)
        # Translators: on the board. A session is game after game with a running score.
        return _("Single game") if terms.format is Format.SINGLE else _("Open session")
    variant = terms.variant.name
    if terms.is_match:
        # Translators: on the board, in about 26 letters: "Nackgammon to 7" points.
        return _("{variant} to {length}", variant=variant, length=terms.length)
    return variant if terms.format is Format.SINGLE else _("{variant} session", variant=variant)


def badges(match: Match) -> list[str]:
    """The special rules that bear on this game."""
    found = []
    if match.game.crawford:
        # Translators: a badge on the board. Crawford and Jacoby are rules named after people.
        found.append(_("Crawford"))
    if match.jacoby_in_force:
        found.append(_("Jacoby"))
    if match.stopping and not match.over:
        found.append(_("Last game"))
    return found


def score(match: Match) -> tuple[int, int]:
    return match.terms.as_shown(match.score)


def running_score(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def role(role: Role, place: int) -> str:
    """Return what stands before a name in a chouette's list. `place` counts from the box's 0."""
    # Translators: these four stand before a name in a chouette, in about 4 letters.
    return {
        Role.BOX: pgettext("chouette list", "Box"),
        Role.CAPTAIN: pgettext("chouette list", "Capt"),
        Role.NEW: pgettext("chouette list", "new"),
        Role.AWAY: pgettext("chouette list", "away"),
    }.get(role, str(place))


def pips(count: int) -> str:
    # Translators: how far a player's checkers have to go. On the board, in about 10 letters.
    return ngettext("{n} pip", "{n} pips", count)


def prompt(match: Match) -> tuple[Color, str] | None:
    """Return a player, with what they must do or that they won."""
    game = match.game
    if match.winner is not None:
        # Translators: this and the next three point at a player's name, in about 14 letters.
        return match.winner, pgettext("beside a name", "winner")
    if match.to_act is None:
        return None
    if game.resignation or game.phase is Phase.DOUBLED:
        return match.to_act, pgettext("beside a name", "to answer")
    if game.phase is Phase.TO_MOVE:
        return match.to_act, pgettext("beside a name", "to move")
    return match.to_act, pgettext("beside a name", "to roll")


def notice(match: Match) -> tuple[str, str] | None:
    """Return a headline and its detail, unless the game simply waits for a roll or a move."""
    game = match.game
    if match.terms.chouette and (game.result or match.over):
        # Each cube has its own result, and the list below has the score.
        return _("Session over") if match.over else _("Game over"), _("Chouette")
    if game.result:
        return _result(match, game.result)
    if match.over:
        if match.winner is None:
            # Translators: on the board. "Level" is a tied score.
            return _("Session over"), pgettext("tied score", "Level")
        return _("Session over"), _("{color} wins", color=match.winner.label)
    if offer := game.resignation:
        # Translators: on the board, in about 28 letters. `color` is Black or White.
        headline = _("{color} offers to resign", color=offer.color.label)
        return headline, _stake(offer.win, offer.win * game.cube.value)
    if game.phase is Phase.DOUBLED:
        # Translators: answers to the doubling cube. On the board, in about 26 letters.
        answers = _("Take, drop or beaver?") if match.may_beaver else _("Take or drop?")
        # Translators: offers the doubling cube. On the board, in about 22 letters.
        return _("{color} doubles", color=game.turn.label), answers
    return None


def _result(match: Match, result: GameResult) -> tuple[str, str]:
    winner = result.winner.label
    if not (match.over and match.terms.is_match):
        # Translators: on the board, in about 28 letters. `color` is Black or White.
        return _("{color} wins the game", color=winner), _winnings(result)
    low, high = sorted(score(match))
    on_the_board = result.ending is Ending.BORNE_OFF or result.win is not Win.SINGLE
    if len(match.results) > 1 or (match.terms.length == 1 and on_the_board):
        detail = _("Final score {high}–{low}", high=high, low=low)
    else:
        detail = _winnings(result)
    # Translators: on the board, in about 28 letters. `color` is Black or White.
    return _("{color} wins the match", color=winner), detail


def _stake(win: Win, points: int) -> str:
    if win is Win.SINGLE:
        # Translators: a plain loss, and no gammon. On the board, in about 32 letters.
        return ngettext("Single, {n} point", "Single, {n} points", points)
    if win is Win.GAMMON:
        return ngettext("Gammon, {n} point", "Gammon, {n} points", points)
    # Translators: the triple win, and not the game. On the board, in about 32 letters.
    return ngettext("Backgammon, {n} point", "Backgammon, {n} points", points)


def _winnings(result: GameResult) -> str:
    points = result.points
    if result.win is not Win.SINGLE:
        return _stake(result.win, points)
    match result.ending:
        case Ending.DROPPED:
            # Translators: the cube was declined. On the board, in about 32 letters.
            return ngettext("Double dropped, {n} point", "Double dropped, {n} points", points)
        case Ending.RESIGNED:
            return ngettext("Resigned, {n} point", "Resigned, {n} points", points)
        case Ending.FORFEITED:
            # Translators: a player gave up the whole match. It is no walkover.
            return ngettext("Forfeit, {n} point", "Forfeit, {n} points", points)
        case Ending.TIMED_OUT:
            return ngettext("Out of time, {n} point", "Out of time, {n} points", points)
        case Ending.BORNE_OFF:
            # Translators: points of the score, and not of the board.
            return ngettext("{n} point", "{n} points", points)
