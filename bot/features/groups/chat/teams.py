"""`/teams`, and the card on which two teams gather."""

from discord import ButtonStyle
from discord.app_commands import Range

from bot.backgammon.rules import Color
from bot.chat.commands.challenge import ThreadWords, open_table
from bot.chat.delivery.boards import show
from bot.chat.framework.access import request_here, table_here
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold, one_line
from bot.chat.framework.post import Button, Post
from bot.chat.framework.routes import Cost, button, command
from bot.features.groups.chat.cards import lobby_card, member_list, with_own_rematch
from bot.features.groups.model.teams import LARGEST_TEAM
from bot.features.groups.service.teams import Teams
from bot.matches.model.challenge import Challenge
from bot.matches.model.conditions import Conditions
from bot.matches.model.table import Table
from bot.matches.service.challenge_options import ChallengeOptions
from bot.narration.terms import title
from bot.runtime.i18n import _


@command("teams", Cost.TABLE)
async def teams_command(
    teams: Teams,
    ctx: Context,
    length: Range[int, 1, 25] | None = None,
) -> None:
    """Play in two teams, or as a whole channel against the computer

    Args:
        length: Points to win the match
    """
    config = await ctx.core.settings.config(ctx.place.server_id)
    await gather(teams, ctx, ChallengeOptions(length=length).conditions(config, computer=False))


async def gather(
    teams: Teams, ctx: Context, conditions: Conditions, thread: bool | None = None
) -> None:
    def pointer(link: str) -> str:
        return _(
            "{name} is gathering two teams in {thread}: {title}.",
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
        return usual if item.is_open else with_own_rematch(item, usual, "teams again")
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
