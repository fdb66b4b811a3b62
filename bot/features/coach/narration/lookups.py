"""A score's figures and a race's counts as plain text, in lines that fit a phone's code block."""

from collections.abc import Iterator, Sequence

from bot.backgammon.engine import score_card
from bot.backgammon.race import Race
from bot.features.coach.model.lookups import Score
from bot.features.coach.narration.coaching import table_row
from bot.runtime.i18n import Message, _, format_number

KEY_TO_A_SCORE = Message(
    "Match equity is the chance of winning the match. A take point is the share of wins needed to "
    "take, with no gammons: dead if you never redouble, live if you redouble at the best moment. "
    "A gammon value is how many wins a gammon is worth, 0.5 outside a match."
)
KEY_TO_A_RACE = Message(
    "The Keith count adds pips for stacks on the low points and gaps on the high ones, and a "
    "seventh for the player on roll. Double if your count is at most 4 above theirs, and redouble "
    "at 3. They take if it is at least 2 above. It is a rule of thumb, and ignores the score."
)
_WIDTHS = (-12, 9, 9)


def score_title(score: Score) -> str:
    title = ", ".join(map(_away, score.away))
    if sorted(score.away)[0] > 1 or score.away == (1, 1):
        return title
    if score.post_crawford:
        return _("{score}, after the Crawford game", score=title)
    return _("{score}, in the Crawford game", score=title)


def score_lines(score: Score) -> list[str]:
    first, second = (score_card(*a, score.post_crawford) for a in (score.away, score.away[::-1]))
    equities = (format_number(card.match_equity, ".1%") for card in (first, second))
    lines = [
        table_row(_WIDTHS, "", *map(_away, score.away)),
        # Translators: heads a row of a narrow table. At most 12 letters.
        table_row(_WIDTHS, _("Match equity"), *equities),
    ]
    for heading, style, pair in (
        (_("Take point, dead cube"), ".1%", (first.dead_take_points, second.dead_take_points)),
        (_("Take point, live cube"), ".1%", (first.live_take_points, second.live_take_points)),
        (_("Gammon value"), ".2f", (first.gammon_values, second.gammon_values)),
    ):
        if rows := list(_by_cube(pair, style)):
            lines += ["", heading, *rows]
    return lines


def race_verdict(race: Race) -> str:
    if not race.is_double:
        return _("By the Keith count: no double.")
    if not race.is_redouble:
        return _("By the Keith count: double and take, but no redouble.")
    if race.is_take:
        return _("By the Keith count: double or redouble, and take.")
    return _("By the Keith count: double or redouble, and drop.")


def _away(points: int) -> str:
    # Translators: a player who needs so many points. It heads a column of at most 8 letters.
    return _("{points}-away", points=points)


def _by_cube(pair: Sequence[dict[int, float]], style: str) -> Iterator[str]:
    for cube in sorted({*pair[0], *pair[1]}):
        cells = (format_number(own[cube], style) if cube in own else "–" for own in pair)
        # Translators: heads a row of a narrow table. At most 12 letters.
        yield table_row(_WIDTHS, _("Cube on {value}", value=cube), *cells)
