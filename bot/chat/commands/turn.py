"""Rolls, the cube, and answers to what the opponent offers."""

from dataclasses import replace

from bot.backgammon.rules import Beaver, Double, Drop, Take
from bot.chat.commands.answering import Answering
from bot.chat.delivery.boards import BoardPublisher, played, show
from bot.chat.delivery.requests import show_request
from bot.chat.framework.access import open_here, request_at, request_here, table_here
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold, link, small
from bot.chat.framework.post import Post
from bot.chat.framework.routes import Cost, button, command
from bot.matches.model.table import AutoRoll, Table
from bot.matches.service.requests import on_turn, seat_of
from bot.runtime.i18n import Message, _


@button("roll", Cost.PLAY)
@command("roll", Cost.PLAY)
async def roll(
    answering: Answering, ctx: Context, until_open: bool = False, always: bool | None = None
) -> None:
    """Roll without doubling

    Args:
        until_open: Blocked on the bar? Keep rolling, and never double, until you can enter
        always: True: I roll for you all match, and you never double. False: you choose again
    """
    if always is not None:
        await roll_automatically(ctx, always)
    elif until_open:
        await played(ctx, await ctx.core.turns.roll(await request_here(ctx), AutoRoll.UNTIL_OPEN))
    else:
        await answering.cube(ctx, None)


@button("autoroll", Cost.TABLE)
async def roll_automatically(ctx: Context, on: bool) -> None:
    table = await table_here(ctx)
    request = request_at(ctx, table)
    if ctx.clicked:
        # Both players see the button, and a stray tap must not cost the other one the cube.
        on_turn(table, seat_of(table, request))
    is_waiting = table.to_act is not seat_of(table, request)
    table = await ctx.core.turns.roll_automatically(request, on)
    name = bold(ctx.player.name)
    note = (
        Message("I roll for {name} from now on. Use `/roll always:False` to stop this.", name=name)
        if on
        else Message("From now on, {name} chooses whether to roll or double.", name=name)
    )
    if is_waiting:  # the live board is the other side's just now
        ctx.answer_privately()
        await ctx.reply(Post(str(note)))
    else:
        ctx.note = note
        await show(ctx, table)


@button("double", Cost.PLAY)
@command("double", Cost.PLAY)
async def double(answering: Answering, ctx: Context) -> None:
    """Offer to double what the game is worth, before you roll"""
    await answering.cube(ctx, Double())


@button("take", Cost.PLAY)
@command("take", Cost.PLAY)
async def take(answering: Answering, ctx: Context) -> None:
    """Take a double: play on for twice the points, and own the cube"""
    await answering.cube(ctx, Take())


@button("drop", Cost.PLAY)
@command("drop", Cost.PLAY)
async def drop(answering: Answering, ctx: Context) -> None:
    """Drop a double: give up this game for what it was worth before"""
    await answering.cube(ctx, Drop())


@button("beaver", Cost.PLAY)
@command("beaver", Cost.PLAY)
async def beaver(answering: Answering, ctx: Context) -> None:
    """Answer a double by doubling again and keeping the cube"""
    await answering.cube(ctx, Beaver())


@button("accept", Cost.PLAY)
@command("accept", Cost.PLAY)
async def accept(ctx: Context) -> None:
    """Accept a challenge, a resignation, or a request to pause or abort"""
    await _answer(ctx, agree=True)


@button("decline", Cost.PLAY)
@command("decline", Cost.PLAY)
async def decline(ctx: Context) -> None:
    """Decline a challenge, a resignation, or a request to pause or abort"""
    await _answer(ctx, agree=False)


async def _answer(ctx: Context, *, agree: bool) -> None:
    agreements = ctx.core.agreements
    answer = agreements.answer_offer if ctx.clicked else agreements.answer_whatever_waits
    await show_request(ctx, await answer(await request_here(ctx), agree=agree))


@command("board", Cost.TABLE)
async def board(boards: BoardPublisher, ctx: Context) -> None:
    """Show the current board again"""
    item = await open_here(ctx)
    shown = await ctx.core.boards.latest(item.id)
    is_up = shown.message_id is not None and shown.revision >= item.revision
    if is_up and isinstance(item, Table) and _is_in_use(item, ctx.player.id):
        ctx.answer_privately()
        where = _("The current board: {link}", link=link(item.place, shown.message_id))
        copy = await boards.draw(item, None, ctx.can_attach)
        await ctx.reply(replace(copy, rows=(), footer=small(where)))
    else:
        await boards.answer(ctx, item, again=True)


def _is_in_use(table: Table, asker: int) -> bool:
    """Tell whether someone else's time is running, so that their buttons must stay put."""
    clock = table.clock
    return clock is not None and clock.is_running and table.color_of(asker) is not clock.color
