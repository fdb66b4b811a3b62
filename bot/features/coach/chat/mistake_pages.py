"""A page for each mistake of a review."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from discord import ButtonStyle

from bot.backgammon.engine import Grade, Mistake
from bot.backgammon.rules import Color, Move, Refusal
from bot.chat.framework.context import Context
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.markup import bold, small
from bot.chat.framework.pager import pager
from bot.chat.framework.post import Button, Post
from bot.chat.views.pictures import styled
from bot.chat.views.records import voided
from bot.features.coach.chat.decision import Given, decision_post, verdict_post
from bot.features.coach.chat.replay_pages import replay_button
from bot.features.coach.chat.review_pages import side_labels
from bot.features.coach.model.analysis import Analysis
from bot.features.coach.model.secrets import KeptSecret
from bot.features.coach.service.coach import Coach, Subject
from bot.render import Scene
from bot.runtime.i18n import _
from bot.runtime.paging import page_of

Whose = Literal["both", "black", "white"]
_SIDES: tuple[Whose, Whose] = ("black", "white")
_WAIT_FOR_THE_ENGINE = 0.1
"""Seconds, after which a page first appears with what the review alone knows."""


class Filter(NamedTuple):
    whose: Whose = "both"
    cube_only: bool = False

    def keeps(self, mistake: Mistake) -> bool:
        is_play = isinstance(mistake.made, Move)
        return self.whose in ("both", _SIDES[mistake.color]) and not (self.cube_only and is_play)


async def show_mistake(
    coach: Coach,
    ctx: Context,
    show: Callable[[Post], Awaitable[object]],
    analysis: Analysis,
    which: int | tuple[int, int],
    wanted: Filter,
) -> None:
    """Show the page for one mistake. `which` is the page's number, or a game and an index in it.

    The reader's own mistakes come first, and each player's costliest first.
    """
    subject = await coach.subject(analysis)
    assert analysis.review is not None
    own = await coach.own_side(analysis, subject, ctx.player.id)
    kept = filter(wanted.keeps, analysis.review.mistakes)
    mistakes = sorted(kept, key=lambda mistake: mistake.color is not own)
    filters = _filter_buttons(analysis, subject, wanted)
    if not mistakes:
        await show(Post(_("There is no mistake of that kind."), rows=[filters]))
        return
    if isinstance(which, tuple):
        which = next((n for n, m in enumerate(mistakes) if (m.game, m.index) == which), 0)
    page = page_of(mistakes, which, 1)
    (mistake,) = page.items
    title = _("Mistake {number} of {count}", number=page.number + 1, count=len(mistakes))
    title = f"**{title}** · {voided()}" if subject.voided else f"**{title}**"
    rows = [*pager(page, "mistakes", None, analysis.id, *wanted), filters]
    before = await coach.before(analysis, mistake)
    try:
        await coach.check_may_show(analysis.server_id, before, ctx.player.id)
    except KeptSecret as refusal:
        await show(Post(f"{title}\n{refusal}", rows=rows))
        return

    preferences = await ctx.core.settings.preferences(ctx.player.id)
    scene = styled(Scene(before, subject.names, mistake.color), preferences)
    number, move = subject.numbers[mistake.game], before.game.moves + 1
    where = _("Game {game}, move {move}", game=number, move=move)
    heading = f"{title} · {bold(subject.names[mistake.color])} · {where}"
    source = await ctx.core.matches.table(analysis.match_id) if analysis.match_id else analysis.id
    to_replay = replay_button(source, own or Color.BLACK, mistake)

    graded = Grade(mistake.made, mistake.best, mistake.loss)

    async def explained() -> Post:
        try:
            hint = await asking
        except Refusal as refusal:
            post = await verdict_post(scene, graded, heading, small(str(refusal)))
            return replace(post, rows=[*rows, [to_replay]])
        post = await decision_post(scene, hint, Given(mistake.made), heading)
        return replace(post, rows=[*rows, [to_replay, *post.rows[0]]])

    asking = asyncio.create_task(coach.hint(analysis.server_id, before, ctx.player.id))
    try:
        if isinstance(ctx, InteractionContext):
            await asyncio.wait([asking], timeout=_WAIT_FOR_THE_ENGINE)
            if not asking.done():
                # It has no buttons, so that no later page can be overwritten by this one's end.
                note = small(_("Working out the figures…"))
                await show(await verdict_post(scene, graded, heading, note))
                show = ctx.edit_reply
        await show(await explained())
    finally:
        asking.cancel()
    for following in mistakes[page.number + 1 : page.number + 2]:
        await coach.prepare_hint(analysis, following)


def _filter_buttons(analysis: Analysis, subject: Subject, wanted: Filter) -> list[Button]:
    def switch(label: str, is_on: bool, then: Filter) -> Button:
        style = ButtonStyle.primary if is_on else ButtonStyle.secondary
        label = f"✓ {label}" if is_on else label
        return Button.of(label, "mistakes", None, 0, analysis.id, *then, style=style)

    buttons = []
    for label, side in zip(side_labels(subject.names), _SIDES, strict=True):
        is_on = wanted.whose == side
        then = wanted._replace(whose="both" if is_on else side)
        buttons.append(switch(label, is_on, then))
    then = wanted._replace(cube_only=not wanted.cube_only)
    return [*buttons, switch(_("Cube only"), wanted.cube_only, then)]
