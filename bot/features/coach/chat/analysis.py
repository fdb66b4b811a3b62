"""`/analyze`, and the buttons that lead through an analysis."""

from collections.abc import Sequence

import discord

from bot.backgammon.notation.files import LARGEST_FILE, TOO_LARGE
from bot.backgammon.rules import Refusal
from bot.chat.framework.access import actor_of, table_to_show
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.post import UNDELIVERED
from bot.chat.framework.routes import Cost, button, command
from bot.chat.framework.throttle import TooFast
from bot.features.coach.chat.analysis_jobs import STILL_RUNNING, AnalysisJobs
from bot.features.coach.chat.batch_pages import batch_post, skipped_post
from bot.features.coach.chat.mistake_pages import Filter, Whose, show_mistake
from bot.features.coach.chat.review_pages import summary_post
from bot.features.coach.model.analysis import Analysis
from bot.features.coach.service.coach import NO_ANALYSIS, Coach
from bot.features.coach.service.unpacking import MOST_BYTES, TOO_MUCH, File
from bot.runtime.i18n import Message


@command("analyze")
async def analyze(
    jobs: AnalysisJobs,
    coach: Coach,
    ctx: Context,
    match: int | None = None,
    file: discord.Attachment | None = None,
    private: bool = False,
    file2: discord.Attachment | None = None,
    file3: discord.Attachment | None = None,
) -> None:
    """See who played better, who was lucky, and the biggest mistakes

    Args:
        match: The match's number, from /history. Leave it out for the latest one here
        file: A .mat, .sgf or .xg file to analyse instead, or a zip of up to 20
        private: Show the analysis only to you
        file2: Another file or zip
        file3: Another file or zip
    """
    attachments = [each for each in (file, file2, file3) if each]
    if isinstance(ctx, MessageContext):
        if private:
            raise Refusal(
                Message(
                    "Everyone can see my answer to a typed message. For a private answer, use "
                    "`/analyze`."
                )
            )
        attachments = ctx.message.attachments if attachments else []
    if private:
        ctx.answer_privately()
    if not attachments:
        table = await table_to_show(ctx, "analyze", match, ended=True)
        await _show(jobs, coach, ctx, await coach.ask_about_match(table, ctx.place, ctx.player.id))
        return
    if match is not None:
        raise Refusal(Message("Give either a match's number or a file."))
    analyses, skipped = await coach.ask_about_files(
        await _download(ctx, attachments), ctx.place, ctx.player.id, ctx.event_id, private
    )
    if len(analyses) > 1:
        await jobs.start_batch(ctx.event_id, ctx)
    elif analyses:
        await _show(jobs, coach, ctx, analyses[0])
    if skipped:
        await ctx.reply(skipped_post(skipped))


async def _show(jobs: AnalysisJobs, coach: Coach, ctx: Context, analysis: Analysis) -> None:
    if analysis.review:
        await ctx.defer()
        await ctx.reply(await summary_post(coach, analysis))
    else:
        await jobs.start_one(analysis, ctx)


async def _download(ctx: Context, attachments: Sequence[discord.Attachment]) -> list[File]:
    if any(each.size > LARGEST_FILE for each in attachments):
        raise Refusal(TOO_LARGE)
    if sum(each.size for each in attachments) > MOST_BYTES:
        raise Refusal(TOO_MUCH)
    if not ctx.app.throttle.heavy.take(ctx.player.id):
        raise TooFast
    await ctx.defer()
    try:
        return [File(each.filename, await each.read()) for each in attachments]
    except UNDELIVERED as error:
        raise Refusal(Message("I could not download that file. Please try again.")) from error


@button("analyze")
async def analyze_button(jobs: AnalysisJobs, coach: Coach, ctx: Context) -> None:
    await analyze(jobs, coach, ctx)


@button("analysis", Cost.PAGE)
async def fetch_analysis(jobs: AnalysisJobs, coach: Coach, ctx: Context, review_id: int) -> None:
    analysis = await _analysis_to_read(jobs, coach, ctx, review_id)
    ctx.answer_privately(ctx.clicked_in_private)
    await ctx.update(await summary_post(coach, analysis))


@button("batch")
async def fetch_batch(jobs: AnalysisJobs, coach: Coach, ctx: Context, batch_id: int) -> None:
    analyses = await coach.batch_to_read(actor_of(ctx), batch_id)
    if jobs.is_batch_running(batch_id):
        raise Refusal(STILL_RUNNING)
    ctx.answer_privately(ctx.clicked_in_private)
    await ctx.update(await batch_post(coach, batch_id, analyses))


@button("open analysis", Cost.PAGE, private=True)
async def open_analysis(jobs: AnalysisJobs, coach: Coach, ctx: Context, review_id: int) -> None:
    """Show one analysis of a list in a private message, and leave the list as it is."""
    await _show(jobs, coach, ctx, await coach.analysis_to_read(actor_of(ctx), review_id))


@button("open mistakes", Cost.PAGE, private=True)
async def open_pages(jobs: AnalysisJobs, coach: Coach, ctx: Context, review_id: int) -> None:
    """Show the first mistake in a private message, and leave the summary as it is."""
    analysis = await _analysis_to_read(jobs, coach, ctx, review_id)
    await show_mistake(coach, ctx, ctx.reply, analysis, 0, Filter())


@button("mistakes", Cost.PAGE, private=True)
async def turn_page(
    jobs: AnalysisJobs,
    coach: Coach,
    ctx: Context,
    page: int,
    review_id: int,
    whose: Whose,
    cube_only: bool,
) -> None:
    analysis = await _analysis_to_read(jobs, coach, ctx, review_id)
    await show_mistake(coach, ctx, ctx.update, analysis, page, Filter(whose, cube_only))


@button("mistake at", Cost.PAGE, private=True)
async def explain_mistake(
    jobs: AnalysisJobs, coach: Coach, ctx: Context, review_id: int, game: int, index: int
) -> None:
    """Go from a step of a replay to the page of its mistake."""
    analysis = await _analysis_to_read(jobs, coach, ctx, review_id)
    show = ctx.update if ctx.clicked_in_private else ctx.reply
    await show_mistake(coach, ctx, show, analysis, (game, index), Filter())


async def _analysis_to_read(
    jobs: AnalysisJobs, coach: Coach, ctx: Context, review_id: int
) -> Analysis:
    analysis = await coach.analysis_to_read(actor_of(ctx), review_id)
    if analysis.review is None:
        raise Refusal(STILL_RUNNING if jobs.is_running(analysis) else NO_ANALYSIS)
    return analysis
