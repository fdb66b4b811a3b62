"""Which tournament a request means."""

from collections.abc import Sequence

import discord
from discord.app_commands import Choice, Range

from bot.backgammon.rules import Refusal
from bot.chat.framework.access import actor_of, audience_of
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold, one_line
from bot.chat.framework.routes import suggests
from bot.chat.framework.slash import context_of
from bot.features.tournaments.model.edition import Edition, Listing, Stage
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.service.entries import NOT_AN_ENTRANT
from bot.features.tournaments.service.store import NoSuchTournament
from bot.matches.model.seats import LONGEST_GUEST_NAME, Player
from bot.runtime.i18n import Message
from bot.runtime.values.names import fold

Name = Range[str, 1, 40]
GuestName = Range[str, 1, LONGEST_GUEST_NAME]
Time = Range[str, 1, 100]

_MOST_CHOICES = 25
LIVE = (Stage.RUNNING, Stage.OPEN)
BEGUN = (Stage.RUNNING, Stage.FINISHED)


def _is_visible(ctx: Context, tournament: Edition | Listing) -> bool:
    return actor_of(ctx).may_see(tournament.place, audience_of(ctx))


async def check_here(tournaments: Tournaments, ctx: Context, edition_id: int) -> None:
    if not _is_visible(ctx, await tournaments.lookup.find(edition_id)):
        raise NoSuchTournament


async def chosen(
    tournaments: Tournaments,
    ctx: Context,
    name: str | None,
    stages: Sequence[Stage],
    *,
    own: bool = False,
) -> Edition:
    """Return the tournament that is named or is in this channel.

    One at any of `stages` is preferred, and otherwise it is the latest.


    With `own`, only those that the asker is in count.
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
    if own:
        joined = await lookup.joined_by(ctx.player.id)
        held = [each for each in held if each.id in joined] or held[:1]
    live = [each for each in held if each.stage in stages and each.stage.is_live]
    if len(live) > 1:
        names = ", ".join(bold(each.name) for each in live)
        raise Refusal(
            Message("Which tournament do you mean? Give its `name`: {names}", names=names)
        )
    fitting = live or [
        each for each in held if each.stage in stages or (stages == BEGUN and each.has_begun)
    ]
    # The next edition of one that repeats is open at once, but people ask about the last.
    latest = [each for each in held if each.stage is not Stage.OPEN or each.number == 1]
    return await lookup.find((fitting or latest or held)[0].id)


def _names(listing: Listing) -> tuple[str, str]:
    return fold(listing.name), f"{fold(listing.name)} #{listing.number}"


async def _names_like(
    tournaments: Tournaments, interaction: discord.Interaction, text: str
) -> list[Choice[str]]:
    return _like(text, await _visible(tournaments, interaction))


async def _own_names_like(
    tournaments: Tournaments, interaction: discord.Interaction, text: str
) -> list[Choice[str]]:
    joined = await tournaments.lookup.joined_by(interaction.user.id)
    held = await _visible(tournaments, interaction)
    return _like(text, [each for each in held if each.id in joined and each.stage.is_live])


async def _visible(tournaments: Tournaments, interaction: discord.Interaction) -> list[Listing]:
    ctx = context_of(interaction)
    held = await tournaments.lookup.in_server(ctx.place.server_id)
    return [each for each in held if _is_visible(ctx, each)]


def _like(text: str, held: Sequence[Listing]) -> list[Choice[str]]:
    """Suggest names: those yet to finish first, and the single editions of repeats last."""
    repeats = {each.name for each in held if each.number > 1}
    names = [each.name for each in sorted(held, key=lambda each: not each.stage.is_live)]
    names += [f"{each.name} #{each.number}" for each in held if each.name in repeats]
    wanted = fold(text)
    fitting = [name for name in dict.fromkeys(names) if wanted in fold(name)]
    return [Choice(name=name, value=name) for name in fitting[:_MOST_CHOICES]]


def entrant_named(edition: Edition, text: str) -> Player:
    """Return the entrant with that name, mention or ID."""
    wanted = fold(text)
    found = [p for p in edition.entrants if wanted.strip("<@!>") == str(p.id)]
    found = found or [p for p in edition.entrants if wanted.removeprefix("@") == fold(p.name)]
    if len(found) > 1:
        raise Refusal(Message("Several players have that name. Choose one from the list."))
    if not found:
        raise Refusal(NOT_AN_ENTRANT)
    return found[0]


async def _entrants_like(
    tournaments: Tournaments, interaction: discord.Interaction, text: str
) -> list[Choice[str]]:
    ctx = context_of(interaction)
    try:
        edition = await chosen(tournaments, ctx, interaction.namespace.name, LIVE)
    except Refusal:
        return []
    fitting = [
        Choice(name=one_line(player.name), value=str(player.id))
        for seed, player in enumerate(edition.entrants)
        if fold(text) in fold(player.name)
        and seed not in edition.tournament.withdrawn
        and not player.is_erased
    ]
    return fitting[:_MOST_CHOICES]


async def guests_like(
    tournaments: Tournaments, interaction: discord.Interaction, text: str
) -> list[Choice[str]]:
    ctx = context_of(interaction)
    guests = await tournaments.entries.guests_of(ctx.place.server_id) if ctx.is_moderator else []
    fitting = [guest.name for guest in guests if fold(text) in fold(guest.name)]
    return [Choice(name=name, value=name) for name in fitting[:_MOST_CHOICES]]


suggests_guests = suggests(name=_names_like, guest=guests_like)
suggests_names = suggests(name=_names_like)
suggests_own_names = suggests(name=_own_names_like)
suggests_entrants = suggests(name=_names_like, player=_entrants_like)
