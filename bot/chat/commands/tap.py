"""Tap to move. The steps so far are in the buttons, so nothing is stored until the play is made."""

from bot.backgammon.notation.moves import decode_choice, decode_steps
from bot.backgammon.rules import Move, Refusal
from bot.chat.commands.answering import Answering
from bot.chat.commands.own_turn import Turn
from bot.chat.delivery.questions import remove_clicked
from bot.chat.delivery.requests import show_request
from bot.chat.framework.access import request_at, request_here
from bot.chat.framework.context import Context
from bot.chat.framework.question import ANYONE, NotAChoice, Steps
from bot.chat.framework.routes import Cost, button, typed
from bot.matches.model.proposals import Proposal
from bot.matches.service.play import roll_to_play
from bot.matches.service.requests import on_turn, seat_of
from bot.runtime.i18n import Message


async def _steps(answering: Answering, ctx: Context, code: str) -> tuple[Turn, Steps]:
    turn = await answering.turn(ctx)
    position, dice = roll_to_play(turn.table, seat_of(turn.table, request_at(ctx, turn.table)))
    return turn, decode_steps(code, position, dice)


@button("step", Cost.PLAY, secret=False)
async def step(answering: Answering, ctx: Context, code: str, die: int = 0) -> None:
    await answering.draft(ctx, *await _steps(answering, ctx, code), die)


@button("undo", Cost.PLAY)
@typed("undo", Cost.PLAY)
async def undo(ctx: Context, _text: str = "") -> None:
    """Ask to take back a move. While the board shows taps, the typed word undoes those instead."""
    request = await request_here(ctx)
    await show_request(ctx, await ctx.core.agreements.propose(request, Proposal.UNDO))


@button("play", Cost.PLAY)
async def confirm(answering: Answering, ctx: Context, code: str, counting_up: bool = False) -> None:
    turn, steps = await _steps(answering, ctx, code)
    if counting_up:
        await ctx.core.boards.confirm_counting_up(turn.table)
    await answering.answer(ctx, turn, Move(steps))


@button("meant", Cost.PLAY)
async def meant_for_the_match(answering: Answering, ctx: Context, code: str) -> None:
    """Play what would have answered another question too, and stop asking about that one."""
    turn = await answering.turn(ctx)
    on_turn(turn.table, seat_of(turn.table, request_at(ctx, turn.table)))
    for question in await answering.open_to(ctx.player.id, ctx.place.channel_id):
        await question.dismiss(ctx)
    await answering.answer(ctx, turn, decode_choice(code, turn.match))


@button("draft", Cost.PAGE, private=True)
async def step_in_question(
    answering: Answering, ctx: Context, kind: str, key: str, code: str, die: int
) -> None:
    question = await answering.find(ctx, kind, key)
    game = question.match.game
    if game.dice is None:
        raise NotAChoice
    await answering.draft(ctx, question, decode_steps(code, game.position, game.dice), die)


@button("answer", private=True)
async def answer_question(
    answering: Answering, ctx: Context, kind: str, key: str, code: str, only_for: int
) -> None:
    if only_for not in (ANYONE, ctx.player.id):
        raise Refusal(Message("That button is for someone else."))
    question = await answering.find(ctx, kind, key)
    await answering.answer(ctx, question, decode_choice(code, question.match))
    if only_for != ANYONE and not ctx.clicked_in_private:
        await remove_clicked(ctx)
