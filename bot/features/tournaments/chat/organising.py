"""What a tournament's creator or a moderator can do."""

import discord
from discord import ButtonStyle
from discord.app_commands import Range

from bot.backgammon.rules import Refusal
from bot.chat.delivery.real_boards import answer_with_result
from bot.chat.framework.access import actor_of, open_to_all
from bot.chat.framework.audience import ServerChannels
from bot.chat.framework.context import Context, player_of
from bot.chat.framework.markup import bold, link
from bot.chat.framework.members import as_member
from bot.chat.framework.post import Button, Post
from bot.chat.framework.routes import Cost, button, command, durations
from bot.features.tournaments.chat.cards import bold_name, when
from bot.features.tournaments.chat.options import (
    BEGUN,
    LIVE,
    GuestName,
    Name,
    Time,
    check_here,
    chosen,
    entrant_named,
    suggests_entrants,
    suggests_guests,
    suggests_names,
)
from bot.features.tournaments.model.edition import Edition, Stage
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.service.scorekeeping import Ruling
from bot.matches.model.conditions import HOUR
from bot.matches.model.real_board import read_score
from bot.matches.model.seats import name_of
from bot.runtime.i18n import Message, _, ngettext
from bot.runtime.values.durations import read_duration

_ANOTHER_DAY = 12 * HOUR


@command("tournament start", private=True)
@suggests_names
async def start(tournaments: Tournaments, ctx: Context, name: Name | None = None) -> None:
    """Begin a tournament now

    Args:
        name: Which tournament. Leave it out for the one in this channel
    """
    edition = await chosen(tournaments, ctx, name, (Stage.OPEN,))
    is_for_another_day = (edition.starts_at or 0) - ctx.core.time.wall() > _ANOTHER_DAY
    if name is None and edition.stage is Stage.OPEN and is_for_another_day:
        actor_of(ctx).require_organiser(edition.creator_id)
        question = _(
            "{tournament} is planned for {time}. Begin it now? This cannot be undone.",
            tournament=bold_name(edition),
            time=when(edition.starts_at or 0),
        )
        early = Button.of(
            _("Begin it now"), "start early", None, edition.id, style=ButtonStyle.danger
        )
        await ctx.reply(Post(question, rows=[[early]]))
    else:
        await start_now(tournaments, ctx, edition.id)


@button("start early", private=True)
async def start_now(tournaments: Tournaments, ctx: Context, edition_id: int) -> None:
    await check_here(tournaments, ctx, edition_id)
    await tournaments.organising.start(edition_id, actor_of(ctx))
    await _done(ctx, await tournaments.lookup.find(edition_id))


@command("tournament cancel", private=True)
@suggests_names
async def cancel(tournaments: Tournaments, ctx: Context, name: Name | None = None) -> None:
    """Cancel a tournament, and its repeats

    Args:
        name: Which tournament. Leave it out for the one in this channel
    """
    edition = await chosen(tournaments, ctx, name, LIVE)
    await tournaments.organising.cancel(edition.id, actor_of(ctx))
    await _done(ctx, edition)


@command("tournament extend")
@durations("by")
@suggests_names
async def extend(
    tournaments: Tournaments, ctx: Context, by: Time, name: Name | None = None
) -> None:
    """Give more time to the matches that have not begun. In a match's thread, only to that match

    Args:
        by: How much more time, like 15m or 2 days
        name: Which tournament. Leave it out for the one in this channel
    """
    edition = await chosen(tournaments, ctx, name, LIVE)
    if not open_to_all(ctx, edition.place):
        ctx.answer_privately()
    here = await tournaments.lookup.in_thread(ctx.place.channel_id)
    fixture_id = here[1] if here and here[0] == edition.id else None
    seconds = read_duration(by)
    count = await tournaments.organising.extend(edition.id, seconds, actor_of(ctx), fixture_id)
    if count:
        text = ngettext("{n} match has more time.", "{n} matches have more time.", count)
    else:
        starts_at = (await tournaments.lookup.find(edition.id)).starts_at
        text = _("It begins {time}.", time=when(starts_at or 0))
    await ctx.reply(Post(f"🏆 {bold_name(edition)}: {text}"))


@command("tournament result", Cost.PAGE, private=True)
@suggests_names
async def result(
    tournaments: Tournaments,
    ctx: Context,
    winner: discord.User | None = None,
    loser: discord.User | None = None,
    round: Range[int, 1, 127] | None = None,
    name: Name | None = None,
    score: Range[str, 1, 20] | None = None,
    table: Range[int, 1, 64] | None = None,
) -> None:
    """Record or correct the result of a match

    Args:
        winner: Who won the match
        loser: Who lost the match
        round: The round's number. Needed with a table, or if the players met twice
        name: Which tournament. Leave it out for the one in this channel
        score: Like 5-3, for a match on a real board. It is rated if the tournament is
        table: The table's number, instead of names. Give the score in the order of its players
    """
    edition = await chosen(tournaments, ctx, name, BEGUN)
    winner_id, loser_id = (user.id if user else None for user in (winner, loser))
    ruling = Ruling(winner_id, loser_id, round, table, read_score(score) if score else None)
    played = await tournaments.scorekeeping.rule(edition.id, ruling, actor_of(ctx), ctx.event_id)
    if played:
        await answer_with_result(ctx, played)
    else:
        await _done(ctx, edition)


@command("tournament add", Cost.PAGE, private=True)
@suggests_guests
async def add(
    tournaments: Tournaments,
    ctx: Context,
    member: discord.User | None = None,
    name: Name | None = None,
    guest: GuestName | None = None,
) -> None:
    """Add someone to a tournament

    Args:
        member: The member to add
        name: Which tournament. Leave it out for the one in this channel
        guest: On real boards, the name of someone who is not on this server
    """
    edition = await chosen(tournaments, ctx, name, LIVE)
    if guest and not member:
        player, is_new = await tournaments.entries.guest_for(edition, guest, actor_of(ctx))
        ctx.note = Message("That is a new guest on this server.") if is_new else None
    elif member and not guest:
        found = await as_member(ctx, member)
        rights = ServerChannels(found).rights_in(edition.place.channel_id) if found else None
        if not (found and rights and rights.view):
            raise Refusal(Message("Choose a member who can see the tournament's channel."))
        player = player_of(found)
    else:
        raise Refusal(Message("Give either a `member` or a `guest`."))
    edition = await tournaments.entries.join(edition.id, player, actor_of(ctx))
    fields = {"name": bold(player.name), "tournament": bold_name(edition)}
    if edition.has_begun:
        await ctx.reply(Post(_("{name} plays in {tournament} from the next round.", **fields)))
    else:
        await ctx.reply(Post(_("{name} has joined {tournament}.", **fields)))


@command("tournament remove", Cost.PAGE, private=True)
@suggests_entrants
async def remove(
    tournaments: Tournaments, ctx: Context, player: Name, name: Name | None = None
) -> None:
    """Remove someone from a tournament

    Args:
        player: The player to remove. Their results so far still count
        name: Which tournament. Leave it out for the one in this channel
    """
    edition = await chosen(tournaments, ctx, name, LIVE)
    entrant = entrant_named(edition, player)
    await tournaments.entries.remove(edition.id, entrant.id, actor_of(ctx))
    fields = {"name": bold(name_of(entrant)), "tournament": bold_name(edition)}
    await ctx.reply(Post(_("{name} has left {tournament}.", **fields)))


async def _done(ctx: Context, edition: Edition) -> None:
    """Confirm an organiser's command. The tournament posts the announcement by itself."""
    await ctx.reply(Post(f"✅ {link(edition.place, edition.message_id)}"))
