"""In a game with hints, a second chance before a blunder for players who want one."""

import asyncio

from discord import ButtonStyle

from bot.backgammon.engine import Hint, grade
from bot.backgammon.notation.moves import decode_choice, encode_choice
from bot.backgammon.rules import Action, Double, Drop, Move, Refusal, Take
from bot.chat.delivery.boards import played
from bot.chat.framework.access import request_at, table_here
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.markup import small
from bot.chat.framework.post import Button, Post
from bot.chat.framework.question import NotAChoice
from bot.chat.framework.routes import Cost, button
from bot.features.coach.narration.coaching import choice_text
from bot.features.coach.narration.explanation import explain
from bot.features.coach.service.coach import Coach
from bot.matches.model.table import Table
from bot.matches.service.requests import on_turn, seat_of
from bot.runtime.i18n import _

_Choice = Move | Double | Take | Drop


async def warned(coach: Coach, ctx: Context, table: Table, action: Action) -> bool:
    """Whether it has answered the request with a warning, in which case nothing is played."""
    if not (table.conditions.hints and isinstance(action, Move | Double | Take | Drop)):
        return False
    if not (await ctx.core.settings.preferences(ctx.player.id)).tutor:
        return False
    try:
        hint = await _hint(coach, ctx, table)
        if not grade(table.match, hint, action).is_blunder:
            return False
    except Refusal:
        return False  # The rules refuse what is wrong, and a busy engine must not stop play.
    await _warn(ctx, table, hint, action)
    return True


async def _hint(coach: Coach, ctx: Context, table: Table) -> Hint:
    return await coach.hint_at(await coach.table_to_hint(request_at(ctx, table)), ctx.player.id)


async def _warn(ctx: Context, table: Table, hint: Hint, action: _Choice) -> None:
    ctx.answer_privately()
    match = table.match
    code = encode_choice(action)
    lines = [
        "🎓 " + _("Are you sure? `{choice}` is a blunder.", choice=choice_text(match.game, action))
    ]
    buttons = [Button.of(_("Play it anyway"), "anyway", table, code, style=ButtonStyle.danger)]
    if isinstance(ctx, MessageContext) and table.computer is None:
        # The opponent reads the answer to a typed message, so the advice waits for a click.
        buttons.insert(0, Button.of(_("Show me"), "blunder", table, code))
    else:
        lines.append(" ".join(await asyncio.to_thread(explain, match, hint, action)))
    lines.append(
        small(_("Nothing is played yet. `/preferences tutor:False` stops these warnings."))
    )
    await ctx.reply(Post("\n".join(lines), rows=[buttons]))


async def _chosen(ctx: Context, code: str) -> tuple[Table, _Choice]:
    table = await table_here(ctx)
    color = seat_of(table, request_at(ctx, table))
    on_turn(table, color)
    choice = decode_choice(code, table.match)
    if not isinstance(choice, _Choice):
        raise NotAChoice
    return table, choice


@button("blunder", private=True)
async def explain_blunder(coach: Coach, ctx: Context, code: str) -> None:
    table, action = await _chosen(ctx, code)
    await _warn(ctx, table, await _hint(coach, ctx, table), action)


@button("anyway", Cost.PLAY)
async def play_anyway(ctx: Context, code: str) -> None:
    table, action = await _chosen(ctx, code)
    await played(ctx, await ctx.core.turns.decide(request_at(ctx, table), action))
