"""Routes a click by its ID, `verb:match:version:details…`, none of which is trusted."""

import inspect
from functools import cache
from types import NoneType
from typing import get_args

from bot.backgammon.rules import Refusal
from bot.chat.framework.context import Context
from bot.chat.framework.routes import BUTTONS, Handler
from bot.runtime.i18n import Message


async def click(ctx: Context, custom_id: str) -> None:
    verb, *fields = custom_id.split(":")
    try:
        route = BUTTONS[verb]
        match_id, version, *details = fields
        if _number(match_id):
            ctx.match_id, ctx.version = _number(match_id), _number(version)
        signature = _signature(route.handler)
        given = list(signature.bind(ctx, *details).arguments.items())[1:]
        values = [_convert(text, signature.parameters[name].annotation) for name, text in given]
    except (KeyError, TypeError, ValueError):
        raise Refusal(Message("That button does not work any more.")) from None
    await route.follow(ctx, *values)


@cache
def _signature(handler: Handler) -> inspect.Signature:
    return inspect.signature(handler)


def _number(text: str) -> int:
    if abs(int(text)) >= 2**63:
        raise ValueError(text)
    return int(text)


def _convert(text: str, annotation: object) -> object:
    """Details are numbers, flags, plain text, enums or the words of a `Literal`."""
    if annotation is int:
        return _number(text)
    if annotation is bool:
        return text == "True"
    if isinstance(annotation, type) and issubclass(annotation, str):
        return annotation(text)
    words = get_args(annotation)
    if text in (get_args(words[0]) if NoneType in words else words):
        return text
    raise ValueError(text)
