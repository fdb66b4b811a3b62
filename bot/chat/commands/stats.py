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
from bot.narration.words import count, signed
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
    lines = [f"{bold(who.name)} · {VARIANTS[variant].name}", *_lines(career)]
    if rival.id != who.id:
        record = await records.head_to_head(server_id, who.id, rival.id, VARIANTS[variant])
        lines.append(f"Head to head against {bold(rival.name)}: {_record(record)}")
    chart = None
    if len(career.ratings) > 1:
        alt = f"The rating after each match, from 1500 to {career.rating.value:.0f}."
        chart = Upload("rating.png", await asyncio.to_thread(rating_chart, career.ratings), alt)
    await ctx.reply(Post("\n".join(lines), chart))


def _record(record: Record) -> str:
    return f"{count(record.wins, 'win')}, {count(record.losses, 'loss', 'losses')}"


def _lines(career: PlayerStats) -> list[str]:
    lines = []
    if career.streak:
        provisional = " (provisional)" if career.rating.experience < ESTABLISHED else ""
        streak = f"{'won' if career.streak > 0 else 'lost'} the last {abs(career.streak)}"
        lines += [
            f"Rating **{career.rating.value:.0f}**{provisional} · peak {max(career.ratings):.0f}"
            f" · experience {career.rating.experience}",
            f"Matches: {_record(career.matches)} · streak: {streak}",
        ]
    else:
        lines.append(f"No rated matches yet. Everyone starts at {career.rating.value:.0f}.")
    if any(career.point_games):
        lines.append(f"Points table: {signed(career.points)} · {_record(career.point_games)}")
    if any(career.games):
        rates = [
            f"{gammons / games:.0%} of {kind}"
            for gammons, games, kind in zip(
                career.gammons, career.games, ("wins", "losses"), strict=True
            )
            if games
        ]
        lines.append(f"Games: {_record(career.games)} · gammon rate: {', '.join(rates)}")
    if (pr := performance_rating(career.loss, career.decisions)) is not None:
        analysed = count(career.reviews, "analysed match", "analysed matches")
        lines.append(f"PR {pr:.1f} ({skill_band(pr)}) over {analysed}")
    return lines
