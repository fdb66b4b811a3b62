"""Sorts a message: addressed to the bot by a mention or a prefix, said at the table, or chat."""

import asyncio
from contextlib import suppress
from functools import partial

import discord

from bot.backgammon.notation.ids import holds_id
from bot.backgammon.notation.moves import Resemblance, is_notation, resemblance
from bot.backgammon.rules import Refusal
from bot.chat.commands.answering import Answering
from bot.chat.commands.elsewhere import pointing_the_way
from bot.chat.commands.move import edited_move
from bot.chat.delivery.questions import sweep_questions, sweep_requests
from bot.chat.framework.app import App
from bot.chat.framework.context import LiveBoards, MessageContext
from bot.chat.framework.errors import serve
from bot.chat.framework.post import UNDELIVERED
from bot.chat.framework.routes import Routes
from bot.chat.typed.commands import Address, first_word, read_addressed
from bot.chat.typed.table_talk import read_unaddressed
from bot.chat.typed.words import cube_actions_named
from bot.matches.service.requests import DamagedMatch
from bot.runtime.i18n import ENGLISH, Message, _, speaking
from bot.runtime.values.phrases import narrow


def _is_written(message: discord.Message) -> bool:
    """A system message has an author and text too: a new thread's is its title."""
    kinds = discord.MessageType.default, discord.MessageType.reply
    return message.type in kinds and not message.author.bot


async def _note_own(app: App, routes: Routes, message: discord.Message) -> None:
    if message.author == app.client.user and not message.flags.ephemeral:
        app.buttons.note(message)
        await sweep_questions(app, routes, message.channel.id)
        await sweep_requests(app, message.channel.id)


async def read_message(
    app: App, boards: LiveBoards, answering: Answering, routes: Routes, message: discord.Message
) -> None:
    app.buttons.note_new(message)
    await _note_own(app, routes, message)
    if not _is_written(message):
        return
    if message.guild is None:
        await _answer_direct_message(app, message)
        return
    if not isinstance(message.author, discord.Member):
        return
    ctx, server = MessageContext(app, boards, message), message.guild
    said_before = app.buttons.note_said(message)
    address, text = _address(server, message.content)
    if not text and server.self_role in message.role_mentions and not address:
        await serve(ctx, partial(_cannot_read, server.me))
        return
    if app.requests.closing:
        # The database may be closed, so only plain English is told that the bot is restarting.
        name = first_word(text)[0] if address else text.lower()
        is_command = routes.knows(name) if address else cube_actions_named([name])
        if is_command or is_notation(text) or address is Address.MENTION:
            await serve(ctx, partial(asyncio.sleep, 0))
        return

    async def follow(address: Address) -> None:
        if work := await read_addressed(answering, routes, ctx, address, text):
            await pointing_the_way(ctx, work)

    if address:
        await serve(ctx, partial(follow, address))
        return
    # Read before it is served, so that no fault of the bot's is ever told to someone who chats.
    with suppress(DamagedMatch):
        if work := await read_unaddressed(answering, routes, ctx, text, said_before):
            await serve(ctx, partial(pointing_the_way, ctx, work))


async def read_edit(
    app: App, boards: LiveBoards, answering: Answering, routes: Routes, message: discord.Message
) -> None:
    await _note_own(app, routes, message)
    writer = message.author
    if not (_is_written(message) and isinstance(writer, discord.Member) and message.edited_at):
        return
    address, text = _address(writer.guild, message.content)
    name, rest = first_word(text)
    if address and name == "move":
        text = rest
    elif not (is_notation(text) if address else resemblance(text) is not Resemblance.CHAT):
        return
    ctx = MessageContext(app, boards, message)
    # The message's own ID has been served already.
    ctx.event_id = discord.utils.time_snowflake(message.edited_at, high=True)
    await serve(ctx, partial(edited_move, answering, ctx, text, addressed=bool(address)))


def _address(server: discord.Guild, content: str) -> tuple[Address | None, str]:
    """Return how the message addresses the bot, if it does, and the rest of it."""
    text, me, role = narrow(content).strip(), server.me, server.self_role
    # A phone often offers the bot's role, which has the same name, in place of the bot.
    mentions = (f"<@{me.id}>", f"<@!{me.id}>", *([role.mention] if role else []))
    if mention := next(filter(text.startswith, mentions), None):
        return Address.MENTION, text.removeprefix(mention).lstrip(" \n,:/!")
    if any(mention in text for mention in mentions) and holds_id(text):
        return Address.MENTION, text
    if text.startswith(("!", "/")):
        return Address(text[0]), text[1:].lstrip(" ")
    return None, text


async def _cannot_read(me: discord.Member) -> None:
    """Without the message content intent, only a mention of the bot itself brings the text."""
    raise Refusal(
        Message(
            "You mentioned my role, so Discord hides your message from me. "
            "Mention {me} instead, or use a slash command such as `/move`.",
            me=me.mention,
        )
    )


async def _answer_direct_message(app: App, message: discord.Message) -> None:
    if app.requests.closing or not app.throttle.heavy.take(message.author.id):
        return
    preferences = await app.core.settings.preferences(message.author.id)
    with suppress(*UNDELIVERED), speaking(preferences.language or ENGLISH):
        await message.channel.send(
            _(
                "I play only in servers. In a channel there, type `/challenge` to start a game, "
                "or `/matches` to find yours."
            )
        )
