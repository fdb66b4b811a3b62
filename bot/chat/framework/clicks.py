"""Routes a click by its ID, `verb:match:version:details…`, none of which is trusted."""

from types import NoneType
from typing import get_args

from bot.backgammon.rules import Refusal
from bot.chat.framework.context import Context
from bot.chat.framework.routes import Routes, request_signature
from bot.runtime.i18n import Message


async def click(routes: Routes, ctx: Context, custom_id: str) -> None:
    verb, *fields = custom_id.split(":")
    try:
        route = routes.buttons[verb]
        match_id, version, *details = fields
        if _number(match_id):
            ctx.match_id, ctx.version = _number(match_id), _number(version)
        signature = request_signature(route.handler)
        given = list(signature.bind(ctx, *details).arguments.items())[1:]
        values = [_convert(text, signature.parameters[name].annotation) for name, text in given]
    except (KeyError, TypeError, ValueError):
        await _answer_unknown(routes, ctx)
    else:
        await route.follow(ctx, *values)


async def _answer_unknown(routes: Routes, ctx: Context) -> None:
    """Show a player the current board, and tell anyone else that the button is out of date."""
    matches = ctx.core.matches
    match_id = await matches.open_id_in(ctx.place.channel_id)
    if match_id is None or not (await matches.header(match_id)).involves(ctx.player.id):
        raise Refusal(Message("That button does not work any more."))
    ctx.match_id = ctx.version = None
    await routes.commands["board"].follow(ctx)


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
