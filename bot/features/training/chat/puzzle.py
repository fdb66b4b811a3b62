"""The puzzle of the day."""

from functools import partial

from bot.chat.framework.audience import everyone_reads
from bot.chat.framework.context import Context
from bot.chat.framework.routes import button, command
from bot.features.training.chat.puzzle_cards import puzzle_card, streak_table
from bot.features.training.chat.quiz import PollQuestion
from bot.features.training.service import Training


@command("puzzle")
async def puzzle(training: Training, ctx: Context) -> None:
    """Show this server's puzzle of the day, and how the club voted on the last"""
    server, puzzles = ctx.member.guild, training.puzzles
    today = await puzzles.of_today(server.id, partial(everyone_reads, server), ctx.player.id)
    await ctx.reply(await puzzle_card(today, can_attach=ctx.can_attach))


@button("poll", private=True)
async def answer_puzzle(training: Training, ctx: Context, poll_id: int) -> None:
    poll = await training.voting.get(poll_id, ctx.place.server_id)
    await PollQuestion(training, poll).show(ctx)


@button("streaks", private=True)
async def streaks(training: Training, ctx: Context) -> None:
    table = await training.puzzles.streaks(ctx.place.server_id, ctx.player.id)
    await ctx.reply(streak_table(table, ctx.player.id))
