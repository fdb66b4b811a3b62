"""Finding an opponent. A seek is a challenge to anyone, which the next like seek accepts."""

from contextlib import suppress
from typing import Literal

import discord
from cachetools import TTLCache
from discord.app_commands import Range

from bot.backgammon.rules import VARIANTS, Format, Refusal
from bot.chat.commands.challenge import check_allowed, propose
from bot.chat.commands.options import VariantKey
from bot.chat.framework.access import sight_of
from bot.chat.framework.app import App, Part
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.markup import bold, link
from bot.chat.framework.post import Post
from bot.chat.framework.routes import Cost, command, typed
from bot.matches.model.conditions import MINUTE, Conditions
from bot.matches.model.place import Place
from bot.matches.model.records import ListedMatch
from bot.matches.model.table import Table
from bot.matches.service.challenge_options import ChallengeOptions, read_clock, read_time_limit
from bot.matches.service.requests import Request
from bot.narration.terms import title
from bot.runtime.i18n import _
from bot.runtime.locks import KeyedLock

BETWEEN_PINGS = 10 * MINUTE


class Seekers(Part):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.turns = KeyedLock[tuple[int, Conditions]]()
        """Without taking turns, two who seek at the same moment would both be left waiting."""
        self.pinged: TTLCache[int, bool] = TTLCache(10_000, BETWEEN_PINGS, self.core.time.monotonic)


@command("seek", Cost.TABLE)
async def seek(
    seekers: Seekers,
    ctx: Context,
    length: Range[int, 1, 25] | None = None,
    variant: VariantKey | None = None,
    format: Literal["match", "single", "session"] | None = None,
    time_limit: Range[str, 1, 20] | None = None,
    clock: Range[str, 1, 20] | None = None,
    rated: bool | None = None,
) -> None:
    """Play the next member who wants the same terms

    Args:
        length: Points to win the match
        variant: Backgammon, unless you choose another
        format: A match to a length, a single game, or a session that runs until /stop
        time_limit: For each turn, like 10m, 12h or 3d
        clock: For one sitting: fast, normal, slow, or a bank and a delay like 14m+12s
        rated: False keeps it off the leaderboards
    """
    options = ChallengeOptions(
        length=length,
        variant=VARIANTS[variant] if variant else None,
        format=Format(format) if format else None,
        time_limit=read_time_limit(time_limit) if time_limit else None,
        clock=read_clock(clock) if clock else None,
        rated=rated,
    )
    await _seek(seekers, ctx, options)


@typed("seek", Cost.TABLE)
async def typed_seek(seekers: Seekers, ctx: MessageContext, text: str) -> None:
    await _seek(seekers, ctx, ChallengeOptions.from_words(text.split()))


async def _seek(seekers: Seekers, ctx: Context, options: ChallengeOptions) -> None:
    await check_allowed(ctx)
    server_id = ctx.place.server_id
    config = await ctx.core.settings.config(server_id)
    conditions = options.conditions(config, computer=False)
    async with seekers.turns((server_id, conditions)):
        waiting = await ctx.core.matches.open_to_anyone(sight_of(ctx), conditions)
        # Nobody else would find one of their own in a private thread elsewhere.
        waiting = [each for each in waiting if each.place == ctx.place or not each.place.private]
        if not (table := await _accept_one(ctx, waiting)):
            if own := next((each for each in waiting if each.is_of(ctx.player.id)), None):
                ctx.answer_privately()
                where = link(own.place, own.message_id)
                await ctx.reply(
                    Post(_("You are waiting for such a match already: {link}", link=where))
                )
                return
            await propose(ctx, None, conditions, options.thread)
    if table:
        # Others here may not be allowed to see where it is, so the answer names only the channel.
        ctx.answer_privately()
        await ctx.reply(Post(_("Your match begins in {channel}.", channel=link(table.place, None))))
    elif config.seek_role:
        await _ping(seekers, ctx, config.seek_role, conditions)


async def _accept_one(ctx: Context, waiting: list[ListedMatch]) -> Table | None:
    for challenge in waiting:
        if not challenge.is_of(ctx.player.id) and _can_play_in(ctx, challenge.place):
            # It may have been accepted or withdrawn since it was listed.
            with suppress(Refusal):
                request = Request(ctx.player, ctx.event_id, challenge.match_id)
                return await ctx.core.challenges.accept(request)
    return None


def _can_play_in(ctx: Context, place: Place) -> bool:
    channel = ctx.member.guild.get_channel(place.parent_id or place.channel_id)
    if channel is None or place.channel_id == ctx.place.channel_id:
        return channel is not None
    # A text channel's own answer would drop Send Messages in Threads with Send Messages.
    allowed = discord.abc.GuildChannel.permissions_for(channel, ctx.member)
    return allowed.send_messages_in_threads if place.parent_id else allowed.send_messages


async def _ping(seekers: Seekers, ctx: Context, role_id: int, conditions: Conditions) -> None:
    """Not in a private thread, since a ping would let the role's members in."""
    pinged, server = seekers.pinged, ctx.member.guild
    if ctx.place.private or server.id in pinged or not server.get_role(role_id):
        return
    pinged[server.id] = True
    text = _(
        "{role}, {name} is looking for an opponent: {title}.",
        role=f"<@&{role_id}>",
        name=bold(ctx.player.name),
        title=title(conditions.terms),
    )
    await ctx.reply(Post(text, role=role_id))
