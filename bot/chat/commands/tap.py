"""Tap to move. The draft lives in the buttons alone, so nothing is stored until it is confirmed."""

from collections.abc import Sequence

from bot.backgammon.notation.moves import decode_steps
from bot.backgammon.rules import Move
from bot.chat.delivery.boards import BoardPublisher, played
from bot.chat.framework.access import request_at, table_here
from bot.chat.framework.context import Context
from bot.chat.framework.feature import BeforePlay
from bot.chat.framework.routes import Cost, button
from bot.chat.views.board_post import draft_post
from bot.chat.views.prompts import Draft
from bot.chat.views.taps import Steps
from bot.matches.model.table import Table
from bot.matches.service.play import Decision, roll_to_play
from bot.matches.service.requests import seat_of


async def make(
    before_play: Sequence[BeforePlay], ctx: Context, table: Table, action: Decision
) -> None:
    """The one road for a move or a cube action, however it was asked for."""
    for step_in in before_play:
        if await step_in(ctx, table, action):
            return
    await played(ctx, await ctx.core.turns.decide(request_at(ctx, table), action))


async def draft_in_private(ctx: Context, table: Table, draft: Draft) -> None:
    ctx.answer_privately()
    post = await draft_post(ctx.core, table, draft, ctx.can_attach)
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)


async def _steps(ctx: Context, code: str) -> tuple[Table, Steps]:
    table = await table_here(ctx)
    position, dice = roll_to_play(table, seat_of(table, request_at(ctx, table)))
    return table, decode_steps(code, position, dice)


@button("tap", Cost.PLAY, private=True)
async def tap(ctx: Context) -> None:
    """For a board that has no room for the steps themselves."""
    table, steps = await _steps(ctx, "")
    async with ctx.core.taps.answering(table, ctx.received_at):
        await draft_in_private(ctx, table, Draft(steps))


@button("step", Cost.PLAY)
async def step(ctx: Context, code: str, die: int = 0) -> None:
    table, steps = await _steps(ctx, code)
    # Play is never refused, so someone who taps without end gets a cheaper board instead.
    draft = Draft(steps, die, in_text=not ctx.app.throttle.drafts.take(ctx.player.id))
    async with ctx.core.taps.answering(table, ctx.received_at):
        if not await ctx.app.part(BoardPublisher).show_draft(ctx, table, draft):
            await draft_in_private(ctx, table, draft)


@button("play", Cost.PLAY)
async def confirm(
    before_play: Sequence[BeforePlay], ctx: Context, code: str, counting_up: bool = False
) -> None:
    table, steps = await _steps(ctx, code)
    if counting_up:
        await ctx.core.boards.confirm_counting_up(table)
    await make(before_play, ctx, table, Move(steps))
