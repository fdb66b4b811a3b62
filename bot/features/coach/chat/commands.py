"""Hints, and a deeper look at one."""

from discord.app_commands import Range

from bot.backgammon.notation.ids import LONGEST_PASTE, cube_note, read_id
from bot.backgammon.rules import VARIANTS, Refusal
from bot.chat.commands.answering import Answering
from bot.chat.commands.options import VariantKey, id_and_variant
from bot.chat.framework.access import (
    audience_of,
    keep_private,
    request_at,
    table_here,
)
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.post import Post
from bot.chat.framework.routes import Cost, button, command, typed
from bot.chat.views.pictures import styled
from bot.features.coach.chat.decision import decision_post, read_decision
from bot.features.coach.chat.progress import ProgressMessage, progress_bar
from bot.features.coach.service.coach import Coach
from bot.matches.model.access import Audience
from bot.narration.words import names_of
from bot.render import Scene
from bot.runtime.i18n import _, ngettext


@command("hint", private=True)
async def hint(
    answering: Answering,
    coach: Coach,
    ctx: Context,
    id: Range[str, 1, LONGEST_PASTE] | None = None,
    variant: VariantKey = "backgammon",
) -> None:
    """See the best moves, or whether to double or take, in private

    Args:
        id: An XGID or a GNU Backgammon ID. Leave it out for your turn here
        variant: The variant that the ID is from, if it is not Backgammon
    """
    user_id = ctx.player.id
    if id is None:
        if await answering.hint(ctx):
            return
        table = await coach.table_to_hint(request_at(ctx, await table_here(ctx)))
        if table.computer is None:
            keep_private(ctx, "hint", table)
        await ctx.defer()
        scene, note = Scene(table.match, names_of(table)), None
        advice = await coach.hint_at(table, user_id)
    else:
        match = read_id(id, VARIANTS[variant])
        await ctx.defer()
        scene, note = Scene(match), cube_note(match)
        public = audience_of(ctx) is Audience.CHANNEL
        advice = await coach.hint(ctx.place.server_id, match, user_id, public=public)
    scene = styled(scene, await ctx.core.settings.preferences(user_id))
    await ctx.reply(await decision_post(scene, advice, heading=str(note or "")))


@button("hint", private=True)
async def hint_button(answering: Answering, coach: Coach, ctx: Context) -> None:
    await hint(answering, coach, ctx)


@typed("hint", private=True)
async def typed_hint(answering: Answering, coach: Coach, ctx: MessageContext, text: str) -> None:
    await hint(answering, coach, ctx, *id_and_variant(text))


@button("rollout", Cost.HEAVY, private=True)
async def look_deeper(
    coach: Coach, ctx: InteractionContext, position: str, crawford: bool, answer: str
) -> None:
    def waiting(share: float) -> Post:
        return Post(_("Rolling it out… {progress}", progress=progress_bar(share)))

    core, server_id, user_id = ctx.core, ctx.place.server_id, ctx.player.id
    match, given = read_decision(position, crawford, answer)
    await ctx.defer()
    await ctx.reply(waiting(0))
    message = ProgressMessage([ctx.edit_reply], waiting, core.time.monotonic)
    try:
        made = given.choice if given else None
        rolled = await coach.roll_out(server_id, match, user_id, made, message.advance)
        scene = styled(Scene(match), await core.settings.preferences(user_id))
        heading = ngettext(
            "A short rollout, of {n} trial", "A short rollout, of {n} trials", rolled.trials
        )
        post = await decision_post(scene, rolled, given, heading)
    except Refusal as refusal:
        post = Post(str(refusal))
    await message.finish(post)
