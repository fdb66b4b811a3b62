"""One player's record."""

import asyncio

import discord

from bot.chat.ask import Ask, player_of
from bot.chat.commands.options import VariantKey
from bot.chat.post import Post, Upload
from bot.chat.registry import command
from bot.chat.text import bold
from bot.engine import performance_rating, skill_band
from bot.narration.words import count, signed
from bot.ratings import ESTABLISHED
from bot.render import rating_chart
from bot.rules import VARIANTS
from bot.storage.careers import Career, Record
from bot.storage.table import COMPUTER, Player


def player_named(ask: Ask, user: discord.User | None) -> Player:
    """The asker, if they named nobody."""
    if user is None:
        return ask.player
    return COMPUTER if user == ask.bot.user else player_of(user)


@command("stats")
async def stats(
    ask: Ask,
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
    who, rival = player_named(ask, player), player_named(ask, against)
    careers, server_id = ask.service.careers, ask.place.server_id
    career = await careers.career(server_id, who.id, VARIANTS[variant])
    lines = [f"{bold(who.name)} · {VARIANTS[variant].name}", *_lines(career)]
    if rival.id != who.id:
        record = await careers.head_to_head(server_id, who.id, rival.id, VARIANTS[variant])
        lines.append(f"Head to head against {bold(rival.name)}: {_record(record)}")
    chart = None
    if len(career.ratings) > 1:
        alt = f"The rating after each match, from 1500 to {career.rating.value:.0f}."
        chart = Upload("rating.png", await asyncio.to_thread(rating_chart, career.ratings), alt)
    await ask.reply(Post("\n".join(lines), chart))


def _record(record: Record) -> str:
    return f"{count(record.wins, 'win')}, {count(record.losses, 'loss', 'losses')}"


def _lines(career: Career) -> list[str]:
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
