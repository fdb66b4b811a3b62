"""Puts a Discord request to the access policy: who asks, who reads the answer, and about what."""

from collections.abc import Callable

from bot.backgammon.rules import Refusal
from bot.chat.framework.audience import ServerChannels
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.errors import RefusalWithButtons
from bot.chat.framework.post import About, Button, Post
from bot.matches.model.access import Actor, Audience
from bot.matches.model.challenge import Challenge
from bot.matches.model.place import Place
from bot.matches.model.records import MatchHeader
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.service.reading import NOT_FOR_EVERYONE, NotForEveryone
from bot.matches.service.requests import NoSuchMatch, Request, begun
from bot.runtime.i18n import Message

_SHOW_ME = Message("Show me")


class NoMatchHere(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("There is no match in this channel. Start one with `/challenge`."))


def actor_of(ctx: Context) -> Actor:
    return Actor(ctx.player, ctx.place, ServerChannels(ctx.member), ctx.is_moderator)


def audience_of(ctx: Context) -> Audience:
    """Return the fewest people who can be given the answer. All read one to a typed request."""
    return Audience.CHANNEL if isinstance(ctx, MessageContext) else Audience.ACTOR


def open_to_all(ctx: Context, place: Place) -> bool:
    """Return whether everyone who can read this channel may see what happens in `place`."""
    return actor_of(ctx).may_see(place, Audience.CHANNEL)


def show_me_button(verb: str, about: About, *details: object) -> Button:
    """Return the button that makes a typed request again, since a click is answered in private."""
    return Button.of(str(_SHOW_ME), verb, about, *details)


def show_me(verb: str, about: About, *details: object) -> Refusal:
    """Return the reply to a typed request whose answer is private."""
    return show_me_by(lambda label: Button.of(label, verb, about, *details))


def show_me_by(button: Callable[[str], Button]) -> Refusal:
    """Return that reply with the caller's own button, which `button` makes from its label."""
    return RefusalWithButtons(
        NOT_FOR_EVERYONE, lambda text: Post(text, rows=[[button(str(_SHOW_ME))]])
    )


def keep_private(ctx: Context, verb: str, about: About, *details: object) -> None:
    """Make the answer private. A typed request stops here, and gets a Show me button."""
    if audience_of(ctx) is Audience.CHANNEL:
        raise show_me(verb, about, *details)
    ctx.answer_privately()


async def open_here(ctx: Context) -> Challenge | Table:
    """Return what a button belongs to, or else what is open in this channel."""
    if ctx.match_id is None:
        if item := await ctx.core.matches.open_in(ctx.place.channel_id):
            return item
        raise NoMatchHere
    item = await ctx.core.matches.find(ctx.match_id)
    if item.place[:2] != ctx.place[:2]:
        raise NoSuchMatch
    return item


async def table_here(ctx: Context) -> Table:
    return begun(await open_here(ctx))


def request_at(ctx: Context, item: Challenge | Table | MatchHeader) -> Request:
    """Return the request about `item`.

    A command is meant for the board as it stood on arrival, and a button for its own.
    """
    version = ctx.version
    if version is None and not isinstance(item, MatchHeader):
        version = item.version if isinstance(item, Table) else 0
    return Request(ctx.player, ctx.event_id, item.id, version, ctx.received_at)


async def request_here(ctx: Context) -> Request:
    return request_at(ctx, await open_here(ctx))


async def table_to_show(
    ctx: Context, verb: str, number: int | None = None, *, ended: bool = False
) -> Table:
    """Return the match that the answer will hold. Another channel's is shown in private.

    `verb` is that of the button which makes this request.
    """
    wanted = ctx.match_id if number is None else number
    try:
        table = await ctx.core.reading.table(actor_of(ctx), audience_of(ctx), wanted, ended=ended)
    except NotForEveryone as refusal:
        raise show_me(verb, refusal.match) from None
    if table.place.channel_id != ctx.place.channel_id:
        ctx.answer_privately()
    if table.status is Status.VOID:
        ctx.note = Message("Match #{number} is voided, so it does not count.", number=table.id)
    return table


def require_moderator(ctx: Context) -> None:
    actor_of(ctx).require_moderator()
