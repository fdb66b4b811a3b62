"""Hints and analysis."""

import discord
from discord.app_commands import Range

from bot.backgammon.notation.files import LARGEST_FILE, TOO_LARGE
from bot.backgammon.notation.ids import LONGEST_PASTE, cube_note, read_id
from bot.backgammon.rules import VARIANTS, Refusal
from bot.chat.commands.answering import Answering
from bot.chat.commands.options import VariantKey, id_and_variant
from bot.chat.framework.access import (
    actor_of,
    audience_of,
    keep_private,
    request_at,
    table_here,
    table_to_show,
)
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.framework.routes import Cost, button, command, typed
from bot.chat.framework.throttle import TooFast
from bot.chat.views.pictures import styled
from bot.features.coach.chat.analysis_jobs import STILL_RUNNING, AnalysisJobs
from bot.features.coach.chat.decision import decision_post, read_decision
from bot.features.coach.chat.progress import ProgressMessage, progress_bar
from bot.features.coach.chat.review_pages import Filter, SideIn, Whose, mistake_post, summary_post
from bot.features.coach.model.analysis import Analysis
from bot.features.coach.service.coach import NO_ANALYSIS, Coach
from bot.matches.model.access import Audience
from bot.narration.words import names_of
from bot.render import Scene
from bot.runtime.i18n import Message, _, ngettext


@command("hint", private=True)
async def hint(
    answering: Answering,
    coach: Coach,
    ctx: Context,
    id: Range[str, 1, LONGEST_PASTE] | None = None,
    variant: VariantKey = "backgammon",
) -> None:
    """Privately rank your plays, or get the cube action

    Args:
        id: An XGID or a GNU Backgammon ID. Your own turn here, unless you give one
        variant: The one that the ID is from, since an ID does not say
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


@command("analyze")
async def analyze(
    jobs: AnalysisJobs,
    coach: Coach,
    ctx: Context,
    match: int | None = None,
    file: discord.Attachment | None = None,
) -> None:
    """Learn who played better, who was lucky, and the costliest mistakes

    Args:
        match: Its number, from /history. The latest here, unless you give one
        file: A .mat, .sgf or .xg file to analyse instead
    """
    if file is None:
        table = await table_to_show(ctx, "analyze", match, ended=True)
        analysis = await coach.ask_about_match(table, ctx.place, ctx.player.id)
    elif match is not None:
        raise Refusal(Message("Give either a match's number or a file."))
    else:
        analysis = await coach.ask_about_file(await _download(ctx, file), ctx.place, ctx.player.id)
    if analysis.review:
        await ctx.defer()
        await ctx.reply(await summary_post(coach, ctx.core, analysis))
    else:
        await jobs.start_one(analysis, ctx)


async def _download(ctx: Context, file: discord.Attachment) -> bytes:
    if file.size > LARGEST_FILE:
        raise Refusal(TOO_LARGE)
    if not ctx.app.throttle.heavy.take(ctx.player.id):
        raise TooFast
    await ctx.defer()
    try:
        return await file.read()
    except UNDELIVERED as error:
        raise Refusal(Message("I could not download that file. Please try again.")) from error


@button("analyze")
async def analyze_button(jobs: AnalysisJobs, coach: Coach, ctx: Context) -> None:
    await analyze(jobs, coach, ctx)


@button("analysis", Cost.PAGE)
async def fetch_analysis(jobs: AnalysisJobs, coach: Coach, ctx: Context, review_id: int) -> None:
    analysis = await _analysis_to_read(jobs, coach, ctx, review_id)
    ctx.answer_privately(ctx.clicked_in_private)
    await ctx.update(await summary_post(coach, ctx.core, analysis))


@button("open mistakes", Cost.PAGE, private=True)
async def open_pages(
    jobs: AnalysisJobs, coach: Coach, side_in: SideIn, ctx: Context, review_id: int
) -> None:
    """Show the first mistake in a private message, and leave the summary as it is."""
    analysis = await _analysis_to_read(jobs, coach, ctx, review_id)
    await ctx.defer()
    await ctx.reply(
        await mistake_post(coach, side_in, ctx.core, analysis, ctx.player.id, 0, Filter())
    )


@button("mistakes", Cost.PAGE, private=True)
async def turn_page(
    jobs: AnalysisJobs,
    coach: Coach,
    side_in: SideIn,
    ctx: Context,
    page: int,
    review_id: int,
    whose: Whose,
    cube_only: bool,
) -> None:
    analysis, wanted = (
        await _analysis_to_read(jobs, coach, ctx, review_id),
        Filter(whose, cube_only),
    )
    await ctx.update(
        await mistake_post(coach, side_in, ctx.core, analysis, ctx.player.id, page, wanted)
    )


async def _analysis_to_read(
    jobs: AnalysisJobs, coach: Coach, ctx: Context, review_id: int
) -> Analysis:
    analysis = await coach.analysis_to_read(actor_of(ctx), review_id)
    if analysis.review is None:
        raise Refusal(STILL_RUNNING if jobs.is_running(analysis) else NO_ANALYSIS)
    return analysis
