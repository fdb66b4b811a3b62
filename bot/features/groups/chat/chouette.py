"""`/chouette`, and the buttons with which people gather for one."""

from dataclasses import replace
from typing import Literal

from discord.app_commands import Range

from bot.backgammon.engine import require_available
from bot.backgammon.rules import Format, Refusal
from bot.chat.commands.challenge import ThreadWords, open_table
from bot.chat.delivery.boards import played, show
from bot.chat.framework.access import request_here, table_here
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.markup import bold, one_line
from bot.chat.framework.routes import Cost, button, command, typed
from bot.features.groups.model.chouette import USUAL_TURN, chouette_conditions
from bot.features.groups.service.chouettes import Chouettes
from bot.matches.model.conditions import Conditions
from bot.matches.model.seats import Computer
from bot.matches.model.table import Table
from bot.matches.service.challenge_options import ChallengeOptions
from bot.runtime.i18n import Message, _


@command("chouette", Cost.TABLE)
async def chouette(
    chouettes: Chouettes,
    ctx: Context,
    level: Literal["beginner", "intermediate", "advanced", "master"] | None = None,
    variant: Literal["backgammon", "nackgammon", "hypergammon"] | None = None,
    time_limit: Range[str, 1, 20] | None = None,
    jacoby: bool | None = None,
    beavers: bool | None = None,
    rated: bool | None = None,
    thread: bool | None = None,
) -> None:
    """Play with three to eight people on one board, each with their own cube

    Args:
        level: Give the computer a seat, at this level
        variant: Backgammon, unless you choose another
        time_limit: Time for each turn, like 10m or 12h. Leave it out for 3 minutes
        jacoby: Gammons count only after a double. On by default
        beavers: A doubled player may redouble at once. Off by default
        rated: False keeps it out of the points table
        thread: Play in a thread of its own
    """
    options = ChallengeOptions.from_slash(
        variant=variant,
        jacoby=jacoby,
        beavers=beavers,
        rated=rated,
        level=level,
        time_limit=time_limit,
        thread=thread,
    )
    await _begin(chouettes, ctx, options)


@typed("chouette", Cost.TABLE)
async def typed_chouette(chouettes: Chouettes, ctx: MessageContext, text: str) -> None:
    if "<@" in text:
        raise Refusal(
            Message(
                "Use `/chouette` without names. Your friends then join with the card's buttons."
            )
        )
    await _begin(chouettes, ctx, ChallengeOptions.from_words(text.split()))


async def _begin(chouettes: Chouettes, ctx: Context, options: ChallengeOptions) -> None:
    session = replace(
        options,
        format=options.format or Format.SESSION,
        time_limit=options.time_limit or USUAL_TURN,
        level=None,
    )
    config = await ctx.core.settings.config(ctx.place.server_id)
    conditions = chouette_conditions(session.conditions(config, computer=False))
    if computer := options.computer() if options.level else None:
        require_available(conditions.terms.variant)
    await _gather(chouettes, ctx, conditions, computer, options.thread)


async def _gather(
    chouettes: Chouettes,
    ctx: Context,
    conditions: Conditions,
    computer: Computer | None,
    thread: bool | None = None,
) -> None:
    def pointer(link: str) -> str:
        name = bold(ctx.player.name)
        return _(
            "{name} is looking for players for a chouette in {thread}.", name=name, thread=link
        )

    await open_table(
        ctx,
        lambda place: chouettes.open(place, ctx.player, conditions, ctx.event_id, computer),
        ThreadWords(_("Chouette with {name}", name=one_line(ctx.player.name)), pointer),
        thread,
    )


@button("join chouette", Cost.TABLE)
async def join(chouettes: Chouettes, ctx: Context) -> None:
    item = await chouettes.join(await request_here(ctx))
    await (played(ctx, item) if isinstance(item, Table) else show(ctx, item))


@button("chouette computer", Cost.TABLE)
async def add_computer(chouettes: Chouettes, ctx: Context) -> None:
    computer = ChallengeOptions().computer()
    await show(ctx, await chouettes.add_computer(await request_here(ctx), computer))


@button("start chouette", Cost.PLAY)
async def start(chouettes: Chouettes, ctx: Context) -> None:
    await show(ctx, await chouettes.start(await request_here(ctx)))


@button("chouette again", Cost.TABLE)
async def again(chouettes: Chouettes, ctx: Context) -> None:
    table = await table_here(ctx)
    computer = next((each for each in table.members if isinstance(each, Computer)), None)
    await _gather(chouettes, ctx, chouette_conditions(table.conditions), computer)
