"""In a game with hints, a second chance before a blunder for players who want one."""

import asyncio

from discord import ButtonStyle

from bot.chat.delivery.boards import played
from bot.chat.framework.access import request_at, table_here
from bot.chat.framework.context import Context
from bot.chat.framework.markup import small
from bot.chat.framework.post import Button, Post
from bot.chat.framework.routes import Cost, button
from bot.domain.table import Table
from bot.engine import grade
from bot.i18n import _
from bot.narration.coaching import choice_text
from bot.narration.explanation import explain
from bot.notation.moves import decode_steps, encode_steps
from bot.rules import Action, Double, Drop, Move, Phase, Refusal, Take, expect
from bot.service.matches.requests import on_turn, seat_of

_CUBE_ACTIONS: dict[str, Double | Take | Drop] = {
    "double": Double(),
    "take": Take(),
    "drop": Drop(),
}


async def warned(ctx: Context, table: Table, action: Action) -> bool:
    """Whether it has answered the request with a warning, in which case nothing is played."""
    if not (table.conditions.hints and isinstance(action, Move | Double | Take | Drop)):
        return False
    if not (await ctx.service.choices.preferences(ctx.player.id)).tutor:
        return False
    coach = ctx.service.coach
    try:
        table = await coach.table_to_hint(request_at(ctx, table))
        match, hint = table.match, await coach.hint_at(table, ctx.player.id)
        if not grade(match, hint, action).is_blunder:
            return False
    except Refusal:
        return False  # The rules refuse what is wrong, and a busy engine must not stop play.
    ctx.answer_privately()
    code = encode_steps(action.steps) if isinstance(action, Move) else type(action).__name__.lower()
    lines = [
        "🎓 " + _("Are you sure? `{choice}` is a blunder.", choice=choice_text(match.game, action)),
        " ".join(await asyncio.to_thread(explain, match, hint, action)),
        small(_("Nothing is played yet. `/preferences tutor:False` stops these warnings.")),
    ]
    anyway = Button.of(_("Play it anyway"), "anyway", table, code, style=ButtonStyle.danger)
    await ctx.reply(Post("\n".join(lines), rows=[[anyway]]))
    return True


@button("anyway", Cost.PLAY)
async def play_anyway(ctx: Context, code: str) -> None:
    table = await table_here(ctx)
    request, game = request_at(ctx, table), table.match.game
    on_turn(table, seat_of(table, request))
    action: Move | Double | Take | Drop | None = _CUBE_ACTIONS.get(code)
    if action is None:
        expect(table.match, Phase.TO_MOVE)
        assert game.dice is not None
        action = Move(decode_steps(code, game.position, game.dice))
    moved = await ctx.service.turns.decide(request, action)
    await played(ctx, moved)
