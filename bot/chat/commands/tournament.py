"""Creating, running and playing in tournaments."""

from collections.abc import Sequence
from typing import Literal
from zoneinfo import ZoneInfo

import discord
from discord.app_commands import Range

from bot.chat.commands.challenge import check_allowed, check_can_post
from bot.chat.commands.options import VariantKey
from bot.chat.delivery.tournaments import TournamentPublisher
from bot.chat.framework.access import can_see, open_to_all
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.markup import bold, link
from bot.chat.framework.post import NO_FILES, Post, Upload
from bot.chat.framework.roles import check_grantable
from bot.chat.framework.routes import GROUPS, Cost, button, command
from bot.chat.views.tournament_cards import bold_name, season_post, when
from bot.chat.views.tournament_notices import ready_card
from bot.domain.conditions import MINUTE
from bot.domain.tournament.edition import Edition, Listing, Plan, Stage
from bot.domain.tournament.export import standings_csv
from bot.domain.tournament.state import System
from bot.domain.tournament.times import Repeat, read_duration, read_time
from bot.i18n import Message, _, ngettext
from bot.rules import VARIANTS, Format, Refusal
from bot.service.matches.challenge_options import ChallengeOptions, read_clock, read_time_limit
from bot.service.tournaments.organising import Organiser
from bot.service.tournaments.store import NoSuchTournament

GROUPS["tournament"] = "Knockouts, Swiss events and leagues that run themselves"

Name = Range[str, 1, 40]
Time = Range[str, 1, 100]

_EVENING_TURN = 5 * MINUTE
"""For each turn, unless the organiser chooses. Everyone else is waiting."""

_LIVE = (Stage.RUNNING, Stage.OPEN)
_BEGUN = (Stage.RUNNING, Stage.FINISHED)


@command("tournament create")
async def create(
    ctx: Context,
    name: Range[str, 1, 32],
    format: Literal["knockout", "swiss", "league"] = "knockout",
    length: Range[int, 1, 25] | None = None,
    starts: Time | None = None,
    repeat: Literal["weekly", "monthly"] | None = None,
    lives: Range[int, 1, 3] = 1,
    rounds: Range[int, 1, 15] | None = None,
    round_time: Time | None = None,
    variant: VariantKey | None = None,
    time_limit: Range[str, 1, 20] | None = None,
    clock: Range[str, 1, 20] | None = None,
    seeded: bool = False,
    rated: bool = True,
    role: discord.Role | None = None,
) -> None:
    """Open a tournament for people to join

    Args:
        name: What it is called
        format: A knockout, a Swiss of a set number of rounds, or a league of all against all
        length: Points to win each match
        starts: Like friday 7pm, in the server's time zone. Leave it out to start it yourself
        repeat: Hold it again at the same local time, with a season table
        lives: In a knockout: how many losses put a player out
        rounds: In a Swiss: how many rounds
        round_time: For a slow event: how long players have to begin each match, like 3 days
        variant: Backgammon, unless you choose another
        time_limit: For each turn, like 10m, 12h or 3d
        clock: For one sitting: fast, normal, slow, or a bank and a delay like 14m+12s
        seeded: Seed the draw by rating. It is random otherwise
        rated: False keeps it off the leaderboards
        role: A role for the champion
    """
    await _check_channel(ctx)
    if role:
        check_grantable(role, ctx.member)
    config = await ctx.service.choices.config(ctx.place.server_id)
    usual_limit = None if round_time or clock else _EVENING_TURN
    options = ChallengeOptions(
        length=length,
        variant=VARIANTS[variant] if variant else None,
        format=Format.MATCH,
        rated=rated,
        time_limit=read_time_limit(time_limit) if time_limit else usual_limit,
        clock=read_clock(clock) if clock else None,
    )
    now, zone = ctx.service.time.wall(), ZoneInfo(config.time_zone)
    plan = Plan(
        name=" ".join(name.split()),
        system=System(format),
        conditions=options.conditions(config, computer=False),
        lives=lives,
        rounds=rounds,
        seeded=seeded,
        round_time=round(read_duration(round_time)) if round_time else None,
        repeat=Repeat(repeat) if repeat else None,
        first_start=read_time(starts, now, zone) if starts else None,
        role_id=role.id if role else None,
    )
    organising = ctx.service.tournaments.organising
    edition = await organising.create(ctx.place, plan, _organiser(ctx), ctx.event_id)
    await ctx.app.part(TournamentPublisher).answer(ctx, edition)


async def _check_channel(ctx: Context) -> None:
    if not isinstance(ctx.channel, discord.TextChannel):
        raise Refusal(Message("Create it in a text channel, where I can open its threads."))
    await check_allowed(ctx)
    check_can_post(ctx, in_thread=False)
    check_can_post(ctx, in_thread=True)
    if not ctx.bot_permissions.create_public_threads:
        raise Refusal(
            Message("I cannot open a thread here without the Create Public Threads permission.")
        )


@button("enter", Cost.PAGE, private=True)
async def join(ctx: Context, edition_id: int) -> None:
    await _check_here(ctx, edition_id)
    edition = await ctx.service.tournaments.entries.join(edition_id, ctx.player)
    if edition.has_begun:
        text = _("You are in {tournament} from its next round.", tournament=bold_name(edition))
    else:
        text = _(
            "You are in {tournament}. I will call you to your match.", tournament=bold_name(edition)
        )
    await ctx.reply(Post(text))


@button("leave", Cost.PAGE, private=True)
async def leave(ctx: Context, edition_id: int) -> None:
    await _check_here(ctx, edition_id)
    await _withdraw(ctx, edition_id)


@button("ready", Cost.PAGE)
async def ready(ctx: Context, edition_id: int, fixture_id: int) -> None:
    await _check_here(ctx, edition_id)
    fixtures = ctx.service.tournaments.fixtures
    edition = await fixtures.ready(edition_id, fixture_id, ctx.player, ctx.event_id)
    fixture = edition.fixtures[fixture_id]
    if fixture.thread_id is None:
        await ctx.update(Post(_("This thread is in use, so I am opening another for your match.")))
    else:
        await ctx.update(ready_card(edition, fixture, ctx.service.uptime))


@command("tournament start", private=True)
async def start(ctx: Context, name: Name | None = None) -> None:
    """Begin a tournament now

    Args:
        name: The one in this channel, unless you name another
    """
    edition = await _chosen(ctx, name, (Stage.OPEN,))
    await ctx.service.tournaments.organising.start(edition.id, _organiser(ctx))
    await _done(ctx, edition)


@command("tournament standings", Cost.HEAVY)
async def standings(ctx: Context, name: Name | None = None, season: bool = False) -> None:
    """Show a tournament's bracket or table

    Args:
        name: The one in this channel, unless you name another
        season: The table over all the editions of one that repeats
    """
    edition = await _chosen(ctx, name, (Stage.RUNNING,))
    if not open_to_all(ctx, edition.place):
        ctx.answer_privately()
    if not season:
        card = await ctx.app.part(TournamentPublisher).card(edition, can_attach=ctx.can_attach)
        await ctx.reply(card)
        return
    so_far = await ctx.service.tournaments.lookup.season(edition)
    if not so_far.table:
        raise Refusal(Message("There is no season table until an edition has finished."))
    await ctx.reply(await season_post(edition, so_far, f"🏆 {bold(edition.plan.name)}"))


@command("tournament withdraw", private=True)
async def withdraw(ctx: Context, name: Name | None = None) -> None:
    """Leave a tournament

    Args:
        name: The one in this channel, unless you name another
    """
    await _withdraw(ctx, (await _chosen(ctx, name, _LIVE)).id)


async def _withdraw(ctx: Context, edition_id: int) -> None:
    edition = await ctx.service.tournaments.entries.withdraw(edition_id, ctx.player.id)
    lines = [_("You have left {tournament}.", tournament=bold_name(edition))]
    if any(edition.seed_of(ctx.player.id) in p.players for p in edition.tournament.undecided):
        lines.append(_("Your match in play still counts, so finish it or resign."))
    await ctx.reply(Post(" ".join(lines)))


@command("tournament cancel", private=True)
async def cancel(ctx: Context, name: Name | None = None) -> None:
    """Call off a tournament, and its repeats

    Args:
        name: The one in this channel, unless you name another
    """
    edition = await _chosen(ctx, name, _LIVE)
    await ctx.service.tournaments.organising.cancel(edition.id, _organiser(ctx))
    await _done(ctx, edition)


@command("tournament extend")
async def extend(ctx: Context, by: Time, name: Name | None = None) -> None:
    """Give more time: to every match yet to begin, or in a match's thread to that one

    Args:
        by: How much more, like 15m or 2 days
        name: The one in this channel, unless you name another
    """
    tournaments, edition = ctx.service.tournaments, await _chosen(ctx, name, _LIVE)
    if not open_to_all(ctx, edition.place):
        ctx.answer_privately()
    here = await tournaments.lookup.in_thread(ctx.place.channel_id)
    fixture_id = here[1] if here and here[0] == edition.id else None
    seconds = read_duration(by)
    count = await tournaments.organising.extend(edition.id, seconds, _organiser(ctx), fixture_id)
    if count:
        text = ngettext("{n} match has more time.", "{n} matches have more time.", count)
    else:
        starts_at = (await tournaments.lookup.find(edition.id)).starts_at
        text = _("It begins {time}.", time=when(starts_at or 0))
    await ctx.reply(Post(f"🏆 {bold_name(edition)}: {text}"))


@command("tournament result", private=True)
async def result(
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
    edition, results = await _chosen(ctx, name, _BEGUN), ctx.service.tournaments.results
    await results.award(edition.id, winner.id, loser.id, round, _organiser(ctx))
    await _done(ctx, edition)


@command("tournament export", Cost.HEAVY)
async def export(ctx: Context, name: Name | None = None) -> None:
    """Get a tournament's standings as a spreadsheet

    Args:
        name: The one in this channel, unless you name another
    """
    edition = await _chosen(ctx, name, _BEGUN)
    if not ctx.can_attach:
        raise Refusal(NO_FILES)
    if not open_to_all(ctx, edition.place):
        ctx.answer_privately()
    file = Upload(f"tournament-{edition.id}.csv", standings_csv(edition))
    await ctx.reply(Post(f"🏆 {bold_name(edition)}", file))


def _organiser(ctx: Context) -> Organiser:
    return Organiser(ctx.player.id, ctx.is_moderator)


async def _done(ctx: Context, edition: Edition) -> None:
    """The announcement is the tournament's own, so that it is made whatever befalls this answer."""
    await ctx.reply(Post(f"✅ {link(edition.place, edition.message_id)}"))


def _is_visible(ctx: Context, tournament: Edition | Listing) -> bool:
    # The answer to a typed command cannot be private.
    is_leak = isinstance(ctx, MessageContext) and not open_to_all(ctx, tournament.place)
    return can_see(ctx, tournament.place, played=False) and not is_leak


async def _check_here(ctx: Context, edition_id: int) -> None:
    if not _is_visible(ctx, await ctx.service.tournaments.lookup.find(edition_id)):
        raise NoSuchTournament


async def _chosen(ctx: Context, name: str | None, stages: Sequence[Stage]) -> Edition:
    """The one that is named or is here: at one of `stages` if any is, and else the latest."""
    lookup = ctx.service.tournaments.lookup
    if name is None and (here := await lookup.in_thread(ctx.place.channel_id)):
        return await lookup.find(here[0])
    held = await lookup.in_server(ctx.place.server_id)
    if name is None:
        channel_id = ctx.place.parent_id or ctx.place.channel_id
        held = [each for each in held if each.place.channel_id == channel_id]
    else:
        wanted = " ".join(name.split()).casefold()
        held = [each for each in held if wanted in _names(each) and _is_visible(ctx, each)]
    if not held and name is None:
        raise Refusal(
            Message("There is no tournament in this channel. `/tournament create` opens one.")
        )
    if not held:
        raise NoSuchTournament
    live = [each for each in held if each.stage in stages and each.stage.is_live]
    if len(live) > 1:
        names = ", ".join(bold(each.name) for each in live)
        raise Refusal(Message("Which one? Give its `name`: {names}", names=names))
    fitting = live or [each for each in held if each.stage in stages]
    # The next edition of one that repeats is open at once, but people ask about the last.
    latest = [each for each in held if each.stage is not Stage.OPEN or each.number == 1]
    return await lookup.find((fitting or latest or held)[0].id)


def _names(listing: Listing) -> tuple[str, str]:
    return listing.name.casefold(), f"{listing.name.casefold()} #{listing.number}"
