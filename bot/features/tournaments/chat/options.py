"""Which tournament a request means, and who is asking."""

from collections.abc import Sequence

import discord
from discord.app_commands import Choice, Range

from bot.backgammon.rules import Refusal
from bot.chat.framework.access import actor_of, audience_of
from bot.chat.framework.context import Context
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.markup import bold
from bot.chat.framework.routes import suggests
from bot.chat.framework.slash import app_of
from bot.features.tournaments.model.edition import Edition, Listing, Stage
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.service.organising import Organiser
from bot.features.tournaments.service.store import NoSuchTournament
from bot.runtime.i18n import Message
from bot.runtime.values.names import fold

Name = Range[str, 1, 40]
Time = Range[str, 1, 100]

_MOST_CHOICES = 25
LIVE = (Stage.RUNNING, Stage.OPEN)
BEGUN = (Stage.RUNNING, Stage.FINISHED)


def organiser(ctx: Context) -> Organiser:
    return Organiser(ctx.player.id, ctx.is_moderator)


def _is_visible(ctx: Context, tournament: Edition | Listing) -> bool:
    return actor_of(ctx).may_see(tournament.place, audience_of(ctx))


async def check_here(tournaments: Tournaments, ctx: Context, edition_id: int) -> None:
    if not _is_visible(ctx, await tournaments.lookup.find(edition_id)):
        raise NoSuchTournament


async def chosen(
    tournaments: Tournaments, ctx: Context, name: str | None, stages: Sequence[Stage]
) -> Edition:
    """Return the tournament that is named or is in this channel.

    One at any of `stages` is preferred, and otherwise it is the latest.
    """
    lookup = tournaments.lookup
    if name is None and (here := await lookup.in_thread(ctx.place.channel_id)):
        return await lookup.find(here[0])
    held = await lookup.in_server(ctx.place.server_id)
    if name is None:
        channel_id = ctx.place.parent_id or ctx.place.channel_id
        held = [each for each in held if each.place.channel_id == channel_id]
    else:
        wanted = fold(name)
        held = [each for each in held if wanted in _names(each) and _is_visible(ctx, each)]
    if not held and name is None:
        raise Refusal(
            Message("There is no tournament in this channel. `/tournament create` opens one.")
        )
    if not held:
        raise NoSuchTournament
    live = [each for each in held if each.stage in stages and each.stage.is_live]
    if len(live) > 1:
        names = ", ".join(bold(each.name) for each in live)
        raise Refusal(Message("Which one? Give its `name`: {names}", names=names))
    fitting = live or [each for each in held if each.stage in stages]
    # The next edition of one that repeats is open at once, but people ask about the last.
    latest = [each for each in held if each.stage is not Stage.OPEN or each.number == 1]
    return await lookup.find((fitting or latest or held)[0].id)


def _names(listing: Listing) -> tuple[str, str]:
    return fold(listing.name), f"{fold(listing.name)} #{listing.number}"


async def _names_like(
    tournaments: Tournaments, interaction: discord.Interaction, text: str
) -> list[Choice[str]]:
    """Suggest tournaments' names.

    Those yet to finish come first, and the single editions of repeats last.
    """
    ctx = InteractionContext(app_of(interaction), interaction)
    held = await tournaments.lookup.in_server(ctx.place.server_id)
    held = [each for each in held if _is_visible(ctx, each)]
    repeats = {each.name for each in held if each.number > 1}
    names = [each.name for each in sorted(held, key=lambda each: not each.stage.is_live)]
    names += [f"{each.name} #{each.number}" for each in held if each.name in repeats]
    wanted = fold(text)
    fitting = [name for name in dict.fromkeys(names) if wanted in fold(name)]
    return [Choice(name=name, value=name) for name in fitting[:_MOST_CHOICES]]


suggests_names = suggests(name=_names_like)
