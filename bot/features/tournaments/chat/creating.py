"""Opening a tournament for people to join."""

from dataclasses import replace
from typing import Literal

import discord
from discord.app_commands import Range

from bot.backgammon.rules import VARIANTS, Format, Refusal
from bot.chat.commands.challenge import check_allowed, check_can_post
from bot.chat.commands.options import VariantKey
from bot.chat.commands.suggestions import suggest_moments
from bot.chat.framework.access import actor_of
from bot.chat.framework.context import Context
from bot.chat.framework.roles import check_grantable
from bot.chat.framework.routes import command, durations, suggests
from bot.features.tournaments.chat.delivery.publisher import TournamentPublisher
from bot.features.tournaments.chat.options import Time
from bot.features.tournaments.model.edition import TournamentSetup
from bot.features.tournaments.model.state import System
from bot.features.tournaments.model.times import Repeat
from bot.features.tournaments.service import Tournaments
from bot.matches.model.conditions import MINUTE
from bot.matches.service.challenge_options import ChallengeOptions, read_clock, read_time_limit
from bot.runtime.i18n import Message
from bot.runtime.values.durations import read_duration
from bot.runtime.values.moments import read_moment

_EVENING_TURN = 5 * MINUTE
"""For each turn, unless the organiser chooses. Everyone else is waiting."""


@command("tournament create")
@durations("round_time", "time_limit")
@suggests(starts=suggest_moments)
async def create(
    publisher: TournamentPublisher,
    tournaments: Tournaments,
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
    real_boards: bool = False,
    divisions: Range[int, 1, 16] = 1,
) -> None:
    """Open a tournament for people to join

    Args:
        name: The tournament's name
        format: In a knockout, losers are out. A Swiss has a few rounds. In a league, all play all
        length: Points to win each match
        starts: Like friday 7pm, in the server's time zone. Leave it out to start it yourself
        repeat: Hold it again at the same local time, with a season table
        lives: In a knockout: how many losses put a player out
        rounds: In a Swiss: how many rounds
        round_time: For a slow event: how long players have to begin each match, like 3 days
        variant: Backgammon, unless you choose another
        time_limit: Time for each turn, like 10m, 12h or 3d
        clock: A clock for the whole match: fast, normal, slow, or your own, like 14m+12s
        seeded: Seed the draw by rating. It is random otherwise
        rated: False keeps it off the leaderboards
        role: A role for the champion
        real_boards: The players meet in person. I pair them and count their results
        divisions: In a league: how many divisions. Players move up and down when it repeats
    """
    await _check_channel(ctx, real_boards=real_boards)
    if real_boards and (round_time or time_limit or clock):
        raise Refusal(
            Message(
                "A tournament on real boards has no time limits. "
                "Leave out `round_time`, `time_limit` and `clock`."
            )
        )
    if role:
        check_grantable(role, ctx.member)
    config = await ctx.core.settings.config(ctx.place.server_id)
    usual_limit = None if round_time or clock else _EVENING_TURN
    options = ChallengeOptions(
        length=length,
        variant=VARIANTS[variant] if variant else None,
        format=Format.MATCH,
        rated=rated,
        time_limit=read_time_limit(time_limit) if time_limit else usual_limit,
        clock=read_clock(clock) if clock else None,
    )
    conditions = options.conditions(config, computer=False)
    now, zone = ctx.core.time.wall(), config.time_zone
    setup = TournamentSetup(
        name=" ".join(name.split()),
        system=System(format),
        conditions=replace(conditions, time=None) if real_boards else conditions,
        lives=lives,
        rounds=rounds,
        seeded=seeded,
        round_time=read_duration(round_time) if round_time else None,
        repeat=Repeat(repeat) if repeat else None,
        first_start=read_moment(starts, now, zone) if starts else None,
        role_id=role.id if role else None,
        real_boards=real_boards,
        divisions=divisions,
    )
    organising = tournaments.organising
    edition = await organising.create(ctx.place, setup, actor_of(ctx), ctx.event_id)
    await publisher.answer(ctx, edition)


async def _check_channel(ctx: Context, *, real_boards: bool) -> None:
    if not isinstance(ctx.channel, discord.TextChannel):
        raise Refusal(
            Message("Create the tournament in a text channel, not in a thread or a voice channel.")
        )
    await check_allowed(ctx)
    check_can_post(ctx, in_thread=False)
    if real_boards:
        return
    check_can_post(ctx, in_thread=True)
    if not ctx.bot_permissions.create_public_threads:
        raise Refusal(
            Message("I cannot open a thread here without the Create Public Threads permission.")
        )
