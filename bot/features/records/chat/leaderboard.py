"""The leaderboards."""

import asyncio
from typing import Literal

from bot.backgammon.rules import VARIANTS, Refusal
from bot.chat.commands.options import VariantKey
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold, small
from bot.chat.framework.pager import paged, pager
from bot.chat.framework.post import NO_FILES, Button, Post, Upload
from bot.chat.framework.routes import Cost, button, command
from bot.features.records.chat.notes import set_aside_note
from bot.features.records.service.records import INACTIVE_AFTER_DAYS, Records
from bot.matches.model.ratings import ESTABLISHED
from bot.matches.model.records import Leaderboard, Ranked
from bot.matches.model.standings import DECISIONS_FOR_A_RANK, Ladder
from bot.narration.words import signed
from bot.runtime.i18n import _, format_number, ngettext
from bot.runtime.paging import Page
from bot.runtime.spreadsheet import Cell, to_csv

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_COLUMNS = {
    Ladder.RATING: ("rating", "experience"),
    Ladder.POINTS: ("points",),
    Ladder.PR: ("pr", "decisions"),
}


@command("leaderboard")
async def leaderboard(
    records: Records,
    ctx: Context,
    variant: VariantKey = "backgammon",
    table: Literal["rating", "points", "pr"] | None = None,
    page: int = 1,
    inactive: bool = False,
) -> None:
    """Show this server's leaderboard

    Args:
        variant: Each variant has its own leaderboards
        table: Ratings from matches, points from single games and sessions, or PR from analyses
        page: The page to open at
        inactive: Also list those who have not played for 90 days
    """
    ladder = Ladder(table or Ladder.RATING)
    board = await _read(records, ctx, variant, ladder, page - 1, inactive)
    if table is None and not board.rows and not board.set_aside:
        points = await _read(records, ctx, variant, Ladder.POINTS, page - 1, inactive)
        if points.rows:
            ladder, board = Ladder.POINTS, points
    await ctx.reply(_post(ctx, variant, ladder, board, inactive))


@button("leaderboard", Cost.PAGE)
async def turn_page(
    records: Records,
    ctx: Context,
    page: int,
    variant: VariantKey,
    ladder: Ladder,
    inactive: bool,
    owner: int,
) -> None:
    ctx.page_for(owner)
    post = _post(
        ctx, variant, ladder, await _read(records, ctx, variant, ladder, page, inactive), inactive
    )
    await ctx.update(post)


@button("leaderboard csv", Cost.HEAVY, private=True)
async def export(
    records: Records, ctx: Context, variant: VariantKey, ladder: Ladder, inactive: bool
) -> None:
    if not ctx.can_attach:
        raise Refusal(NO_FILES)
    board = await _read(records, ctx, variant, ladder, None, inactive)
    columns = _COLUMNS[ladder]
    rows = (_cells(row, ladder) for row in board.rows)
    file = await asyncio.to_thread(to_csv, ("rank", "name", "wins", "losses", *columns), rows)
    heading = _title(VARIANTS[variant].name, ladder)
    await ctx.reply(Post(heading, Upload(f"{variant}-{ladder}.csv", file)))


def _cells(row: Ranked, ladder: Ladder) -> list[Cell]:
    figures = (
        [round(row.value)] if ladder is Ladder.POINTS else [round(row.value, 2), row.experience]
    )
    return [row.rank, row.player.name, row.wins, row.losses, *figures]


async def _read(
    records: Records, ctx: Context, variant: str, ladder: Ladder, page: int | None, inactive: bool
) -> Leaderboard:
    return await records.leaderboard(
        ctx.place.server_id, VARIANTS[variant], ladder, page, ctx.player, inactive=inactive
    )


def _post(ctx: Context, variant: str, ladder: Ladder, board: Leaderboard, inactive: bool) -> Post:
    page = Page(board.rows, board.page, board.page + 1 < board.pages, board.pages)
    lines = [paged(_title(VARIANTS[variant].name, ladder), page)]
    lines += [_line(row, ladder) for row in board.rows] or [_("Nobody is listed yet.")]
    if board.own:
        lines += ["", _("Your place: {place}", place=_line(board.own, ladder))]
    else:
        lines += ["", set_aside_note(ctx.player) if board.own_set_aside else _how_to_join(ladder)]
    if board.set_aside:
        note = ngettext(
            "{n} player is hidden after {days} days without play. `inactive:True` lists everyone.",
            "{n} players are hidden after {days} days without play. `inactive:True` lists "
            "everyone.",
            board.set_aside,
            days=INACTIVE_AFTER_DAYS,
        )
        lines.append(small(note))
    rows = pager(page, "leaderboard", None, variant, ladder, inactive, ctx.player.id)
    if board.rows:
        rows.append(
            [Button.of(_("Export CSV"), "leaderboard csv", None, variant, ladder, inactive)]
        )
    return Post("\n".join(lines), rows=rows)


def _title(variant: str, ladder: Ladder) -> str:
    if ladder is Ladder.RATING:
        return _("**{variant} ratings**", variant=variant)
    if ladder is Ladder.POINTS:
        return _("**{variant} points table**", variant=variant)
    return _("**{variant} by PR**", variant=variant)


def _how_to_join(ladder: Ladder) -> str:
    if ladder is Ladder.RATING:
        return _("Finish a rated match to appear here.")
    if ladder is Ladder.POINTS:
        return _("Finish a single game or a session to appear here.")
    return ngettext(
        "To appear here, you need {n} analysed decision, played without hints.",
        "To appear here, you need {n} analysed decisions, played without hints.",
        DECISIONS_FOR_A_RANK,
    )


def _line(row: Ranked, ladder: Ladder) -> str:
    # Translators: wins and losses, as short as can be.
    record = _("{wins}W {losses}L", wins=row.wins, losses=row.losses)
    if ladder is Ladder.RATING:
        figures = [f"{row.value:.0f}", record]
        if row.experience < ESTABLISHED:
            # Translators: of a rating that rests on few matches.
            figures.append(_("provisional"))
    elif ladder is Ladder.POINTS:
        figures = [signed(row.value), record]
    else:
        decisions = ngettext("{n:,} decision", "{n:,} decisions", row.experience)
        figures = [_("PR {pr}", pr=format_number(row.value, ".1f")), decisions]
    medal = f" {_MEDALS[row.rank]}" if row.rank in _MEDALS else ""
    return " · ".join([f"`{row.rank}.` {bold(row.player.name)}{medal}", *figures])
