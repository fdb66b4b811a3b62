"""Reads a typed command's words as the options of its slash command."""

import re

import discord
from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.backgammon.rules import Refusal, variant_named
from bot.chat.framework.context import MessageContext
from bot.chat.framework.markup import mentioned
from bot.chat.framework.routes import Routes
from bot.runtime.i18n import Message

_FLAGS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_LOOKS = {
    Kind.user: "@…",
    Kind.channel: "#…",
    Kind.role: "@…",
    Kind.integer: "1",
    Kind.boolean: "on/off",
}


class UnknownCommand(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("I do not know that command. `/help` lists them."))


async def follow_typed(routes: Routes, ctx: MessageContext, name: str, text: str) -> None:
    slash: object = ctx.app.client.tree.get_command(name)
    if isinstance(slash, app_commands.Group):
        word, rest = [*text.split(maxsplit=1), "", ""][:2]
        if (subcommand := slash.get_command(word.lower())) is not None:
            slash, name, text = subcommand, subcommand.qualified_name, rest
        elif name not in routes.typed:
            forms = " ".join(f"`/{each.qualified_name}`" for each in slash.commands)
            raise Refusal(Message("Choose one of these: {commands}", commands=forms))
    if name in routes.typed:
        await routes.typed[name].follow(ctx, text)
    elif isinstance(slash, app_commands.Command):
        await routes.commands[name].follow(
            ctx, **_options(ctx.message, name, slash.parameters, text)
        )
    else:
        raise UnknownCommand


def _options(
    message: discord.Message, command: str, parameters: list[app_commands.Parameter], text: str
) -> dict[str, object]:
    """Each word fills the option named before it, or else the first free one that it fits."""
    free = {parameter.name: parameter for parameter in parameters}
    options: dict[str, object] = {}
    names = "|".join(map(re.escape, free))
    spaced = re.sub(rf"(?i)(?<!\S)({names})[:=]", r"\1 ", text)
    words = [word.strip('"“”') for word in re.findall(r'["“][^"”]*["”]|\S+', spaced)]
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
            usage = " ".join([f"`/{command}`", *map(_described, parameters)])
            raise Refusal(Message("I could not read that. It goes like this: {usage}", usage=usage))
    for parameter in free.values():
        if parameter.type is Kind.attachment and message.attachments:
            options[parameter.name] = message.attachments[0]
        elif parameter.required:
            raise Refusal(
                Message(
                    "`/{command}` needs its `{option}`.", command=command, option=parameter.name
                )
            )
    return options


def _described(parameter: app_commands.Parameter) -> str:
    values = "/".join(str(c.value) for c in parameter.choices) or _LOOKS.get(parameter.type, "…")
    return f"`{parameter.name}:{values}`"


def _takes_any_text(parameter: app_commands.Parameter) -> bool:
    return parameter.type is Kind.string and not parameter.choices


def _value(message: discord.Message, parameter: app_commands.Parameter, word: str) -> object:
    if parameter.name == "variant" and (variant := variant_named(word)):
        word = variant.key
    if parameter.choices:
        fitting = [c.value for c in parameter.choices if str(c.value).startswith(word.lower())]
        return fitting[0] if len(fitting) == 1 else None
    match parameter.type:
        case Kind.user:
            return mentioned(message, word)
        case Kind.channel:
            channel = discord.utils.get(message.channel_mentions, mention=word)
            kinds = parameter.channel_types
            return channel if channel and (not kinds or channel.type in kinds) else None
        case Kind.role:
            return discord.utils.get(message.role_mentions, mention=word)
        case Kind.integer:
            return int(word.lstrip("#")) if re.fullmatch("#?[0-9]{1,15}", word) else None
        case Kind.boolean:
            return _FLAGS.get(word.lower())
        case Kind.string:
            return word or None
        case _:
            return None
