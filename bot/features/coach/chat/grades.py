"""Tells a player, in private, how good each of their decisions was."""

from contextlib import suppress

from bot.backgammon.engine import FEWEST_DECISIONS, Choice, Grade
from bot.backgammon.rules import Game
from bot.chat.framework.access import show_me_button, table_here
from bot.chat.framework.context import Context
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.markup import bold, small
from bot.chat.framework.post import UNDELIVERED, Button, Post
from bot.chat.framework.routes import Cost, button
from bot.chat.views.pictures import styled
from bot.features.coach.chat.decision import Given, decision_post
from bot.features.coach.narration.coaching import pr_text
from bot.features.coach.narration.verdict import answer_verdict, mark
from bot.features.coach.service.grades import Grades, SoFar
from bot.matches.model.table import Table
from bot.narration.words import names_of
from bot.render import Scene
from bot.runtime.i18n import _, ngettext


async def tell_grade(grades: Grades, ctx: Context, before: Table, made: Choice) -> None:
    """Follow a choice that has been played with its grade, if its player has asked for grades."""
    if (graded := await grades.grade(before, ctx.player.id, made)) is None:
        return
    ctx.note = None
    if isinstance(ctx, InteractionContext):
        ctx.answer_privately()
        so_far = await grades.so_far(before, ctx.player.id)
        text = f"{_verdict(before.match.game, graded)}\n{small(_running_pr(so_far))}"
        more = Button.of(_("Explain"), "grade", before, before.version)
    else:  # everyone reads the answer to a typed move
        text = small(_("Your grade is ready, {name}.", name=bold(ctx.player.name)))
        more = show_me_button("grade", before, before.version)
    with suppress(*UNDELIVERED):
        await ctx.reply(Post(text, rows=[[more]]))


@button("grade", Cost.PAGE, private=True)
async def explain_grade(grades: Grades, ctx: Context, place: int) -> None:
    table = await table_here(ctx)
    before, made, hint = await grades.recall(table, ctx.player.id, place)
    assert before.to_act is not None
    preferences = await ctx.core.settings.preferences(ctx.player.id)
    scene = styled(Scene(before, names_of(table), before.to_act), preferences)
    heading = _running_pr(await grades.so_far(table, ctx.player.id))
    post = await decision_post(scene, hint, Given(made), heading)
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)


def _verdict(game: Game, graded: Grade) -> str:
    return answer_verdict(game, graded) if graded.is_right else mark(game, graded)


def _running_pr(so_far: SoFar) -> str:
    if so_far.pr is None:
        return _(
            "Decisions graded so far: {decisions}. You get a PR after {fewest}.",
            decisions=so_far.decisions,
            fewest=FEWEST_DECISIONS,
        )
    return ngettext(
        "Your PR so far is {pr}, over {n} decision.",
        "Your PR so far is {pr}, over {n} decisions.",
        so_far.decisions,
        pr=pr_text(so_far.pr),
    )
