"""Commands typed after a mention or `!`, and moves typed with nothing in front."""

import re
from functools import partial

import discord

from bot.chat.commands.turn import bare_move
from bot.chat.framework.app import App
from bot.chat.framework.context import MessageContext
from bot.chat.framework.errors import serve
from bot.chat.framework.typed_options import follow_typed, is_command
from bot.notation import is_slash_notation, looks_like_move
from bot.notation.ids import holds_id

_ALIASES = {
    "analyse": "analyze",
    "pass": "drop",
    "refuse": "decline",
    "reject": "decline",
    "prefs": "preferences",
}
_MUSIC_WORDS = ("stop", "pause", "resume")


async def read_message(app: App, message: discord.Message) -> None:
    if message.author.bot or not isinstance(message.author, discord.Member):
        return
    me = app.client.user
    assert me is not None
    text = message.content.strip()
    # A phone often offers the bot's role, which has the same name, in place of the bot.
    role = message.author.guild.self_role
    calls = (f"<@{me.id}>", f"<@!{me.id}>", *([role.mention] if role else []))
    call = next((prefix for prefix in (*calls, "!", "/") if text.startswith(prefix)), None)
    if call is None and any(mention in text for mention in calls) and holds_id(text):
        call = calls[0]
    if call is None:
        if is_slash_notation(text) or looks_like_move(text):
            ctx = MessageContext(app, message)
            await serve(ctx, partial(bare_move, ctx, text))
        return
    text = text.removeprefix(call).lstrip(" \n,:/" if call in calls else " ")
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    name = _ALIASES.get(word.lower(), word.lower())
    if name == "play" and call in calls:
        name = "move" if is_slash_notation(rest) else "challenge"
    if call in calls and name not in ("position", "hint") and holds_id(text):
        name, rest = "position", text
    if not is_command(name):
        if call not in calls and not is_slash_notation(text):
            return  # it may be meant for another bot
        if re.search(r"\d", text):
            name, rest = "move", text
        elif not text:
            name = "help"
    ctx = MessageContext(app, message)
    # A pasted slash command arrives as plain text.
    shared = call == "/" or (
        call == "!" and (name in _MUSIC_WORDS or (name == "roll" and bool(rest)))
    )
    await serve(ctx, partial(_follow, ctx, name, rest, shared))


async def _follow(ctx: MessageContext, name: str, text: str, shared: bool) -> None:
    """Away from a match, a command that may be `shared` with other bots is taken to be theirs."""
    if shared and await ctx.service.matches.open_id_in(ctx.place.channel_id) is None:
        return
    await follow_typed(ctx, name, text)
