"""Finding an opponent with `/seek`."""

from functools import partial
from typing import Literal

from discord.app_commands import Range

from bot.chat.commands.challenge import check_allowed, propose
from bot.chat.commands.options import VariantKey
from bot.chat.framework.access import actor_of
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.markup import bold, link
from bot.chat.framework.post import Post
from bot.chat.framework.routes import Cost, command, typed
from bot.features.club.service.matchmaking import Matchmaking
from bot.matches.model.conditions import Conditions
from bot.matches.model.table import Table
from bot.matches.service.challenge_options import ChallengeOptions
from bot.narration.terms import title
from bot.runtime.i18n import _


@command("seek", Cost.TABLE)
async def seek(
    matchmaking: Matchmaking,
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
        format: A match to a number of points, a single game, or a session that runs until /stop
        time_limit: Time for each turn, like 10m, 12h or 3d
        clock: A clock for the whole match: fast, normal, slow, or your own, like 14m+12s
        rated: False keeps it off the leaderboards
    """
    options = ChallengeOptions.from_slash(
        length=length,
        variant=variant,
        format=format,
        time_limit=time_limit,
        clock=clock,
        rated=rated,
    )
    await _seek(matchmaking, ctx, options)


@typed("seek", Cost.TABLE)
async def typed_seek(matchmaking: Matchmaking, ctx: MessageContext, text: str) -> None:
    await _seek(matchmaking, ctx, ChallengeOptions.from_words(text.split()))


async def _seek(matchmaking: Matchmaking, ctx: Context, options: ChallengeOptions) -> None:
    await check_allowed(ctx)
    config = await ctx.core.settings.config(ctx.place.server_id)
    conditions, actor = options.conditions(config, computer=False), actor_of(ctx)
    challenge_anyone = partial(propose, ctx, None, conditions, options.thread)
    found = await matchmaking.seek(actor, conditions, ctx.event_id, challenge_anyone)
    if found is None:
        role = ctx.member.guild.get_role(config.seek_role or 0)
        if role and matchmaking.take_ping(ctx.place):
            await _ping(ctx, role.id, conditions)
        return
    # A link names no channel to those who cannot view it, so a typed request may have one too.
    ctx.answer_privately()
    if isinstance(found, Table):
        text = _("Your match begins in {channel}.", channel=link(found.place, None))
    else:
        where = link(found.place, found.message_id)
        text = _("You are already waiting for a match like that: {link}", link=where)
    await ctx.reply(Post(text))


async def _ping(ctx: Context, role_id: int, conditions: Conditions) -> None:
    text = _(
        "{role}, {name} is looking for an opponent: {title}.",
        role=f"<@&{role_id}>",
        name=bold(ctx.player.name),
        title=title(conditions.terms),
    )
    await ctx.reply(Post(text, role=role_id))
