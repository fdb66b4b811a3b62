"""Hints and analysis."""

import discord
from discord.app_commands import Range

from bot.chat.commands.export import id_and_variant
from bot.chat.commands.options import VariantKey
from bot.chat.delivery.analysis_jobs import AnalysisJobs
from bot.chat.framework.access import (
    by_button,
    request_at,
    table_here,
    table_to_read,
    table_to_show,
)
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.markup import code_block
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.framework.routes import Cost, button, command, typed
from bot.chat.framework.throttle import TooFast
from bot.chat.views.review_pages import review_page
from bot.i18n import Message
from bot.narration.coaching import hint_lines
from bot.notation import LARGEST_FILE, read_id
from bot.rules import VARIANTS, Refusal
from bot.service.matches.requests import NoSuchMatch


@command("hint", private=True)
async def hint(
    ctx: Context, id: Range[str, 1, 200] | None = None, variant: VariantKey = "backgammon"
) -> None:
    """Privately rank your plays, or get the cube action

    Args:
        id: An XGID or a GNU Backgammon ID. Your own turn here, unless you give one
        variant: The one that the ID is from, since an ID does not say
    """
    coach = ctx.service.coach
    if id is None:
        table = await table_here(ctx)
        match = await coach.match_to_hint(request_at(ctx, table))
        if isinstance(ctx, MessageContext) and table.computer is None:
            raise by_button("hint", table)
    else:
        match = read_id(id, VARIANTS[variant])
    await ctx.defer()
    advice = await coach.hint(ctx.place.server_id, match, ctx.player.id)
    await ctx.reply(Post(code_block("\n".join(hint_lines(match, advice)))))


@button("hint", private=True)
async def hint_button(ctx: Context) -> None:
    await hint(ctx)


@typed("hint", private=True)
async def typed_hint(ctx: MessageContext, text: str) -> None:
    await hint(ctx, *id_and_variant(text))


@command("analyze")
async def analyze(
    ctx: Context, match: int | None = None, file: discord.Attachment | None = None
) -> None:
    """Learn who played better, who was lucky, and the costliest mistakes

    Args:
        match: Its number, from /history. The latest here, unless you give one
        file: A .mat file to analyse instead
    """
    coach = ctx.service.coach
    if file is None:
        table = await table_to_show(ctx, "analyze", match, ended=True)
        analysis = await coach.ask_about_match(table, ctx.place, ctx.player.id)
    elif match is not None:
        raise Refusal(Message("Give either a match's number or a file."))
    else:
        analysis = await coach.ask_about_file(await _download(ctx, file), ctx.place, ctx.player.id)
    if analysis.review:
        await ctx.defer()
        await ctx.reply(await review_page(ctx.service, analysis, 0))
    else:
        await ctx.app.part(AnalysisJobs).start_one(analysis, ctx)


async def _download(ctx: Context, file: discord.Attachment) -> bytes:
    if file.size > LARGEST_FILE:
        raise Refusal(Message("That file is over 1 MB, which no match is."))
    if not ctx.app.throttle.heavy.take(ctx.player.id):
        raise TooFast
    await ctx.defer()
    try:
        return await file.read()
    except UNDELIVERED as error:
        raise Refusal(Message("I could not download that file. Please try again.")) from error


@button("analyze")
async def analyze_button(ctx: Context) -> None:
    await analyze(ctx)


@button("review", Cost.PAGE)
async def turn_page(ctx: Context, page: int, review_id: int) -> None:
    analysis = await ctx.service.coach.analysis(review_id)
    if analysis is None or analysis.review is None:
        raise NoSuchMatch
    if analysis.match_id is not None:
        await table_to_read(ctx, analysis.match_id)
    elif analysis.channel_id != ctx.place.channel_id:
        raise NoSuchMatch
    ctx.answer_privately(ctx.clicked_in_private)
    await ctx.update(await review_page(ctx.service, analysis, page))
