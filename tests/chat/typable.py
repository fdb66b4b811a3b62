"""Checks that every button which a test makes the bot send could be typed, in every language."""

import re
from functools import cache

from bot.backgammon.notation.moves import is_notation
from bot.chat.framework.post import Button
from bot.chat.framework.shown_buttons import Card
from bot.chat.typed.buttons import button_named
from bot.runtime.i18n import catalogue, languages
from bot.runtime.values.phrases import meanings


def untypable_buttons(env):
    """The labels that do not lead to their own button, each with its language."""
    cards = {tuple(_labels(request.json)) for request in env.http_requests}
    return [fault for labels in cards for fault in untypable(labels)]


@cache
def untypable(labels):
    """A move is left out, since it is read as a move."""
    words = [label for label in labels if not is_notation(label)]
    faults = []
    for language in languages():
        shown = [catalogue(language).gettext(label) for label in words]
        card = Card(1, tuple(Button(label, str(at)) for at, label in enumerate(shown)))
        for at, label in enumerate(words):
            for typed in {label, shown[at]} if re.search(r"[^\W\d]", label) else ():
                found = button_named(meanings(typed, [language]), [card])
                if not found or found[1].custom_id != str(at):
                    faults.append((language, typed))
    return faults


def _labels(value):
    if isinstance(value, list):
        for item in value:
            yield from _labels(item)
    elif isinstance(value, dict):
        if value.get("type") == 2 and "label" in value and not value.get("disabled"):
            yield value["label"]
        yield from _labels(list(value.values()))
