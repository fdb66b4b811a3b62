"""A tournament's standings, as a picture or a spreadsheet."""

from bot.backgammon.rules import Refusal
from bot.chat.framework.access import open_to_all
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold
from bot.chat.framework.post import NO_FILES, Post, Upload
from bot.chat.framework.routes import Cost, command
from bot.features.tournaments.chat.cards import bold_name, season_post
from bot.features.tournaments.chat.delivery.publisher import TournamentPublisher
from bot.features.tournaments.chat.options import BEGUN, Name, chosen, suggests_names
from bot.features.tournaments.model.edition import Stage
from bot.features.tournaments.model.export import standings_csv
from bot.features.tournaments.service import Tournaments
from bot.runtime.i18n import Message


@command("tournament standings", Cost.HEAVY)
@suggests_names
async def standings(
    publisher: TournamentPublisher,
    tournaments: Tournaments,
    ctx: Context,
    name: Name | None = None,
    season: bool = False,
) -> None:
    """Show a tournament's bracket or table

    Args:
        name: Which tournament. Leave it out for the one in this channel
        season: For a tournament that repeats: show the table of the whole season
    """
    edition = await chosen(tournaments, ctx, name, (Stage.RUNNING,))
    if not open_to_all(ctx, edition.place):
        ctx.answer_privately()
    if not season:
        card = await publisher.card(edition, can_attach=ctx.can_attach)
        await ctx.reply(card)
        return
    so_far = await tournaments.lookup.season(edition)
    if not so_far.table:
        raise Refusal(Message("There is no season table until the first tournament has finished."))
    await ctx.reply(await season_post(edition, so_far, f"🏆 {bold(edition.setup.name)}"))


@command("tournament export", Cost.HEAVY)
@suggests_names
async def export(tournaments: Tournaments, ctx: Context, name: Name | None = None) -> None:
    """Get a tournament's standings as a spreadsheet

    Args:
        name: Which tournament. Leave it out for the one in this channel
    """
    edition = await chosen(tournaments, ctx, name, BEGUN)
    if not ctx.can_attach:
        raise Refusal(NO_FILES)
    if not open_to_all(ctx, edition.place):
        ctx.answer_privately()
    file = Upload(f"tournament-{edition.id}.csv", standings_csv(edition))
    await ctx.reply(Post(f"🏆 {bold_name(edition)}", file))
