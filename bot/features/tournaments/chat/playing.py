"""What a tournament's players do: join, press Ready and leave."""

from bot.chat.framework.context import Context
from bot.chat.framework.post import Post
from bot.chat.framework.routes import Cost, button, command
from bot.features.tournaments.chat.cards import bold_name
from bot.features.tournaments.chat.notices import ready_card
from bot.features.tournaments.chat.options import LIVE, Name, check_here, chosen, suggests_own_names
from bot.features.tournaments.service import Tournaments
from bot.runtime.i18n import _


@button("enter", Cost.PAGE, private=True, secret=False)
async def join(tournaments: Tournaments, ctx: Context, edition_id: int) -> None:
    await check_here(tournaments, ctx, edition_id)
    edition = await tournaments.entries.join(edition_id, ctx.player)
    if edition.has_begun:
        text = _("You play in {tournament} from the next round.", tournament=bold_name(edition))
    else:
        text = _(
            "You have joined {tournament}. I will mention you when you have a match.",
            tournament=bold_name(edition),
        )
    await ctx.reply(Post(text))


@button("leave", Cost.PAGE, private=True, secret=False)
async def leave(tournaments: Tournaments, ctx: Context, edition_id: int) -> None:
    await check_here(tournaments, ctx, edition_id)
    await _withdraw(tournaments, ctx, edition_id)


@button("ready", Cost.PAGE)
async def ready(tournaments: Tournaments, ctx: Context, edition_id: int, fixture_id: int) -> None:
    await check_here(tournaments, ctx, edition_id)
    fixtures = tournaments.fixtures
    edition = await fixtures.ready(edition_id, fixture_id, ctx.player, ctx.event_id)
    fixture = edition.fixtures[fixture_id]
    if fixture.thread_id is None:
        await ctx.update(Post(_("This thread is in use, so I am opening another for your match.")))
    else:
        await ctx.update(ready_card(edition, fixture, ctx.core.uptime))


@command("tournament withdraw", private=True)
@suggests_own_names
async def withdraw(tournaments: Tournaments, ctx: Context, name: Name | None = None) -> None:
    """Leave a tournament

    Args:
        name: Which tournament. Leave it out for the one in this channel
    """
    await _withdraw(tournaments, ctx, (await chosen(tournaments, ctx, name, LIVE, own=True)).id)


async def _withdraw(tournaments: Tournaments, ctx: Context, edition_id: int) -> None:
    edition = await tournaments.entries.withdraw(edition_id, ctx.player.id)
    lines = [_("You have left {tournament}.", tournament=bold_name(edition))]
    if any(edition.seed_of(ctx.player.id) in p.players for p in edition.tournament.undecided):
        lines.append(_("The match that you are playing still counts, so finish it or resign."))
    await ctx.reply(Post(" ".join(lines)))
