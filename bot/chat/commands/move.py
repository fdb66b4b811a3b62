"""A move in notation: by command, or typed in the channel, where it may just as well be chat."""

from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import ButtonStyle, app_commands

from bot.backgammon.notation.moves import (
    LONGEST_MOVE,
    Question,
    Resemblance,
    encode_steps,
    read_typed,
    read_unaddressed,
    resemblance,
    suggest,
    write_unmistakable,
)
from bot.backgammon.rules import Color, Game, Move, Play, Refusal
from bot.chat.commands.tap import draft_in_private, make
from bot.chat.framework.access import request_at, table_here
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.errors import RefusalWithButtons
from bot.chat.framework.feature import BeforePlay, Questions
from bot.chat.framework.post import Button, Post, in_rows
from bot.chat.framework.routes import Cost, command, suggests, typed
from bot.chat.framework.slash import app_of
from bot.chat.views.prompts import Draft
from bot.matches.model.table import Table
from bot.matches.service.play import roll_to_play
from bot.matches.service.requests import DamagedMatch, seat_of

_MOST_CHOICES = 25


async def _game_to_play(
    questions: Sequence[Questions], interaction: discord.Interaction
) -> Game | None:
    app, channel_id = app_of(interaction), interaction.channel_id or 0
    with suppress(Refusal):
        for each in questions:
            if game := await each.game_asked(interaction.user.id, channel_id):
                return game
        table = await app.core.matches.open_in(channel_id)
        if isinstance(table, Table) and table.to_act is table.color_of(interaction.user.id):
            return table.match.game
    return None


async def _legal_plays(
    questions: Sequence[Questions], interaction: discord.Interaction, text: str
) -> list[app_commands.Choice[str]]:
    game = await _game_to_play(questions, interaction)
    if game is None or game.dice is None or game.resignation:
        return []
    plays = suggest(text, game.position, game.dice, game.turn, _MOST_CHOICES)
    return [app_commands.Choice(name=play, value=play) for play in plays]


@typed("move", Cost.PLAY)
@command("move", Cost.PLAY)
@suggests(notation=_legal_plays)
async def move(
    questions: Sequence[Questions],
    before_play: Sequence[BeforePlay],
    ctx: Context,
    notation: app_commands.Range[str, 1, LONGEST_MOVE],
) -> None:
    """Play your roll

    Args:
        notation: From/to for each checker, like 8/5 6/5, bar/22 or 6/off
    """
    if not await answer_typed(questions, ctx, notation):
        table = await table_here(ctx)
        await _play(before_play, ctx, table, await _read(ctx, table, notation, addressed=True))


async def answer_typed(
    questions: Sequence[Questions], ctx: Context, text: str, *, addressed: bool = True
) -> bool:
    """Offer the text to the open questions, and return whether one took it."""
    for each in questions:
        if await each.answer(ctx, text, addressed=addressed):
            return True
    return False


async def own_table(ctx: MessageContext) -> tuple[Table, Color] | None:
    """The match in this channel, if the writer plays in it. Others' chat gets no answer."""
    with suppress(DamagedMatch):
        table = await ctx.core.matches.open_in(ctx.place.channel_id)
        if isinstance(table, Table) and (color := table.color_of(ctx.player.id)) is not None:
            return table, color
    return None


def replies_to_a_person(ctx: MessageContext) -> bool:
    """Such a message may be an answer to "What would you do?", and no more."""
    replied_to = ctx.message.reference and ctx.message.reference.resolved
    return isinstance(replied_to, discord.Message) and replied_to.author != ctx.member.guild.me


async def unaddressed_move(
    questions: Sequence[Questions],
    before_play: Sequence[BeforePlay],
    ctx: MessageContext,
    text: str,
) -> None:
    if await answer_typed(questions, ctx, text, addressed=False) or not (
        seat := await own_table(ctx)
    ):
        return
    table, color = seat
    has_roll = table.to_act is color and table.match.game.dice and not table.match.game.resignation
    if has_roll or resemblance(text) is Resemblance.MOVE:
        answer = await _read(ctx, table, text, addressed=False)
        if isinstance(answer, Play) and replies_to_a_person(ctx):
            answer = Question.confirming(answer)
        await _play(before_play, ctx, table, answer)


async def edited_move(
    before_play: Sequence[BeforePlay], ctx: MessageContext, text: str, *, addressed: bool
) -> None:
    """A message of this turn that has been mended. An edit alone never makes a move."""
    if not (seat := await own_table(ctx)):
        return
    table, _color = seat
    if ctx.message.id < ((await ctx.core.boards.latest(table.id)).message_id or 0):
        return
    answer = None
    with suppress(Refusal):
        answer = await _read(ctx, table, text, addressed=addressed)
    await _play(
        before_play, ctx, table, Question.confirming(answer) if isinstance(answer, Play) else answer
    )


async def _read(
    ctx: Context, table: Table, text: str, *, addressed: bool
) -> Play | Question | None:
    color = seat_of(table, request_at(ctx, table))
    read = read_typed if addressed else read_unaddressed
    answer = read(text, *roll_to_play(table, color), color)
    if (
        isinstance(answer, Question)
        and answer.counting_up
        and await ctx.core.boards.counts_up(table)
    ):
        return read(text, *roll_to_play(table, color), color, counts_up=True)
    return answer


async def _play(
    before_play: Sequence[BeforePlay], ctx: Context, table: Table, answer: Play | Question | None
) -> None:
    if isinstance(answer, Question):
        buttons = [
            Button.of(
                write_unmistakable(play.steps),
                "play",
                table,
                encode_steps(play.steps),
                answer.counting_up,
                style=ButtonStyle.success,
            )
            for play in answer.plays[:_MOST_CHOICES]
        ]
        raise RefusalWithButtons(answer.message, lambda text: Post(text, rows=in_rows(buttons)))
    if answer and (await ctx.core.settings.preferences(ctx.player.id)).confirm_moves:
        await draft_in_private(ctx, table, Draft(answer.steps))
    elif answer:
        await make(before_play, ctx, table, Move(answer.steps))
