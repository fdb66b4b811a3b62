"""Reads text that is addressed to the bot: a decision, a button's word, a command or a move."""

import re
from collections.abc import Awaitable, Callable
from enum import Enum
from functools import partial

from bot.backgammon.notation.ids import holds_id
from bot.backgammon.notation.moves import is_notation
from bot.chat.commands.answering import Answering
from bot.chat.commands.elsewhere import matches_elsewhere
from bot.chat.framework.context import MessageContext
from bot.chat.framework.routes import Routes
from bot.chat.framework.shown_buttons import verb_of
from bot.chat.typed.buttons import button_named, press
from bot.chat.typed.options import follow_typed
from bot.chat.typed.words import ALIASES, cube_actions_named, is_offered, languages_of
from bot.runtime.values.phrases import meanings, plain, yes_or_no

Work = Callable[[], Awaitable[object]]

_SHARED = ("stop", "pause", "resume", "undo", "score")
"""Music and game bots have these too, so they are ours only from someone who is playing."""
_OTHER_DICE = re.compile(r"\d*d\d+|\d+$", re.IGNORECASE)
"""What follows `!roll` for a dice bot: `2d6`, `d20` or `100`."""
_MEANT_AS_A_MOVE = re.compile(r"^\W*(?:(?:black|white|from|bar|b)\W*)?\d|\d/\d", re.IGNORECASE)


class Address(Enum):
    MENTION = "@"
    PREFIX = "!"
    SLASH = "/"
    """A pasted slash command, which arrives as plain text."""


def first_word(text: str) -> tuple[str, str]:
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    return word.lower().rstrip(".。!?"), rest


async def read_addressed(
    answering: Answering, routes: Routes, ctx: MessageContext, address: Address, text: str
) -> Work | None:
    """Return what the text asks for, or None if it may be meant for another bot."""
    command = partial(partial, follow_typed, routes, ctx)
    word, rest = first_word(text)
    name, is_mine = ALIASES.get(word, word), address is Address.MENTION
    if is_mine and name not in ("position", "hint") and holds_id(text):
        return command("position", text)
    if is_notation(text) and not routes.knows(name):
        is_shared = address is Address.SLASH or (name == "play" and not is_mine)
        return None if is_shared and not await _has_match(ctx) else command("move", text)

    said = meanings(text, languages_of(ctx))
    if address is Address.SLASH and not await _has_match(ctx):
        return None
    if work := await _decision_or_button(answering, routes, ctx, text, said):
        return work
    if not routes.knows(name):
        named = sorted({ALIASES.get(each, each) for each in said})
        if (agree := yes_or_no(text, languages_of(ctx))) is not None:
            named = ["accept" if agree else "decline"]
        if known := [each for each in named if routes.knows(each)]:
            return command(known[0], "") if is_mine or await _has_match(ctx) else None
    if is_mine and name == "play":
        return command("challenge", rest)
    if routes.knows(name):
        return command(name, rest) if is_mine or await _is_ours(ctx, word, rest) else None
    if is_mine:
        return command("move", text) if _MEANT_AS_A_MOVE.search(text) else command("help", "")
    return None


async def _decision_or_button(
    answering: Answering, routes: Routes, ctx: MessageContext, text: str, said: set[str]
) -> Work | None:
    """A cube action leads, since it may fit two positions, and then the member is asked."""
    if actions := cube_actions_named(said):
        questions = await answering.open_to(ctx.player.id, ctx.place.channel_id)
        for action in actions:
            if is_offered(action, questions, ctx.player.id):
                return partial(answering.cube, ctx, action)
    is_command = routes.knows(plain(text))
    if said and not is_command:
        await ctx.app.buttons.catch_up(ctx.message, ctx.bot_permissions)
    cards = ctx.app.buttons.cards_for(ctx.place.channel_id, ctx.player.id)
    if replied_to := ctx.message.reference and ctx.message.reference.message_id:
        cards.sort(key=lambda card: card.id != replied_to)
    # A command's name stays that command, unless the latest buttons use it for something else.
    found = button_named(said, cards[:1] if is_command else cards)
    if found and not (is_command and verb_of(found[1]) == plain(text)):
        return partial(press, routes, ctx, *found)
    return None


async def _is_ours(ctx: MessageContext, word: str, rest: str) -> bool:
    """Tell whether a command with only a prefix is for this bot, and not for another."""
    if word == "roll" and _OTHER_DICE.match(rest):
        return False
    if word not in _SHARED and not (word == "roll" and rest):
        return True
    here = await ctx.core.matches.open_in(ctx.place.channel_id)
    if here and (word == "score" or here.involves(ctx.player.id)):
        return True
    theirs = await matches_elsewhere(ctx)
    return any(item.place.parent_id == ctx.place.channel_id for item in theirs)


async def _has_match(ctx: MessageContext) -> bool:
    return await ctx.core.matches.open_id_in(ctx.place.channel_id) is not None
