"""Taking a turn: moves, rolls, the cube, and answers to what the opponent offers."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.chat.commands.quiz import answer_typed
from bot.chat.commands.tap import draft_post, play_button
from bot.chat.delivery.boards import BoardPublisher, played, show
from bot.chat.framework.access import (
    open_here,
    request_at,
    request_here,
    table_here,
)
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.errors import Choose
from bot.chat.framework.post import Post, in_rows
from bot.chat.framework.routes import Cost, button, command, typed
from bot.chat.framework.slash import app_of
from bot.domain.table import AutoRoll, Table
from bot.notation import LONGEST_MOVE, looks_like_move, suggest
from bot.rules import Ambiguous, Beaver, Double, Drop, Refusal, Take
from bot.service.matches.play import steps_meant
from bot.service.matches.requests import DamagedMatch, seat_of

_MOST_CHOICES = 25


async def _legal_plays(
    interaction: discord.Interaction, text: str
) -> list[app_commands.Choice[str]]:
    table = None
    with suppress(Refusal):
        table = await app_of(interaction).service.matches.open_in(interaction.channel_id or 0)
    if not isinstance(table, Table) or table.to_act is not table.color_of(interaction.user.id):
        return []
    game = table.match.game
    if game.dice is None or game.resignation:
        return []
    plays = suggest(text, game.position, game.dice, game.turn, _MOST_CHOICES)
    return [app_commands.Choice(name=play, value=play) for play in plays]


@typed("move", Cost.PLAY)
@command("move", Cost.PLAY)
@app_commands.autocomplete(notation=_legal_plays)
async def move(ctx: Context, notation: app_commands.Range[str, 1, LONGEST_MOVE]) -> None:
    """Play your roll

    Args:
        notation: From/to for each checker, like 8/5 6/5, bar/22 or 6/off
    """
    if await answer_typed(ctx, notation):
        return
    table = await table_here(ctx)
    request = request_at(ctx, table)
    color = seat_of(table, request)
    try:
        if (await ctx.service.choices.preferences(ctx.player.id)).confirm_moves:
            steps = steps_meant(table, color, notation)
            ctx.answer_privately()
            await ctx.reply(await draft_post(ctx, table, steps))
            return
        moved = await ctx.service.turns.move(request, notation)
    except Ambiguous as doubt:
        buttons = [
            play_button(play, table, steps_meant(table, color, play))
            for play in doubt.candidates[:_MOST_CHOICES]
        ]
        raise Choose(doubt.message, lambda text: Post(text, rows=in_rows(buttons))) from doubt
    await played(ctx, moved)


async def bare_move(ctx: MessageContext, text: str) -> None:
    """A message with nothing in front, which may just as well be chat."""
    table = None
    with suppress(DamagedMatch):
        table = await ctx.service.matches.open_in(ctx.place.channel_id)
    if not isinstance(table, Table) or table.to_act is not table.color_of(ctx.player.id):
        return
    try:
        await move(ctx, text)
    except Refusal as refusal:
        if looks_like_move(text) or isinstance(refusal, Choose):
            raise


@button("roll", Cost.PLAY)
@command("roll", Cost.PLAY)
async def roll(ctx: Context, until_open: bool = False) -> None:
    """Roll without doubling

    Args:
        until_open: Shut out on the bar? Keep rolling, and never double, until you can enter
    """
    table = await ctx.service.turns.roll(
        await request_here(ctx), AutoRoll.UNTIL_OPEN if until_open else None
    )
    # A roll is the same player's turn going on, so it needs no message of its own.
    await played(ctx, table, in_place=table.progress.has_just_rolled and not table.is_paused)


async def _decide(ctx: Context, action: Double | Take | Drop | Beaver) -> None:
    table = await ctx.service.turns.decide(await request_here(ctx), action)
    await played(ctx, table)


@button("double", Cost.PLAY)
@command("double", Cost.PLAY)
async def double(ctx: Context) -> None:
    """Offer to double the stakes, before you roll"""
    await _decide(ctx, Double())


@button("take", Cost.PLAY)
@command("take", Cost.PLAY)
async def take(ctx: Context) -> None:
    """Take a double: play on for twice the stakes, owning the cube"""
    await _decide(ctx, Take())


@button("drop", Cost.PLAY)
@command("drop", Cost.PLAY)
async def drop(ctx: Context) -> None:
    """Drop a double: lose this game at the present stakes"""
    await _decide(ctx, Drop())


@button("beaver", Cost.PLAY)
@command("beaver", Cost.PLAY)
async def beaver(ctx: Context) -> None:
    """Answer a double by doubling again and keeping the cube"""
    await _decide(ctx, Beaver())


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
    agreements = ctx.service.agreements
    answer = agreements.answer_offer if ctx.clicked else agreements.answer_whatever_waits
    await show(ctx, await answer(await request_here(ctx), agree=agree))


@command("board", Cost.TABLE)
async def board(ctx: Context) -> None:
    """Show the live board again"""
    await ctx.app.part(BoardPublisher).answer(ctx, await open_here(ctx), again=True)
