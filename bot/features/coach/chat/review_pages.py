"""A review as messages: its summary, and a line for the result card."""

import asyncio
from collections.abc import Sequence

from bot.backgammon.engine import Review
from bot.backgammon.rules import Color
from bot.chat.framework.markup import (
    LONGEST_MESSAGE,
    bold,
    bold_names,
    code_block,
    length,
    one_line,
    small,
)
from bot.chat.framework.post import Button, Post, Upload
from bot.chat.views.records import voided
from bot.features.coach.chat.decision import figures_button
from bot.features.coach.model.analysis import Analysis
from bot.features.coach.narration.coaching import review_lines
from bot.features.coach.narration.verdict import KEY_TO_A_REVIEW, result_verdict, review_verdict
from bot.features.coach.service.coach import Coach, Subject
from bot.matches.model.table import Table
from bot.render import chances_chart
from bot.runtime.i18n import _, format_number, ngettext
from bot.runtime.values.names import fold

_ROOM_FOR_THE_KEY = 500


async def result_line(coach: Coach, table: Table) -> str | None:
    """Return the review's line for a finished match's card, or None if there is no review yet."""
    review = await coach.review_of(table.id)
    return f"📊 {result_verdict(review, bold_names(table))}" if review else None


async def summary_post(coach: Coach, analysis: Analysis) -> Post:
    review, subject = analysis.review, await coach.subject(analysis)
    assert review is not None
    if analysis.match_id:
        heading = _("Analysis of match #{number}", number=analysis.match_id)
    else:
        heading = _("Analysis of the uploaded file")
    lines = [
        f"**{heading}** · {voided()}" if subject.voided else f"**{heading}**",
        review_verdict(review, [bold(name) for name in subject.names]),
        code_block("\n".join(review_lines(review, [one_line(name) for name in subject.names]))),
    ]
    room = LONGEST_MESSAGE - length("\n".join(lines)) - _ROOM_FOR_THE_KEY
    for note in map(str, subject.left_out):
        if (room := room - length(note) - 1) > 0:
            lines.append(note)
    if review.withheld:
        lines.append(_("I left out a position that people are playing now."))
    lines.append(small(str(KEY_TO_A_REVIEW)))
    if analysis.file:
        lines.append(small(_("Press your name to count this match in your private record.")))
    # Whoever opens the mistakes begins with the costliest of one side.
    for color in Color:
        if first := next((each for each in review.mistakes if each.color is color), None):
            await coach.prepare_hint(analysis, first)
    count = len(review.mistakes)
    label = ngettext("See {n} mistake ▶", "See {n} mistakes ▶", count)
    opener = [Button.of(label, "open mistakes", None, analysis.id)] if count else []
    rows = [[*opener, figures_button()]]
    if analysis.file:
        rows.append(_claim_row(analysis.id, subject.names))
    return Post("\n".join(lines), await _chart(review, subject), rows)


async def _chart(review: Review, subject: Subject) -> Upload:
    title = (
        _("Chances of winning the match") if review.is_match else _("Chances of winning the game")
    )
    chart = await asyncio.to_thread(
        chances_chart, review.chances, review.game_starts, subject.names, title
    )
    low, high = min(review.chances, default=0.5), max(review.chances, default=0.5)
    span = _(
        "Black's chances were between {low} and {high}.",
        low=format_number(low, ".0%"),
        high=format_number(high, ".0%"),
    )
    return Upload("chances.png", chart, f"{title}\n{span}")


def _claim_row(review_id: int, names: Sequence[str]) -> list[Button]:
    """Return the buttons with which a reader says which side of an uploaded file they played."""
    return [
        Button.of(_("I was {name}", name=name), "myside", None, review_id, int(color))
        for color, name in zip(Color, side_labels(names), strict=True)
    ]


def side_labels(names: Sequence[str]) -> list[str]:
    """Return a word for each side's button: its name, or its colour if the names are alike."""
    labels = [one_line(name or color.label) for color, name in zip(Color, names, strict=True)]
    return labels if fold(labels[0]) != fold(labels[1]) else [color.label for color in Color]
