"""Finds every English message: in calls to `bot.runtime.i18n`, and in the slash commands.

The source is read as a syntax tree. Babel's own extractor misses a call inside an f-string, and
cannot tell that a sentence is not a literal or that a field is given no value.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from string import Formatter
from typing import Any

from babel.messages import Catalog, Message

import bot.chat.commands  # noqa: F401  (importing registers them)
from bot.app import create_bot

ROOT = Path(__file__).parents[2]
IN_COMMAND_LIST = "Shown in Discord's list of commands: 100 characters at most."

_LITERALS = {"_": 1, "Message": 1, "pgettext": 2, "ngettext": 2, "Plural": 2}
"""How many arguments of each call are text."""
_NOTE = re.compile(r"# Translators: (.*(?:\n *#.*)*)")


class Untranslatable(Exception):
    """A call that no translator could be shown, or that would fail when it is made."""


def template() -> Catalog:
    """Every message of the bot, untranslated."""
    catalogue = Catalog()
    for path in sorted((ROOT / "bot").rglob("*.py")):
        if path.name != "i18n.py":
            for message in in_source(path.read_text("utf-8"), path.relative_to(ROOT).as_posix()):
                catalogue[message.id] = message
    for message in in_commands(_commands()):
        catalogue[message.id] = message
    return catalogue


def fields(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def in_source(source: str, path: str) -> Iterator[Message]:
    """A `# Translators:` comment belongs to the messages on the next line that has any."""
    calls = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _LITERALS and node.args
    ]
    lines = sorted(call.args[0].lineno for call in calls)
    notes = {}
    for note in _NOTE.finditer(source):
        ends = source.count("\n", 0, note.end()) + 1
        notes[next((line for line in lines if line > ends), 0)] = re.sub(r"\n *#", "", note[1])
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        message = _message(call, f"{path}:{call.lineno}")
        message.locations = [(path, None)]
        if note := notes.get(call.args[0].lineno):
            message.auto_comments = [note]
        yield message


def _message(call: ast.Call, where: str) -> Message:
    function = getattr(call.func, "id", "")
    texts = [getattr(argument, "value", None) for argument in call.args[: _LITERALS[function]]]
    if not all(isinstance(text, str) for text in texts):
        raise Untranslatable(f"{where}: {function}() needs a literal sentence")
    context = texts.pop(0) if function == "pgettext" else None
    plural = len(texts) == 2
    given = {keyword.arg for keyword in call.keywords} | ({"n"} if plural else set())
    if None not in given and (unfilled := set().union(*map(fields, texts)) - given):
        raise Untranslatable(f"{where}: no value is given for {', '.join(sorted(unfilled))}")
    return Message(tuple(texts) if plural else texts[0], context=context)


def in_commands(commands: Iterable[Mapping[str, Any]], parent: str = "") -> Iterator[Message]:
    """From commands, or their options, as they are sent to Discord. Names stay English."""
    for command in commands:
        place = f"{parent}.{command['name']}" if parent else f"/{command['name']}"
        texts = [command.get("description"), *(c["name"] for c in command.get("choices", ()))]
        for text in filter(None, texts):
            if any(map(str.isalpha, text)):
                yield Message(text, locations=[(place, None)], auto_comments=[IN_COMMAND_LIST])
        yield from in_commands(command.get("options", ()), place)


def _commands() -> list[dict[str, Any]]:
    tree = create_bot().tree
    return [command.to_dict(tree) for command in tree.get_commands()]
