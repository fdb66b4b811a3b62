"""Commands typed after a mention or `!`, and moves typed with nothing in front."""

import re
from functools import partial
from typing import TYPE_CHECKING

import discord
from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.chat.ask import MessageAsk
from bot.chat.commands.turn import bare_move
from bot.chat.registry import COMMANDS, TYPED
from bot.chat.text import mentioned
from bot.notation import is_slash_notation, looks_like_move
from bot.rules import Refusal

if TYPE_CHECKING:
    from bot.chat.client import BackgammonBot

_ALIASES = {
    "analyse": "analyze",
    "pass": "drop",
    "refuse": "decline",
    "reject": "decline",
    "prefs": "preferences",
}
_MUSIC_WORDS = ("stop", "pause", "resume")
_FLAGS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


async def read_message(bot: "BackgammonBot", message: discord.Message) -> None:
    if message.author.bot or not isinstance(message.author, discord.Member):
        return
    assert bot.user is not None
    text = message.content.strip()
    # A phone often offers the bot's role, which has the same name, in place of the bot.
    role = message.author.guild.self_role
    calls = (f"<@{bot.user.id}>", f"<@!{bot.user.id}>", *([role.mention] if role else []))
    call = next((prefix for prefix in (*calls, "!", "/") if text.startswith(prefix)), None)
    if call is None:
        if is_slash_notation(text) or looks_like_move(text):
            ask = MessageAsk(bot, message)
            await bot.boundary.serve(ask, partial(bare_move, ask, text))
        return
    text = text.removeprefix(call).lstrip(" \n,:/" if call in calls else " ")
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    name = _ALIASES.get(word.lower(), word.lower())
    if name == "play" and call in calls:
        name = "move" if is_slash_notation(rest) else "challenge"
    if name not in COMMANDS and name not in TYPED:
        if call not in calls and not is_slash_notation(text):
            return  # it may be meant for another bot
        if re.search(r"\d", text):
            name, rest = "move", text
        elif not text:
            name = "help"
    ask = MessageAsk(bot, message)
    # A pasted slash command arrives as plain text.
    shared = call == "/" or (
        call == "!" and (name in _MUSIC_WORDS or (name == "roll" and bool(rest)))
    )
    await bot.boundary.serve(ask, partial(_follow, ask, name, rest, shared))


async def _follow(ask: MessageAsk, name: str, text: str, shared: bool) -> None:
    """Away from a match, a command that may be `shared` with other bots is taken to be theirs."""
    if shared and await ask.service.tables.open_in(ask.place.channel_id) is None:
        return
    if name in TYPED:
        await TYPED[name].follow(ask, text)
        return
    slash = ask.bot.tree.get_command(name)
    if not isinstance(slash, app_commands.Command):
        raise Refusal("I do not know that command. `/help` lists them.")
    await COMMANDS[name].follow(ask, **_options(ask.message, name, slash.parameters, text))


def _options(
    message: discord.Message, command: str, parameters: list[app_commands.Parameter], text: str
) -> dict[str, object]:
    """Each word fills the option named before it, or else the first free one that it fits."""
    free = {parameter.name: parameter for parameter in parameters}
    options: dict[str, object] = {}
    names = "|".join(map(re.escape, free))
    words = re.sub(rf"(?i)(?<!\S)({names})[:=]", r"\1 ", text).split()
    while words:
        word = words.pop(0)
        candidates = sorted(free.values(), key=_takes_any_text)
        if named := free.get(word.lower().replace("-", "_")):
            candidates = [named]
            if named.type is Kind.boolean and (not words or words[0].lower() not in _FLAGS):
                words.insert(0, "on")
            word = words.pop(0) if words else ""
        for parameter in candidates:
            # Which of several switches a bare "on" means would be a guess.
            if parameter.type is Kind.boolean and not named:
                continue
            if (value := _value(message, parameter, word)) is not None:
                options[free.pop(parameter.name).name] = value
                break
        else:
            takes = "; ".join(map(_described, parameters)) or "nothing more"
            raise Refusal(f"I could not read that. `/{command}` takes {takes}.")
    for parameter in free.values():
        if parameter.type is Kind.attachment and message.attachments:
            options[parameter.name] = message.attachments[0]
        elif parameter.required:
            raise Refusal(f"`/{command}` needs its `{parameter.name}`.")
    return options


def _described(parameter: app_commands.Parameter) -> str:
    kinds = {Kind.user: "an @mention", Kind.integer: "a number", Kind.boolean: "on or off"}
    values = ", ".join(str(c.value) for c in parameter.choices) or kinds.get(parameter.type)
    return f"`{parameter.name}` ({values})" if values else f"`{parameter.name}`"


def _takes_any_text(parameter: app_commands.Parameter) -> bool:
    return parameter.type is Kind.string and not parameter.choices


def _value(message: discord.Message, parameter: app_commands.Parameter, word: str) -> object:
    if parameter.choices:
        fitting = [c.value for c in parameter.choices if str(c.value).startswith(word.lower())]
        return fitting[0] if len(fitting) == 1 else None
    match parameter.type:
        case Kind.user:
            return mentioned(message, word)
        case Kind.channel:
            return discord.utils.get(message.channel_mentions, mention=word)
        case Kind.integer:
            return int(word.lstrip("#")) if re.fullmatch("#?[0-9]{1,15}", word) else None
        case Kind.boolean:
            return _FLAGS.get(word.lower())
        case Kind.string:
            return word or None
        case _:
            return None
