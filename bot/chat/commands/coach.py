"""Hints and analysis."""

import discord
from discord.app_commands import Range

from bot.chat.access import (
    by_button,
    elsewhere,
    request_at,
    table_here,
    table_to_read,
    table_to_show,
)
from bot.chat.ask import Ask, MessageAsk
from bot.chat.commands.interchange import id_and_variant
from bot.chat.commands.options import VariantKey
from bot.chat.post import UNDELIVERED, Post
from bot.chat.registry import Cost, button, command, typed
from bot.chat.review_pages import review_page
from bot.chat.text import code_block
from bot.chat.throttle import TooFast
from bot.narration.coaching import hint_lines
from bot.notation import LARGEST_FILE, read_id
from bot.rules import VARIANTS, Refusal
from bot.service.tables import NoSuchMatch


@command("hint")
async def hint(
    ask: Ask, id: Range[str, 1, 200] | None = None, variant: VariantKey = "backgammon"
) -> None:
    """Privately rank your plays, or get the cube action

    Args:
        id: An XGID or a GNU Backgammon ID. Your own turn here, unless you give one
        variant: The one that the ID is from, since an ID does not say
    """
    coach = ask.service.coach
    if id is None:
        table = await table_here(ask)
        match = await coach.match_to_hint(request_at(ask, table))
        if isinstance(ask, MessageAsk) and not table.offer.level:
            raise by_button("hint", table)
    else:
        match = read_id(id, VARIANTS[variant])
    await ask.defer(private=True)
    advice = await coach.hint(ask.place.server_id, match, ask.player.id)
    await ask.reply(Post(code_block("\n".join(hint_lines(match, advice)))), private=True)


@button("hint")
async def hint_button(ask: Ask) -> None:
    await hint(ask)


@typed("hint")
async def typed_hint(ask: MessageAsk, text: str) -> None:
    await hint(ask, *id_and_variant(text))


@command("analyze")
async def analyze(
    ask: Ask, match: int | None = None, file: discord.Attachment | None = None
) -> None:
    """Learn who played better, who was lucky, and the costliest mistakes

    Args:
        match: Its number, from /history. The latest here, unless you give one
        file: A .mat file to analyse instead
    """
    coach, private = ask.service.coach, False
    if file is None:
        table = await table_to_show(ask, "analyze", match, ended=True)
        analysis = await coach.ask_about_match(table, ask.place, ask.player.id)
        private = elsewhere(ask, table)
    elif match is not None:
        raise Refusal("Give either a match's number or a file.")
    else:
        analysis = await coach.ask_about_file(await _download(ask, file), ask.place, ask.player.id)
    if analysis.review:
        await ask.defer(private=private)
        await ask.reply(await review_page(ask.service, analysis, 0), private=private)
    else:
        await ask.bot.analyst.start(analysis, ask, private=private)


async def _download(ask: Ask, file: discord.Attachment) -> bytes:
    if file.size > LARGEST_FILE:
        raise Refusal("That file is over 1 MB, which no match is.")
    if not ask.bot.throttle.heavy.take(ask.player.id):
        raise TooFast
    await ask.defer()
    try:
        return await file.read()
    except UNDELIVERED as error:
        raise Refusal("I could not download that file. Please try again.") from error


@button("analyze")
async def analyze_button(ask: Ask) -> None:
    await analyze(ask)


@button("review", Cost.PAGE)
async def turn_page(ask: Ask, page: int, review_id: int) -> None:
    analysis = await ask.service.reviews.get(review_id)
    if analysis is None or analysis.review is None:
        raise NoSuchMatch
    if analysis.match_id is not None:
        await table_to_read(ask, analysis.match_id)
    elif analysis.channel_id != ask.place.channel_id:
        raise NoSuchMatch
    await ask.defer_update()
    await ask.update(await review_page(ask.service, analysis, page), private=True)
