"""A review as messages: its summary, a line for the result card, and a page for each mistake."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from discord import ButtonStyle

from bot.backgammon.engine import Mistake, Review, Unavailable
from bot.backgammon.rules import Color, Move
from bot.chat.framework.markup import (
    LONGEST_MESSAGE,
    bold,
    bold_names,
    code_block,
    length,
    one_line,
    small,
)
from bot.chat.framework.pager import pager
from bot.chat.framework.post import Button, Post, Upload
from bot.chat.views.pictures import styled
from bot.chat.views.records import voided
from bot.features.coach.chat.decision import Given, decision_post, figures_button
from bot.features.coach.model.analysis import Analysis
from bot.features.coach.model.secrets import KeptSecret
from bot.features.coach.narration.coaching import mistake_text, review_lines
from bot.features.coach.narration.verdict import KEY_TO_A_REVIEW, result_verdict, review_verdict
from bot.features.coach.service.coach import Coach, Subject
from bot.matches.core import Core
from bot.matches.model.table import Table
from bot.render import Scene, chances_chart
from bot.runtime.i18n import _, format_number, ngettext
from bot.runtime.paging import page_of

SideIn = Callable[[int, int], Awaitable[Color | None]]
"""Returns the side that a person has said was theirs in an uploaded file's review."""
Whose = Literal["both", "black", "white"]
_ROOM_FOR_THE_KEY = 500
_SIDES: tuple[Whose, Whose] = ("black", "white")


class Filter(NamedTuple):
    whose: Whose = "both"
    cube_only: bool = False

    def keeps(self, mistake: Mistake) -> bool:
        is_play = isinstance(mistake.made, Move)
        return self.whose in ("both", _SIDES[mistake.color]) and not (self.cube_only and is_play)


async def result_line(coach: Coach, table: Table) -> str | None:
    """Return the review's line for a finished match's card, or None if there is no review yet."""
    review = await coach.review_of(table.id)
    return f"📊 {result_verdict(review, bold_names(table))}" if review else None


async def summary_post(coach: Coach, core: Core, analysis: Analysis) -> Post:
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
        lines.append(_("A board that is in play on this server was left out."))
    lines.append(small(str(KEY_TO_A_REVIEW)))
    count = len(review.mistakes)
    label = ngettext("See {n} mistake ▶", "See {n} mistakes ▶", count)
    opener = [Button.of(label, "open mistakes", None, analysis.id)] if count else []
    rows = [[*opener, figures_button()]]
    if analysis.file:
        rows.append(_claim_row(analysis.id, subject.names))
    return Post("\n".join(lines), await _chart(review, subject), rows)


async def mistake_post(
    coach: Coach,
    side_in: SideIn,
    core: Core,
    analysis: Analysis,
    reader: int,
    number: int,
    wanted: Filter,
) -> Post:
    """Return the page for one mistake.

    The reader's own mistakes come first, and each player's costliest first.
    """
    subject = await coach.subject(analysis)
    assert analysis.review is not None
    kept = filter(wanted.keeps, analysis.review.mistakes)
    if analysis.file:
        own = await side_in(analysis.id, reader)
    else:
        own = subject.players.get(reader)
    mistakes = sorted(kept, key=lambda mistake: mistake.color is not own)
    filters = _filter_buttons(analysis, subject, wanted)
    if not mistakes:
        return Post(_("There is no mistake of that kind."), rows=[filters])
    page = page_of(mistakes, number, 1)
    title = _("Mistake {number} of {count}", number=page.number + 1, count=len(mistakes))
    title = f"**{title}** · {voided()}" if subject.voided else f"**{title}**"
    post = await _explained(coach, core, analysis, subject, page.items[0], reader, title)
    for following in mistakes[page.number + 1 : page.number + 2]:
        game = await coach.game(analysis, following.game)
        coach.prepare_hint(replace(following, game=0).before([game]))
    turning = pager(page, "mistakes", None, analysis.id, *wanted)
    return replace(post, rows=[*turning, filters, *post.rows])


async def _explained(
    coach: Coach,
    core: Core,
    analysis: Analysis,
    subject: Subject,
    mistake: Mistake,
    reader: int,
    title: str,
) -> Post:
    number = subject.numbers[mistake.game]
    games = [await coach.game(analysis, mistake.game)]
    mistake = replace(mistake, game=0)  # of the one game that was read
    before = mistake.before(games)
    try:
        hint = await coach.hint(analysis.server_id, before, reader)
    except Unavailable:
        return Post(f"{title}\n{code_block(mistake_text(games, mistake, number))}")
    except KeptSecret as refusal:
        return Post(f"{title}\n{refusal}")
    preferences = await core.settings.preferences(reader)
    scene = styled(Scene(before, subject.names, mistake.color), preferences)
    where = _("Game {game}, move {move}", game=number, move=before.game.moves + 1)
    heading = f"{title} · {bold(subject.names[mistake.color])} · {where}"
    return await decision_post(scene, hint, Given(mistake.made), heading)


def _filter_buttons(analysis: Analysis, subject: Subject, wanted: Filter) -> list[Button]:
    def switch(label: str, is_on: bool, then: Filter) -> Button:
        style = ButtonStyle.primary if is_on else ButtonStyle.secondary
        label = f"✓ {label}" if is_on else label
        return Button.of(label, "mistakes", None, 0, analysis.id, *then, style=style)

    buttons = []
    for color, side in zip(Color, _SIDES, strict=True):
        is_on = wanted.whose == side
        then = wanted._replace(whose="both" if is_on else side)
        buttons.append(switch(one_line(subject.names[color] or color.label), is_on, then))
    then = wanted._replace(cube_only=not wanted.cube_only)
    return [*buttons, switch(_("Cube only"), wanted.cube_only, then)]


async def _chart(review: Review, subject: Subject) -> Upload:
    title = (
        _("Chances of winning the match") if review.is_match else _("Chances of winning the game")
    )
    chart = await asyncio.to_thread(
        chances_chart, review.chances, review.game_starts, subject.names, title
    )
    low, high = min(review.chances, default=0.5), max(review.chances, default=0.5)
    span = _(
        "Black's ran between {low} and {high}.",
        low=format_number(low, ".0%"),
        high=format_number(high, ".0%"),
    )
    return Upload("chances.png", chart, f"{title}\n{span}")


def _claim_row(review_id: int, names: Sequence[str]) -> list[Button]:
    """Return the buttons with which a reader says which side of an uploaded file they played."""
    return [
        Button.of(_("I was {name}", name=one_line(name)), "myside", None, review_id, int(color))
        for color, name in zip(Color, names, strict=True)
    ]
