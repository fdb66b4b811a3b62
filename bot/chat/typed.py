"""Commands typed after a mention or `!`, and moves and decisions typed with nothing in front."""

import re
from functools import partial
from typing import NamedTuple

import discord

from bot.backgammon.notation.ids import holds_id
from bot.backgammon.notation.moves import Resemblance, detect_decision, is_notation, resemblance
from bot.backgammon.rules import Refusal
from bot.chat.commands.move import edited_move, unaddressed_move
from bot.chat.commands.turn import unaddressed_decision
from bot.chat.framework.app import App
from bot.chat.framework.context import MessageContext
from bot.chat.framework.errors import serve
from bot.chat.framework.routes import Routes
from bot.chat.framework.typed_options import follow_typed
from bot.runtime.i18n import Message

_ALIASES = {
    "analyse": "analyze",
    "pass": "drop",
    "refuse": "decline",
    "reject": "decline",
    "prefs": "preferences",
}
_MUSIC_WORDS = ("stop", "pause", "resume")
_MEANT_AS_A_MOVE = re.compile(r"^\W*(?:(?:black|white|from|bar|b)\W*)?\d|\d/\d", re.IGNORECASE)


class _Command(NamedTuple):
    name: str
    rest: str
    shared: bool = False
    """Other bots may have it too, so away from a match it is taken to be theirs."""


def _writer_of(message: discord.Message) -> discord.Member | None:
    """A system message has an author and text too: a new thread's is its title."""
    author = message.author
    written = message.type in (discord.MessageType.default, discord.MessageType.reply)
    return author if written and isinstance(author, discord.Member) and not author.bot else None


async def read_message(app: App, routes: Routes, message: discord.Message) -> None:
    if not (writer := _writer_of(message)):
        return
    text = message.content.strip()
    if not text and writer.guild.self_role in message.role_mentions:
        ctx = MessageContext(app, message)
        await serve(ctx, partial(_cannot_read, writer.guild.me))
    elif command := _command_in(app, routes, writer.guild, text):
        ctx = MessageContext(app, message)
        await serve(ctx, partial(_follow, routes, ctx, command))
    elif word := detect_decision(text):
        ctx = MessageContext(app, message)
        await serve(ctx, partial(unaddressed_decision, ctx, word))
    elif resemblance(text) is not Resemblance.CHAT:
        ctx = MessageContext(app, message)
        await serve(ctx, partial(unaddressed_move, ctx, text))


async def read_edit(app: App, routes: Routes, message: discord.Message) -> None:
    if not (writer := _writer_of(message)) or message.edited_at is None:
        return
    text = message.content.strip()
    command = _command_in(app, routes, writer.guild, text)
    if command.name == "move" if command else resemblance(text) is not Resemblance.CHAT:
        ctx = MessageContext(app, message)
        # The message's own ID has been served already.
        ctx.event_id = discord.utils.time_snowflake(message.edited_at, high=True)
        notation = command.rest if command else text
        await serve(ctx, partial(edited_move, ctx, notation, addressed=bool(command)))


async def _cannot_read(me: discord.Member) -> None:
    """Without the message content intent, only a mention of the bot itself brings the text."""
    raise Refusal(
        Message(
            "You mentioned my role, so Discord hides your message from me. "
            "Mention {me} instead, or use a slash command such as `/move`.",
            me=me.mention,
        )
    )


def _command_in(app: App, routes: Routes, server: discord.Guild, text: str) -> _Command | None:
    me, role = app.client.user, server.self_role
    assert me is not None
    # A phone often offers the bot's role, which has the same name, in place of the bot.
    mentions = (f"<@{me.id}>", f"<@!{me.id}>", *([role.mention] if role else []))
    if mention := next(filter(text.startswith, mentions), None):
        return _after_mention(routes, text.removeprefix(mention).lstrip(" \n,:/"))
    if any(mention in text for mention in mentions) and holds_id(text):
        return _Command("position", text)
    if not text.startswith(("!", "/")):
        return None
    prefix, text = text[0], text[1:].lstrip(" ")
    name, rest = _first_word(text)
    # A pasted slash command arrives as plain text.
    shared = prefix == "/" or name in _MUSIC_WORDS or (name == "roll" and bool(rest))
    if routes.knows(name):
        return _Command(name, rest, shared)
    # Whatever else follows a prefix may be meant for another bot.
    return _Command("move", text, shared) if name != "play" and is_notation(text) else None


def _after_mention(routes: Routes, text: str) -> _Command:
    name, rest = _first_word(text)
    if name not in ("position", "hint") and holds_id(text):
        return _Command("position", text)
    if name == "play":
        return _Command("move" if is_notation(rest) else "challenge", rest)
    if routes.knows(name):
        return _Command(name, rest)
    if is_notation(text) or _MEANT_AS_A_MOVE.search(text):
        return _Command("move", text)
    return _Command("help", "")


def _first_word(text: str) -> tuple[str, str]:
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    return _ALIASES.get(word.lower(), word.lower()), rest


async def _follow(routes: Routes, ctx: MessageContext, command: _Command) -> None:
    if command.shared and await ctx.core.matches.open_id_in(ctx.place.channel_id) is None:
        return
    await follow_typed(routes, ctx, command.name, command.rest)
