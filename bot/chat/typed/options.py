"""Reads a typed command's words as the options of its slash command."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import discord
from discord import AppCommandOptionType as Kind
from discord import app_commands
from discord.app_commands import Parameter

from bot.backgammon.rules import Refusal, variant_named
from bot.chat.framework.context import MessageContext
from bot.chat.framework.markup import mentioned
from bot.chat.framework.routes import Routes
from bot.chat.typed.words import languages_of
from bot.runtime.i18n import Message, catalogue
from bot.runtime.values.durations import leading_duration
from bot.runtime.values.phrases import meanings, plain, yes_or_no

_FLAGS = {"on": True, "true": True, "off": False, "false": False}
_LOOKS = {
    Kind.user: "@…",
    Kind.channel: "#…",
    Kind.role: "@…",
    Kind.integer: "1",
    Kind.boolean: "on/off",
}
_WORD = re.compile(r"""["“„«「『]([^"“”»」』]*)["“”»」』]|(<[@#][!&]?\d+>|(?:(?!<[@#])\S)+)""")
_SHORTEST_START = 3
"""Letters, with which an unnamed choice may be cut short."""
_MOST_WORDS = 60


class UnknownCommand(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("I do not know that command. `/help` lists them."))


class _Word(NamedTuple):
    text: str
    quoted: bool = False


async def follow_typed(routes: Routes, ctx: MessageContext, name: str, text: str) -> None:
    slash: object = ctx.app.client.tree.get_command(name)
    if isinstance(slash, app_commands.Group):
        word, rest = [*text.split(maxsplit=1), "", ""][:2]
        if (subcommand := slash.get_command(word.lower())) is not None:
            slash, name, text = subcommand, subcommand.qualified_name, rest
        elif name not in routes.typed:
            forms = " ".join(f"`/{each.qualified_name}`" for each in slash.commands)
            raise Refusal(Message("Choose one of these: {commands}", commands=forms))
    parameters = slash.parameters if isinstance(slash, app_commands.Command) else []
    if name in routes.typed:
        await routes.typed[name].follow(
            ctx, choices_in_english(text, parameters, languages_of(ctx))
        )
    elif isinstance(slash, app_commands.Command):
        route = routes.commands[name]
        reader = _Reader(ctx, name, parameters, vars(route.handler).get("durations", ()))
        await route.follow(ctx, **reader.options(text))
    else:
        raise UnknownCommand


class _Reader:
    """Each value fills the option named before it, or else the first free one that it fits."""

    def __init__(
        self,
        ctx: MessageContext,
        command: str,
        parameters: Sequence[Parameter],
        durations: Collection[str],
    ) -> None:
        self._message = ctx.message
        self._languages = languages_of(ctx)
        self._command = command
        self._parameters = parameters
        self._durations = durations
        self._free = {parameter.name: parameter for parameter in parameters}

    def options(self, text: str) -> dict[str, object]:
        names = "|".join(name.replace("_", "[_-]") for name in self._free) or "(?!)"
        spaced = re.sub(rf"(?i)(?<!\S)({names}) ?[:=]", r"\1: ", text)
        words = [_Word(bare or quoted.strip(), not bare) for quoted, bare in _WORD.findall(spaced)]
        if len(words) > _MOST_WORDS:
            raise self._unreadable()
        options: dict[str, object] = {}
        while words:
            parameter, value, used = self._next(words)
            options[self._free.pop(parameter.name).name] = _within_limits(parameter, value)
            words = words[used:]
        for parameter in self._free.values():
            if parameter.type is Kind.attachment and self._message.attachments:
                options[parameter.name] = self._message.attachments[0]
            elif parameter.required:
                raise Refusal(
                    Message(
                        "`/{command}` needs a value for `{option}`.",
                        command=self._command,
                        option=parameter.name,
                    )
                )
        return options

    def _next(self, words: list[_Word]) -> tuple[Parameter, object, int]:
        """Return the option that the first words fill, its value, and how many words that takes."""
        texts = [each for each in self._free.values() if _takes_any_text(each)]
        needed = [each for each in texts if each.required]
        first = words[0] if needed else words[0]._replace(text=words[0].text.lower())
        if named := self._named(first):
            rest = words[1:]
            found = self._text(named, rest, named=True) or self._value(named, rest, named=True)
            if found:
                return named, found[0], found[1] + 1
            if named.type is Kind.boolean and not words[0].text.endswith(":"):
                return named, True, 1
            raise self._unreadable()
        for parameter in texts:
            if parameter.name in self._durations and (found := self._duration(words)):
                return parameter, *found
        # In "Swiss Open" and "5 Nations", the first word begins the name.
        begins_text = words[0].quoted or (needed and not words[0].text.islower())
        is_text = begins_text and texts and not words[0].text.startswith("<")
        if not is_text and (other := self._other(words)):
            return other
        for parameter in texts:
            if found := self._text(parameter, words, named=False):
                return parameter, *found
        raise self._unreadable()

    def _named(self, word: _Word) -> Parameter | None:
        name = word.text.lower()[:-1] if word.text.endswith(":") else word.text
        return None if word.quoted else self._free.get(name.replace("-", "_"))

    def _other(self, words: list[_Word]) -> tuple[Parameter, object, int] | None:
        """Return the first free option, other than a text, that the first words fit unnamed."""
        for parameter in self._free.values():
            # Which of several switches a bare "on" means would be a guess.
            if parameter.type is not Kind.boolean and (found := self._value(parameter, words)):
                return parameter, *found
        return None

    def _duration(self, words: list[_Word]) -> tuple[str, int] | None:
        used = leading_duration([word.text for word in words])
        return (_joined(words[:used]), used) if used else None

    def _text(
        self, parameter: Parameter, words: list[_Word], *, named: bool
    ) -> tuple[str, int] | None:
        """A text runs to the next option's name, or to where only other options' values follow."""
        if not (_takes_any_text(parameter) and words and words[0].text):
            return None
        if words[0].quoted:
            return words[0].text, 1
        if parameter.name in self._durations and (found := self._duration(words)):
            return found
        ends = (at for at, word in enumerate(words) if at and (word.quoted or self._named(word)))
        end = next(ends, len(words))
        # A number may belong to a date or a score, but hardly ends a name if it fits elsewhere.
        numbers = not named or parameter.name == "name"
        used = next(at for at in range(1, end + 1) if self._are_values(words[at:end], numbers))
        return _joined(words[:used]), used

    def _are_values(self, words: list[_Word], numbers: bool) -> bool:
        while words:
            if words[0].text[0].isupper() or not (other := self._other(words)):
                return False
            parameter, value, used = other
            if parameter.type is Kind.integer and not (numbers and _fits(parameter, value)):
                return False
            words = words[used:]
        return True

    def _value(
        self, parameter: Parameter, words: list[_Word], *, named: bool = False
    ) -> tuple[object, int] | None:
        if not words:
            return None
        if parameter.name == "variant" and (variant := variant_named(words[0].text)):
            words = [_Word(variant.key)]
        if parameter.choices:
            texts = [word.text for word in words]
            if found := _choice(parameter, texts, self._languages):
                return found
            start = texts[0].lower()
            fitting = [c.value for c in parameter.choices if str(c.value).startswith(start)]
            is_enough = len(start) >= (1 if named else _SHORTEST_START)
            return (fitting[0], 1) if len(fitting) == 1 and is_enough else None
        value = self._single(parameter, words[0].text)
        return None if value is None else (value, 1)

    def _single(self, parameter: Parameter, word: str) -> object:
        message = self._message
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
                return _flag(word, self._languages)
            case _:
                return None

    def _unreadable(self) -> Refusal:
        usage = " ".join([f"`/{self._command}`", *map(_described, self._parameters)])
        return Refusal(Message("I could not read that. Write it like this: {usage}", usage=usage))


def _flag(word: str, languages: Collection[str]) -> bool | None:
    flags = [_FLAGS[each] for each in meanings(word, languages) if each in _FLAGS]
    return flags[0] if flags else yes_or_no(word, languages)


def _choice(
    parameter: Parameter, words: Sequence[str], languages: Collection[str]
) -> tuple[object, int] | None:
    """Return the choice that the first words name in full, and how many words that takes."""
    known: dict[str, object] = {}
    for choice in parameter.choices:
        names = [catalogue(language).gettext(choice.name) for language in languages]
        known |= dict.fromkeys(map(plain, [choice.name, *names]), choice.value)
    known |= {plain(str(choice.value)): choice.value for choice in parameter.choices}
    for used in range(min(len(words), max(len(each.split()) for each in known)), 0, -1):
        if (said := plain(" ".join(words[:used]))) in known:
            return known[said], used
    return None


def choices_in_english(
    text: str, parameters: Sequence[Parameter], languages: Collection[str]
) -> str:
    """Put translated choices and switches into English, for a command that reads its own text."""
    with_choices = [each for each in parameters if each.choices]
    if not with_choices:
        return text
    names = "|".join(each.name for each in parameters)
    switches = {f"{each.name}:" for each in parameters if each.type is Kind.boolean}
    words = re.sub(rf"(?i)(?<!\S)({names}) ?[:=]", lambda m: f"{m[1].lower()}: ", text).split()
    english: list[str] = []
    while words:
        found = next(filter(None, (_choice(each, words, languages) for each in with_choices)), None)
        value, used = found or (words[0], 1)
        if english and english[-1] in switches and (on := _flag(words[0], languages)) is not None:
            value, used = "on" if on else "off", 1
        english.append(str(value))
        words = words[used:]
    return text if english == text.split() else " ".join(english)


def _fits(parameter: Parameter, value: object) -> bool:
    size = len(value) if isinstance(value, str) else value
    least, most = parameter.min_value, parameter.max_value
    return not isinstance(size, int) or (
        (least is None or least <= size) and (most is None or size <= most)
    )


def _within_limits(parameter: Parameter, value: object) -> object:
    """Discord holds a slash command to these limits, and nobody else holds a typed one to them."""
    if _fits(parameter, value):
        return value
    name, least, most = parameter.name, parameter.min_value, parameter.max_value
    if isinstance(value, str):
        raise Refusal(
            Message("`{option}` can have at most {most} letters.", option=name, most=most)
        )
    if most is None:
        raise Refusal(Message("`{option}` must be at least {least}.", option=name, least=least))
    raise Refusal(
        Message("`{option}` must be from {least} to {most}.", option=name, least=least, most=most)
    )


def _joined(words: Sequence[_Word]) -> str:
    return " ".join(word.text for word in words)


def _described(parameter: Parameter) -> str:
    values = "/".join(str(c.value) for c in parameter.choices) or _LOOKS.get(parameter.type, "…")
    return f"`{parameter.name}:{values}`"


def _takes_any_text(parameter: Parameter) -> bool:
    return parameter.type is Kind.string and not parameter.choices
