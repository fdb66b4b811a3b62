"""One player's record."""

import asyncio
from collections.abc import Mapping

import discord

from bot.backgammon.engine import performance_rating, skill_band
from bot.backgammon.rules import BACKGAMMON, VARIANTS, Refusal
from bot.chat.commands.options import VariantKey
from bot.chat.framework.context import Context, player_of
from bot.chat.framework.markup import bold, small
from bot.chat.framework.post import Button, Post, Upload
from bot.chat.framework.routes import button, command
from bot.features.coach.chat.private_record import pr_upload, weaknesses_button
from bot.features.groups.model.teams import TEAMS
from bot.features.groups.model.votes import VOTE_GAME
from bot.features.records.chat.notes import set_aside_note
from bot.features.records.service.records import Records
from bot.features.tournaments.service import Tournaments
from bot.matches.model.ratings import ESTABLISHED, Rating
from bot.matches.model.records import PlayerStats, Record
from bot.matches.model.seats import COMPUTER, Player, name_of
from bot.narration.words import signed
from bot.render import rating_chart
from bot.runtime.i18n import Message, _, format_number, ngettext


def player_named(ctx: Context, user: discord.User | None) -> Player:
    """The asker, if they named nobody."""
    if user is None:
        return ctx.player
    return COMPUTER if user == ctx.app.client.user else player_of(user)


@command("stats")
async def stats(
    records: Records,
    tournaments: Tournaments,
    ctx: Context,
    player: discord.User | None = None,
    variant: VariantKey | None = None,
    against: discord.User | None = None,
) -> None:
    """Show a player's rating and record

    Args:
        player: Which player. Leave it out for yourself
        variant: Each variant has its own ratings
        against: Show their results against this player. Leave it out for yourself
    """
    who, rival = player_named(ctx, player), player_named(ctx, against)
    server_id = ctx.place.server_id
    played = await records.variants_played(server_id, who.id)
    usual = played[0] if played and BACKGAMMON not in played else BACKGAMMON
    shown = VARIANTS[variant] if variant else usual
    career = await records.stats(server_id, who.id, shown)
    lines = [f"{bold(name_of(who))} · {shown.name}"]
    lines += [] if who.id == COMPUTER.id else _rating_lines(career)
    lines += _other_lines(career)
    lines += _team_lines(await records.in_teams(server_id, who.id, shown))
    # Only a count, since a tournament's name may belong to a private channel.
    if titles := await tournaments.lookup.titles(server_id, who.id):
        won = ngettext("Champion of {n} tournament", "Champion of {n} tournaments", titles)
        lines.append(f"🏆 {won}")
    if rival.id != who.id:
        lines.append(
            _(
                "Against {name}, in all matches, games and sessions, rated or not: {record}",
                name=bold(name_of(rival)),
                record=_record(await records.head_to_head(server_id, who.id, rival.id, shown)),
            )
        )
    if await records.is_set_aside(server_id, who.id, shown):
        lines.append(small(set_aside_note(who)))
    if others := ", ".join(f"`variant:{other.key}`" for other in played if other != shown):
        lines.append(small(_("Has also played: {variants}", variants=others)))
    chart, row = None, [weaknesses_button(shown)] if who.id == ctx.player.id else []
    prs = await records.recent_prs(server_id, who.id, shown)
    if len(career.ratings) > 1:
        now = f"{career.rating.value:.0f}"
        alt = _("The rating after each match. It is now {rating}.", rating=now)
        chart = Upload("rating.png", await asyncio.to_thread(rating_chart, career.ratings), alt)
    if len(prs) > 1 and chart:
        row.append(Button.of(_("PR over time"), "pr chart", None, who.id, shown.key))
    elif len(prs) > 1:
        chart = await pr_upload(prs)
    await ctx.reply(Post("\n".join(lines), chart, [row]))


@button("pr chart", private=True)
async def pr_over_time(records: Records, ctx: Context, player_id: int, variant: VariantKey) -> None:
    prs = await records.recent_prs(ctx.place.server_id, player_id, VARIANTS[variant])
    if len(prs) < 2:
        raise Refusal(Message("That button does not work any more."))
    await ctx.reply(Post(f"<@{player_id}> · {VARIANTS[variant].name}", await pr_upload(prs)))


def _record(record: Record) -> str:
    wins = ngettext("{n:,} win", "{n:,} wins", record.wins)
    return ", ".join([wins, ngettext("{n:,} loss", "{n:,} losses", record.losses)])


def _other_lines(career: PlayerStats) -> list[str]:
    lines = []
    if any(career.point_games):
        points, record = signed(career.points), _record(career.point_games)
        lines.append(_("Points table: {points} · {record}", points=points, record=record))
    if any(career.games):
        won, lost = (
            format_number(gammons / games, ".0%") if games else "—"
            for gammons, games in zip(career.gammons, career.games, strict=True)
        )
        lines.append(
            _(
                "Games that counted: {record} · gammons: {won} of wins, {lost} of losses",
                record=_record(career.games),
                won=won,
                lost=lost,
            )
        )
    if (pr := performance_rating(career.loss, career.decisions)) is not None:
        lines.append(
            ngettext(
                "PR {pr} ({skill}) over {n:,} analysed match",
                "PR {pr} ({skill}) over {n:,} analysed matches",
                career.reviews,
                pr=format_number(pr, ".1f"),
                skill=skill_band(pr),
            )
        )
    return lines


def _team_lines(by_origin: Mapping[str, Record]) -> list[str]:
    lines = []
    if record := by_origin.get(TEAMS.kind):
        lines.append(_("Team matches: {record}", record=_record(record)))
    if record := by_origin.get(VOTE_GAME.kind):
        lines.append(_("Vote games: {record}", record=_record(record)))
    return lines


def _rating_lines(career: PlayerStats) -> list[str]:
    value, experience = f"{career.rating.value:.0f}", career.rating.experience
    if not career.streak and career.rating == Rating():
        return [_("No rated matches yet. Everyone starts at {rating}.", rating=value)]
    rating = _(
        "Rating **{rating}** · peak {peak} · experience {experience}",
        rating=value,
        peak=f"{max(career.ratings):.0f}",
        experience=experience,
    )
    if experience < ESTABLISHED:
        rating = " · ".join([rating, _("provisional")])
    if not career.streak:
        return [rating]
    if career.streak > 0:
        streak = ngettext("{n} win in a row", "{n} wins in a row", career.streak)
    else:
        streak = ngettext("{n} loss in a row", "{n} losses in a row", -career.streak)
    return [
        rating,
        " · ".join([_("Rated matches: {record}", record=_record(career.matches)), streak]),
    ]
