"""One player's record."""

import asyncio

import discord

from bot.chat.commands.options import VariantKey
from bot.chat.framework.context import Context, player_of
from bot.chat.framework.markup import bold
from bot.chat.framework.post import Post, Upload
from bot.chat.framework.routes import command
from bot.domain.ratings import ESTABLISHED
from bot.domain.records import PlayerStats, Record
from bot.domain.seats import COMPUTER, Player
from bot.engine import performance_rating, skill_band
from bot.i18n import _, ngettext
from bot.narration.words import name_of, signed
from bot.render import rating_chart
from bot.rules import VARIANTS


def player_named(ctx: Context, user: discord.User | None) -> Player:
    """The asker, if they named nobody."""
    if user is None:
        return ctx.player
    return COMPUTER if user == ctx.app.client.user else player_of(user)


@command("stats")
async def stats(
    ctx: Context,
    player: discord.User | None = None,
    variant: VariantKey = "backgammon",
    against: discord.User | None = None,
) -> None:
    """Show a player's rating and record

    Args:
        player: You, unless you name someone
        variant: Each has its own ratings
        against: Whom to compare them with, head to head. You, unless you name someone
    """
    who, rival = player_named(ctx, player), player_named(ctx, against)
    records, server_id = ctx.service.records, ctx.place.server_id
    career = await records.stats(server_id, who.id, VARIANTS[variant])
    lines = [f"{bold(name_of(who))} · {VARIANTS[variant].name}", *_lines(career)]
    if rival.id != who.id:
        record = await records.head_to_head(server_id, who.id, rival.id, VARIANTS[variant])
        lines.append(
            _(
                "Against {name}, in all matches, games and sessions, rated or not: {record}",
                name=bold(name_of(rival)),
                record=_record(record),
            )
        )
    chart = None
    if len(career.ratings) > 1:
        alt = _(
            "The rating after each match. It is now {rating}.", rating=f"{career.rating.value:.0f}"
        )
        chart = Upload("rating.png", await asyncio.to_thread(rating_chart, career.ratings), alt)
    await ctx.reply(Post("\n".join(lines), chart))


def _record(record: Record) -> str:
    wins = ngettext("{n:,} win", "{n:,} wins", record.wins)
    return ", ".join([wins, ngettext("{n:,} loss", "{n:,} losses", record.losses)])


def _lines(career: PlayerStats) -> list[str]:
    lines = _rating_lines(career)
    if any(career.point_games):
        points, record = signed(career.points), _record(career.point_games)
        lines.append(_("Points table: {points} · {record}", points=points, record=record))
    if any(career.games):
        won, lost = (
            f"{gammons / games:.0%}" if games else "—"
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
                pr=f"{pr:.1f}",
                skill=skill_band(pr),
            )
        )
    return lines


def _rating_lines(career: PlayerStats) -> list[str]:
    value, experience = f"{career.rating.value:.0f}", career.rating.experience
    if not career.streak:
        return [_("No rated matches yet. Everyone starts at {rating}.", rating=value)]
    rating = _(
        "Rating **{rating}** · peak {peak} · experience {experience}",
        rating=value,
        peak=f"{max(career.ratings):.0f}",
        experience=experience,
    )
    if career.streak > 0:
        streak = ngettext("{n} win in a row", "{n} wins in a row", career.streak)
    else:
        streak = ngettext("{n} loss in a row", "{n} losses in a row", -career.streak)
    return [
        " · ".join([rating, _("provisional")]) if experience < ESTABLISHED else rating,
        " · ".join([_("Rated matches: {record}", record=_record(career.matches)), streak]),
    ]
