"""What comes with a champion's announcement: the role, and the season's table."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.backgammon.rules import Refusal
from bot.chat.framework.app import App
from bot.chat.framework.markup import small
from bot.chat.framework.post import Post
from bot.chat.framework.roles import check_grantable
from bot.features.tournaments.chat.cards import season_post
from bot.features.tournaments.model.edition import Edition
from bot.features.tournaments.model.notices import Notice
from bot.features.tournaments.service import Tournaments
from bot.matches.model.seats import people_of
from bot.runtime.i18n import _

log = logging.getLogger(__name__)


async def crown(
    tournaments: Tournaments, app: App, edition: Edition, notice: Notice, post: Post
) -> Post:
    """Moves the role, and adds the season's table to the announcement."""
    season = await tournaments.lookup.season(edition)
    if edition.setup.role_id and season.editions and season.editions[-1].id == edition.id:
        try:
            await _move_role(app, edition, notice, season.editions[:-1])
        except (Refusal, discord.Forbidden, discord.NotFound) as error:
            log.warning("Tournament %s could not grant its role: %s", edition.id, error)
            post = replace(post, footer=_("I could not give the champion their role."))
    if len(season.editions) > 1 and app.channels.can_attach(edition.place):
        post = replace(post, file=(await season_post(edition, season, post.text)).file)
    return post


async def uncrown(
    tournaments: Tournaments, app: App, edition: Edition, notice: Notice, post: Post
) -> Post:
    """Take back the role and the announcement from a champion whom a correction has unseated."""
    former = edition.entrants[notice.other or 0]
    latest = (await tournaments.lookup.season(edition)).editions[-1:]
    holds_another = any(
        each.champion is not None and each.champion == each.seed_of(former.id) for each in latest
    )
    if edition.setup.role_id and people_of(former) and not holds_another:
        try:
            await app.client.http.remove_role(
                edition.place.server_id, former.id, edition.setup.role_id
            )
        except discord.NotFound:
            pass
        except discord.Forbidden as error:
            log.warning("Tournament %s could not take back its role: %s", edition.id, error)
            post = replace(post, footer=_("I could not take back the champion's role."))
    if edition.crowning_id:
        withdrawn = Post(small(_("A result has changed, so this announcement is no longer true.")))
        with suppress(discord.NotFound):
            await app.channels.edit(edition.place.channel_id, edition.crowning_id, withdrawn)
    return post


async def _move_role(app: App, edition: Edition, notice: Notice, earlier: list[Edition]) -> None:
    server, http = app.client.get_guild(edition.place.server_id), app.client.http
    role = server and server.get_role(edition.setup.role_id or 0)
    if not (server and role) or edition.creator_id < 0:
        raise Refusal("the role or its giver is gone")
    # The role, or what its giver may do, can have changed since the tournament was created.
    check_grantable(role, await server.fetch_member(edition.creator_id))
    champions = [each.entrants[each.champion] for each in earlier if each.champion is not None]
    holders = champions[-1:]
    holders += [edition.entrants[notice.other]] if notice.other is not None else []
    champion = None if notice.player is None else edition.entrants[notice.player]
    for holder in holders:
        if people_of(holder) and not (champion and holder.id == champion.id):
            with suppress(discord.NotFound):
                await http.remove_role(server.id, holder.id, role.id)
    if champion and people_of(champion):
        await http.add_role(server.id, champion.id, role.id)
