"""Which match a request is about, and whether the asker may see it."""

from bot.backgammon.rules import Refusal
from bot.chat.framework.audience import readers_also_see
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.errors import RefusalWithButtons
from bot.chat.framework.post import Button, Post
from bot.matches.model.challenge import Challenge
from bot.matches.model.conditions import REAL_BOARD
from bot.matches.model.place import Place
from bot.matches.model.records import MatchHeader, Visibility
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.service.requests import NoSuchMatch, Request, begun
from bot.runtime.i18n import Message, _


class NoMatchHere(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("There is no match in this channel. Start one with `/challenge`."))


def can_see(ctx: Context, place: Place, *, played: bool) -> bool:
    """Only its players keep sight of a match in a private thread or a deleted channel."""
    if place.server_id != ctx.place.server_id:
        return False
    if place.channel_id == ctx.place.channel_id:
        return True
    channel = ctx.member.guild.get_channel(place.parent_id or place.channel_id)
    if channel is None:
        return played
    allowed = channel.permissions_for(ctx.member)
    if not allowed.view_channel:
        return False
    return played or (allowed.read_message_history and not place.private)


def open_to_all(ctx: Context, place: Place) -> bool:
    """Whether everyone who can read this channel may see `place` too."""
    if place.channel_id == ctx.place.channel_id:
        return True
    server = ctx.member.guild
    channel = server.get_channel(place.parent_id or place.channel_id)
    here = server.get_channel(ctx.place.parent_id or ctx.place.channel_id)
    if channel is None or here is None or place.private:
        return False
    no_history = any(rule.read_message_history is False for rule in channel.overwrites.values())
    return channel == here or (readers_also_see(here, channel) and not no_history)


def by_button(verb: str, table: Table) -> RefusalWithButtons:
    """A typed request cannot be answered in private, but a click can."""
    return RefusalWithButtons(
        Message("That is not for everyone here to see."),
        lambda text: Post(text, rows=[[Button.of(_("Show me"), verb, table)]]),
    )


def sight_of(ctx: Context, *, in_public: bool = False) -> Visibility:
    """What `can_see` allows, as a value that filters a list. `in_public` adds `open_to_all`."""
    server_id, readable, closed = ctx.place.server_id, [], []
    for channel in ctx.member.guild.channels:
        thread = Place(server_id, 0, channel.id)
        if not can_see(ctx, thread, played=False):
            if not can_see(ctx, thread, played=True):
                closed.append(channel.id)
        elif not in_public or open_to_all(ctx, thread):
            readable.append(channel.id)
    player_id = None if in_public else ctx.player.id
    return Visibility(server_id, ctx.place.channel_id, readable, player_id, closed)


async def open_here(ctx: Context) -> Challenge | Table:
    """What a button belongs to, or else what is open in this channel."""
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
    """A command is meant for the board as it stood on arrival, and a button for its own."""
    version = ctx.version
    if version is None and not isinstance(item, MatchHeader):
        version = item.version if isinstance(item, Table) else 0
    return Request(ctx.player, ctx.event_id, item.id, version, ctx.received_at)


async def request_here(ctx: Context) -> Request:
    return request_at(ctx, await open_here(ctx))


async def header_to_read(ctx: Context, number: int) -> MatchHeader:
    header = await ctx.core.matches.header(number)
    if not can_see(ctx, header.place, played=header.involves(ctx.player.id)):
        raise NoSuchMatch
    if header.status is Status.VOID:
        ctx.note = Message("Match #{number} is voided, and counts for nothing.", number=header.id)
    return header


async def table_to_read(ctx: Context, number: int | None, *, ended: bool = False) -> Table:
    """The match named, or the latest here (that has `ended`, if any has), or the asker's last."""
    core = ctx.core
    if number is None:
        number = (
            ctx.match_id
            or await core.matches.latest_in(ctx.place.channel_id, ended=ended)
            or await core.matches.latest_in(ctx.place.channel_id, ended=False)
        )
    if number is None:
        number = await core.matches.last_played(sight_of(ctx), ctx.player.id)
    if number is None:
        raise Refusal(Message("No match has been played here yet. Start one with `/challenge`."))
    table = await core.matches.table((await header_to_read(ctx, number)).id)
    if table.origin == REAL_BOARD:
        raise Refusal(Message("That match was played on a real board, so I have only its result."))
    return table


async def table_to_show(
    ctx: Context, verb: str, number: int | None, *, ended: bool = False
) -> Table:
    """As `table_to_read`, for an answer that holds the match itself.

    One about another channel's match is private, since others here may not see it.
    """
    table = await table_to_read(ctx, number, ended=ended)
    if isinstance(ctx, MessageContext) and not open_to_all(ctx, table.place):
        raise by_button(verb, table)
    if table.place.channel_id != ctx.place.channel_id:
        ctx.answer_privately()
    return table


def require_moderator(ctx: Context) -> None:
    if not ctx.is_moderator:
        raise Refusal(Message("That takes the Manage Server permission."))
