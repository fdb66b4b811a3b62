"""A team member's or voter's own PR, and a page for each of their own mistakes."""

from dataclasses import replace

from bot.backgammon.engine import FEWEST_DECISIONS, PlayerReview, skill_band
from bot.backgammon.rules import Color, Refusal
from bot.chat.framework.access import table_to_show
from bot.chat.framework.context import Context
from bot.chat.framework.pager import pager
from bot.chat.framework.post import About, Button, Post
from bot.chat.framework.routes import Cost, button
from bot.chat.views.pictures import styled
from bot.features.coach.chat.decision import Given, decision_post
from bot.features.coach.service.coach import Coach
from bot.features.groups.service.own_reviews import OwnReviews
from bot.matches.model.seats import name_of
from bot.narration.words import names_of
from bot.render import Scene
from bot.runtime.i18n import Message, _, format_number, ngettext
from bot.runtime.paging import page_of

_VERB = "own review"


def own_review_button(about: About) -> Button:
    # Translators: a button. PR is the performance rating, of your own decisions in a team.
    return Button.of(_("My PR"), _VERB, about, 0)


@button(_VERB, Cost.PAGE, private=True)
async def own_review(own_reviews: OwnReviews, coach: Coach, ctx: Context, number: int) -> None:
    table = await table_to_show(ctx, _VERB)
    if not ctx.clicked_in_private:
        await ctx.defer()
    review, color = await own_reviews.review(table.id, ctx.player.id), table.color_of(ctx.player.id)
    names = names_of(table)
    if table.chouette:
        color, names = Color.BLACK, (ctx.player.name, name_of(table.sides[Color.WHITE]))
    if review is None or color is None:
        raise Refusal(Message("You made no decision in this match."))
    post = Post(_standard(review.players[color]))
    if review.mistakes:
        page = page_of(review.mistakes, number, 1)
        (mistake,) = page.items
        before = mistake.before(await own_reviews.games(table, ctx.player.id))
        hint = await coach.hint(table.place.server_id, before, ctx.player.id)
        preferences = await ctx.core.settings.preferences(ctx.player.id)
        scene = styled(Scene(before, names, color), preferences)
        title = _("Mistake {number} of {count}", number=page.number + 1, count=page.count)
        where = _("Game {game}, move {move}", game=mistake.game + 1, move=before.game.moves + 1)
        heading = f"{post.text}\n**{title}** · {where}"
        post = await decision_post(scene, hint, Given(mistake.made), heading)
        post = replace(post, rows=[*pager(page, _VERB, table), *post.rows])
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)


def _standard(own: PlayerReview) -> str:
    if own.pr is None:
        return ngettext(
            "You made {n} decision. A PR needs at least {fewest}.",
            "You made {n} decisions. A PR needs at least {fewest}.",
            own.decisions,
            fewest=FEWEST_DECISIONS,
        )
    return ngettext(
        "Your PR is **{pr}** ({skill}), over your own {n} decision. Lower is better.",
        "Your PR is **{pr}** ({skill}), over your own {n} decisions. Lower is better.",
        own.decisions,
        pr=format_number(own.pr, ".1f"),
        skill=skill_band(own.pr),
    )
