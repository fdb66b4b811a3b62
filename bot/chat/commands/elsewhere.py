"""Helps a member who types in one channel about their match in another."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.backgammon.rules import Refusal
from bot.chat.commands.turn import accept, decline
from bot.chat.framework.access import NoMatchHere, open_to_all, request_at
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.markup import bold
from bot.chat.framework.post import Post
from bot.chat.framework.routes import Cost, typed
from bot.matches.model.challenge import Challenge
from bot.matches.model.seats import deciders_of, people_of
from bot.matches.model.table import Table
from bot.matches.service.requests import DamagedMatch, NotPlaying
from bot.runtime.i18n import Message, _

_MOST_LINKED = 5


@typed("accept", Cost.PLAY)
async def typed_accept(ctx: MessageContext, _text: str) -> None:
    if not await _answered_in_thread(ctx, agree=True):
        await accept(ctx)


@typed("decline", Cost.PLAY)
async def typed_decline(ctx: MessageContext, _text: str) -> None:
    if not await _answered_in_thread(ctx, agree=False):
        await decline(ctx)


async def _answered_in_thread(ctx: Context, *, agree: bool) -> bool:
    """Answer the one challenge that waits in a thread, unless the member has a match here."""
    here = await ctx.core.matches.open_in(ctx.place.channel_id)
    if here and (
        here.involves(ctx.player.id) or (isinstance(here, Challenge) and not here.opponent)
    ):
        return False
    waiting = [each for each in await waiting_in_threads(ctx) if isinstance(each, Challenge)]
    if len(waiting) != 1:
        return False
    await ctx.core.agreements.answer_offer(request_at(ctx, waiting[0]), agree=agree)
    fields = {"name": bold(ctx.player.name), "thread": f"<#{waiting[0].place.channel_id}>"}
    text = (
        _("{name} accepts. The match is in {thread}.", **fields)
        if agree
        else _("{name} declines the challenge in {thread}.", **fields)
    )
    await ctx.reply(Post(text))
    return True


async def pointing_the_way(ctx: Context, work: Callable[[], Awaitable[object]]) -> None:
    """Do the work. If the member has no match here, the refusal links to theirs."""
    try:
        await work()
    except (NoMatchHere, NotPlaying):
        if theirs := await matches_elsewhere(ctx):
            raise _go_to(theirs) from None
        raise


async def point_to_thread(ctx: Context) -> None:
    """Refuse with a link, if a thread of this channel waits for the member."""
    if waiting := await waiting_in_threads(ctx):
        raise _go_to(waiting)


async def matches_elsewhere(ctx: Context) -> list[Challenge | Table]:
    """Return the member's open matches in other channels, of those that all here may know of."""
    found = []
    for match_id in await ctx.core.matches.open_for(ctx.player.id):
        with suppress(DamagedMatch):
            item = await ctx.core.matches.find(match_id)
            place = item.place
            is_near = place.server_id == ctx.place.server_id
            if is_near and place.channel_id != ctx.place.channel_id and open_to_all(ctx, place):
                found.append(item)
    return found


async def waiting_in_threads(ctx: Context) -> list[Challenge | Table]:
    """Return the challenges and matches in this channel's threads that wait for the member."""
    return [
        item
        for item in await matches_elsewhere(ctx)
        if item.place.parent_id == ctx.place.channel_id and ctx.player.id in awaited_by(item)
    ]


def awaited_by(item: Challenge | Table) -> list[int]:
    """Return the IDs of the people who are challenged, or have a turn or a cube to decide."""
    if isinstance(item, Table):
        on_turn = [] if item.to_act is None else item.deciders(item.to_act)
        members = [item.members[number] for number in item.awaited_members]
        return [*on_turn, *(person.id for member in members for person in people_of(member))]
    return [person.id for person in deciders_of(item.opponent)] if item.opponent else []


def _go_to(items: list[Challenge | Table]) -> Refusal:
    channels = " ".join(f"<#{item.place.channel_id}>" for item in items[:_MOST_LINKED])
    return Refusal(Message("You are playing in {channels}. Type it there.", channels=channels))
