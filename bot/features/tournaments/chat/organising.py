"""What a tournament's creator or a moderator can do."""

import discord
from discord.app_commands import Range

from bot.chat.framework.access import open_to_all
from bot.chat.framework.context import Context
from bot.chat.framework.markup import link
from bot.chat.framework.post import Post
from bot.chat.framework.routes import command, durations
from bot.features.tournaments.chat.cards import bold_name, when
from bot.features.tournaments.chat.options import (
    BEGUN,
    LIVE,
    Name,
    Time,
    chosen,
    organiser,
    suggests_names,
)
from bot.features.tournaments.model.edition import Edition, Stage
from bot.features.tournaments.service import Tournaments
from bot.runtime.i18n import _, ngettext
from bot.runtime.values.durations import read_duration


@command("tournament start", private=True)
@suggests_names
async def start(tournaments: Tournaments, ctx: Context, name: Name | None = None) -> None:
    """Begin a tournament now

    Args:
        name: The one in this channel, unless you name another
    """
    edition = await chosen(tournaments, ctx, name, (Stage.OPEN,))
    await tournaments.organising.start(edition.id, organiser(ctx))
    await _done(ctx, edition)


@command("tournament cancel", private=True)
@suggests_names
async def cancel(tournaments: Tournaments, ctx: Context, name: Name | None = None) -> None:
    """Call off a tournament, and its repeats

    Args:
        name: The one in this channel, unless you name another
    """
    edition = await chosen(tournaments, ctx, name, LIVE)
    await tournaments.organising.cancel(edition.id, organiser(ctx))
    await _done(ctx, edition)


@command("tournament extend")
@durations("by")
@suggests_names
async def extend(
    tournaments: Tournaments, ctx: Context, by: Time, name: Name | None = None
) -> None:
    """Give more time: to every match yet to begin, or in a match's thread to that one

    Args:
        by: How much more, like 15m or 2 days
        name: The one in this channel, unless you name another
    """
    edition = await chosen(tournaments, ctx, name, LIVE)
    if not open_to_all(ctx, edition.place):
        ctx.answer_privately()
    here = await tournaments.lookup.in_thread(ctx.place.channel_id)
    fixture_id = here[1] if here and here[0] == edition.id else None
    seconds = read_duration(by)
    count = await tournaments.organising.extend(edition.id, seconds, organiser(ctx), fixture_id)
    if count:
        text = ngettext("{n} match has more time.", "{n} matches have more time.", count)
    else:
        starts_at = (await tournaments.lookup.find(edition.id)).starts_at
        text = _("It begins {time}.", time=when(starts_at or 0))
    await ctx.reply(Post(f"🏆 {bold_name(edition)}: {text}"))


@command("tournament result", private=True)
@suggests_names
async def result(
    tournaments: Tournaments,
    ctx: Context,
    winner: discord.User,
    loser: discord.User,
    round: Range[int, 1, 127] | None = None,
    name: Name | None = None,
) -> None:
    """Set or correct the result of a match

    Args:
        winner: Who wins it
        loser: Who loses it
        round: If they met twice and you mean the earlier match
        name: The one in this channel, unless you name another
    """
    edition, results = await chosen(tournaments, ctx, name, BEGUN), tournaments.results
    await results.award(edition.id, winner.id, loser.id, round, organiser(ctx))
    await _done(ctx, edition)


async def _done(ctx: Context, edition: Edition) -> None:
    """Confirm an organiser's command. The tournament posts the announcement by itself."""
    await ctx.reply(Post(f"✅ {link(edition.place, edition.message_id)}"))
