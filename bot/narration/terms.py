"""The conditions of a match in plain words."""

from bot.backgammon.rules import BACKGAMMON, Format, Level, Terms, Win
from bot.matches.model.conditions import Conditions, TimeControl
from bot.matches.model.seats import Computer
from bot.matches.model.table import Table
from bot.narration.words import duration
from bot.runtime.i18n import Message, _, ngettext

_AGAINST = {
    Level.BEGINNER: Message("Unrated, against the computer at its beginner level."),
    Level.INTERMEDIATE: Message("Unrated, against the computer at its intermediate level."),
    Level.ADVANCED: Message("Unrated, against the computer at its advanced level."),
    Level.MASTER: Message("Unrated, against the computer at its master level."),
}


def title(terms: Terms) -> str:
    variant = terms.variant.name
    if terms.chouette:
        return _("{variant} chouette", variant=variant)
    if terms.is_match:
        return ngettext(
            "{variant} match to {n} point",
            "{variant} match to {n} points",
            terms.length,
            variant=variant,
        )
    if terms.format is Format.SINGLE:
        return _("{variant} game", variant=variant)
    # Translators: game after game with a running score and no set end.
    return _("{variant} session", variant=variant)


def level_at(table: Table) -> Level | None:
    return next((seat.level for seat in table.seats if isinstance(seat, Computer)), None)


def term_lines(conditions: Conditions, level: Level | None = None) -> list[str]:
    """Return the lines that state a match's conditions. `level` is the computer's, if any."""
    terms, time = conditions.terms, conditions.time
    lines = []
    if terms.format is Format.SINGLE:
        lines.append(_("A single game."))
    elif terms.chouette:
        lines.append(_("Game after game, until a player says `/stop`. Join or leave at any time."))
    elif terms.format is Format.SESSION:
        lines.append(_("Game after game with a running score, until either player says `/stop`."))
    if terms.variant.highest_win is Win.GAMMON and terms.length != 1:
        lines.append(_("A win is worth 1 point, and a gammon 2."))
    lines += [*_cube(terms), str(_AGAINST[level]) if level else _stakes(conditions)]
    if conditions.hints:
        lines.append(_("Hints are allowed."))
    if time and (time.bank or not level):
        lines.append(_time(time))
    return lines


def _time(time: TimeControl) -> str:
    if time.bank:
        return _(
            "Each player has {bank}, plus {delay} free each turn. If your time runs out, you lose.",
            bank=duration(time.bank),
            delay=duration(time.per_turn),
        )
    return _("{time} for each turn.", time=duration(time.per_turn))


def _cube(terms: Terms) -> list[str]:
    if not terms.cube or terms.length == 1:
        return [_("No doubling cube.")]
    if terms.is_match and terms.crawford:
        return [_("With the doubling cube and the Crawford rule.")]
    if terms.is_match:
        return [_("With the doubling cube, but no Crawford rule.")]
    jacoby = (
        _("With the doubling cube and the Jacoby rule: gammons count only after a double is taken.")
        if terms.jacoby
        else _("With the doubling cube, but no Jacoby rule.")
    )
    beavers = _("Beavers: a player who is doubled may redouble at once and keep the cube.")
    return [jacoby, beavers] if terms.beavers else [jacoby]


def _stakes(conditions: Conditions) -> str:
    terms = conditions.terms
    if not conditions.rated:
        return _("Unrated: it does not count for any leaderboard.")
    if terms.is_match:
        return _("Rated.")
    if terms.variant is BACKGAMMON or terms.chouette:
        return _("It counts for the points table, not for ratings.")
    return _("It counts for the points table. For a rated match, give `/challenge` a `length`.")
