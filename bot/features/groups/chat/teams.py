"""`/teams`, and the card on which two teams gather."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import discord
from discord import ButtonStyle
from discord.app_commands import Range

from bot.backgammon.rules import Color, Refusal
from bot.chat.commands.challenge import ThreadWords, named_opponents, open_table
from bot.chat.commands.options import VariantKey
from bot.chat.delivery.boards import show
from bot.chat.framework.access import request_here, table_here
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.markup import bold, one_line
from bot.chat.framework.post import Button, Post
from bot.chat.framework.routes import Cost, button, command, typed
from bot.features.groups.chat.cards import lobby_card, member_list, with_own_rematch
from bot.features.groups.chat.own_review import own_review_button
from bot.features.groups.chat.vote_game import start_vote_game
from bot.features.groups.model.teams import LARGEST_TEAM
from bot.features.groups.model.votes import PACES
from bot.features.groups.service.teams import Teams
from bot.features.groups.service.votes import VoteGames, vote_conditions
from bot.matches.model.challenge import Challenge
from bot.matches.model.conditions import Conditions
from bot.matches.model.table import Table
from bot.matches.service.challenge_options import ChallengeOptions
from bot.narration.terms import title
from bot.runtime.i18n import Message, _


@command("teams", Cost.TABLE)
async def teams_command(
    teams: Teams,
    votes: VoteGames,
    ctx: Context,
    length: Range[int, 1, 25] | None = None,
    opponent: discord.User | None = None,
    pace: Literal["live", "daily"] | None = None,
    level: Literal["beginner", "intermediate", "advanced", "master"] | None = None,
    variant: VariantKey | None = None,
    format: Literal["match", "single", "session"] | None = None,
    time_limit: Range[str, 1, 20] | None = None,
    clock: Range[str, 1, 20] | None = None,
    cube: bool | None = None,
    crawford: bool | None = None,
    jacoby: bool | None = None,
    beavers: bool | None = None,
    thread: bool | None = None,
) -> None:
    """Play in two teams, or as a whole channel against the computer

    Args:
        length: Points to win the match
        opponent: Choose me for a vote game, in which anyone here can vote on each move
        pace: In a vote game: a vote is open for a minute (live) or for a day (daily)
        level: How well the computer plays
        variant: Backgammon, unless you choose another
        format: A match to a number of points, a single game, or a session that runs until /stop
        time_limit: Time for each turn, like 10m, 12h or 3d
        clock: A clock for the whole match: fast, normal, slow, or your own, like 14m+12s
        cube: False plays without the doubling cube
        crawford: In a match: no doubling for one game at match point. On by default
        jacoby: Outside a match: gammons count only after a double. On by default
        beavers: Outside a match: a doubled player may redouble at once. Off by default
        thread: Play in a thread of its own
    """
    options = ChallengeOptions.from_slash(
        length=length,
        variant=variant,
        format=format,
        crawford=crawford,
        jacoby=jacoby,
        beavers=beavers,
        cube=cube,
        level=level,
        time_limit=time_limit,
        thread=thread,
        clock=clock,
    )
    await _begin(teams, votes, ctx, [opponent] if opponent else [], pace, options)


@typed("teams", Cost.TABLE)
async def typed_teams(teams: Teams, votes: VoteGames, ctx: MessageContext, text: str) -> None:
    named, words = named_opponents(ctx, text)
    paces = {word: word.lower().removeprefix("pace:") for word in words}
    pace = next((each for each in paces.values() if each in PACES), None)
    terms = [word for word in words if paces[word] not in (pace, "")]
    await _begin(teams, votes, ctx, named, pace, ChallengeOptions.from_words(terms))


async def _begin(
    teams: Teams,
    votes: VoteGames,
    ctx: Context,
    named: Sequence[discord.abc.User],
    pace: str | None,
    options: ChallengeOptions,
) -> None:
    if any(user != ctx.app.client.user for user in named):
        raise Refusal(
            Message("Use `/teams` without names. Your friends then join with the card's buttons.")
        )
    if options.rated or options.hints or options.friendly:
        raise Refusal(Message("A team match or a vote game is never rated, and has no hints."))
    config = await ctx.core.settings.config(ctx.place.server_id)
    if named or pace or options.level:
        conditions = vote_conditions(options, config, PACES[pace or "live"])
        await start_vote_game(votes, ctx, options.computer(), conditions, options.thread)
    else:
        await gather(teams, ctx, options.conditions(config, computer=False), options.thread)


async def gather(
    teams: Teams, ctx: Context, conditions: Conditions, thread: bool | None = None
) -> None:
    def pointer(link: str) -> str:
        return _(
            "{name} is looking for players for two teams in {thread}: {title}.",
            name=bold(ctx.player.name),
            thread=link,
            title=title(conditions.terms),
        )

    await open_table(
        ctx,
        lambda place: teams.open(place, ctx.player, conditions, ctx.event_id),
        ThreadWords(_("Team match with {name}", name=one_line(ctx.player.name)), pointer),
        thread,
    )


@button("join team", Cost.TABLE)
async def join(teams: Teams, ctx: Context, white: bool) -> None:
    color = Color.WHITE if white else Color.BLACK
    await show(ctx, await teams.join(await request_here(ctx), color))


@button("start teams", Cost.PLAY)
async def start(teams: Teams, ctx: Context) -> None:
    await show(ctx, await teams.start(await request_here(ctx)))


@button("teams again", Cost.TABLE)
async def rematch(teams: Teams, ctx: Context) -> None:
    await gather(teams, ctx, (await table_here(ctx)).conditions)


async def teams_card(item: Challenge | Table, usual: Post) -> Post:
    if isinstance(item, Table):
        if item.is_open:
            return usual
        result = with_own_rematch(item, usual, "teams again")
        return replace(result, rows=[[own_review_button(item)], *result.rows])
    if not (item.is_open and item.teams):
        return usual
    black, white = item.teams
    lines = [
        "🎲 "
        + _(
            "A team match! Join a team of up to {most}, then press Start. "
            "Any member can move for their team, so talk it over.",
            most=LARGEST_TEAM,
        ),
        f"⚫ {member_list(black)}",
        f"⚪ {member_list(white)}",
    ]
    joining = [
        Button.of(
            label,
            "join team",
            item,
            team is white,
            style=ButtonStyle.primary,
            disabled=len(team.members) >= LARGEST_TEAM,
        )
        for label, team in ((_("Join Black"), black), (_("Join White"), white))
    ]
    return lobby_card(item, usual, lines, joining, "start teams")
