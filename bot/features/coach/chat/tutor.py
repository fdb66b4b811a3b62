"""Shows the tutor's warning of a blunder, and plays the blunder if the player insists."""

import asyncio

from discord import ButtonStyle

from bot.backgammon.engine import Hint
from bot.backgammon.notation.moves import decode_choice, encode_choice
from bot.backgammon.rules import Action
from bot.chat.delivery.boards import played
from bot.chat.framework.access import audience_of, request_at, show_me_button, table_here
from bot.chat.framework.context import Context
from bot.chat.framework.markup import small
from bot.chat.framework.post import Button, Post
from bot.chat.framework.question import NotAChoice
from bot.chat.framework.routes import Cost, button
from bot.features.coach.chat.grades import tell_grade
from bot.features.coach.narration.coaching import choice_text
from bot.features.coach.narration.explanation import explain
from bot.features.coach.service.grades import Grades
from bot.features.coach.service.tutor import Tutor, Tutored
from bot.matches.model.access import Audience
from bot.matches.model.table import Table
from bot.matches.service.requests import on_turn, seat_of
from bot.runtime.i18n import _


async def warned(tutor: Tutor, ctx: Context, table: Table, action: Action) -> bool:
    """Answer a blunder with a warning. Return True if so, since nothing is then played."""
    if isinstance(action, Tutored) and (
        hint := await tutor.objection(table, request_at(ctx, table), action)
    ):
        await _warn(ctx, table, hint, action)
        return True
    return False


async def _warn(ctx: Context, table: Table, hint: Hint, action: Tutored) -> None:
    ctx.answer_privately()
    match = table.match
    code = encode_choice(action)
    lines = [
        "🎓 " + _("Are you sure? `{choice}` is a blunder.", choice=choice_text(match.game, action))
    ]
    buttons = [Button.of(_("Play it anyway"), "anyway", table, code, style=ButtonStyle.danger)]
    if audience_of(ctx) is Audience.CHANNEL and table.computer is None:
        # The opponent reads the answer to a typed message, so the advice waits for a click.
        buttons.insert(0, show_me_button("blunder", table, code))
    else:
        lines.append(" ".join(await asyncio.to_thread(explain, match, hint, action)))
    lines.append(
        small(_("Nothing is played yet. `/preferences tutor:False` stops these warnings."))
    )
    await ctx.reply(Post("\n".join(lines), rows=[buttons]))


async def _chosen(ctx: Context, code: str) -> tuple[Table, Tutored]:
    table = await table_here(ctx)
    color = seat_of(table, request_at(ctx, table))
    on_turn(table, color)
    choice = decode_choice(code, table.match)
    if not isinstance(choice, Tutored):
        raise NotAChoice
    return table, choice


@button("blunder", private=True)
async def explain_blunder(tutor: Tutor, ctx: Context, code: str) -> None:
    table, action = await _chosen(ctx, code)
    await _warn(ctx, table, await tutor.hint(request_at(ctx, table)), action)


@button("anyway", Cost.PLAY)
async def play_anyway(grades: Grades, ctx: Context, code: str) -> None:
    table, action = await _chosen(ctx, code)
    await played(ctx, await ctx.core.turns.decide(request_at(ctx, table), action))
    await tell_grade(grades, ctx, table, action)
