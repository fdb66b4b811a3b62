"""The leaderboards."""

from typing import Literal

from bot.chat.commands.options import VariantKey
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold, small
from bot.chat.framework.post import Post, pager
from bot.chat.framework.routes import Cost, button, command
from bot.domain.ratings import ESTABLISHED
from bot.domain.records import Leaderboard, Ranked
from bot.domain.standings import DECISIONS_FOR_A_RANK, Ladder
from bot.narration.words import count, signed
from bot.rules import VARIANTS
from bot.service.records import INACTIVE_AFTER_DAYS

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_TITLES = {Ladder.RATING: "ratings", Ladder.POINTS: "points table", Ladder.PR: "by PR"}
_HOW_TO_JOIN = {
    Ladder.RATING: "Finish a rated match to appear here.",
    Ladder.POINTS: "Finish a single game or a session to appear here.",
    Ladder.PR: f"`/analyze` {DECISIONS_FOR_A_RANK} decisions of your matches, played without "
    "hints, to appear here.",
}


@command("leaderboard")
async def leaderboard(
    ctx: Context,
    variant: VariantKey = "backgammon",
    table: Literal["rating", "points", "pr"] | None = None,
    page: int = 1,
    inactive: bool = False,
) -> None:
    """Show this server's leaderboard

    Args:
        variant: Each has its own leaderboards
        table: Ratings from matches, points from single games and sessions, or PR from analyses
        page: The page to open at
        inactive: Also list those who have not played for 90 days
    """
    ladder = Ladder(table or Ladder.RATING)
    board = await _read(ctx, variant, ladder, page - 1, inactive)
    if table is None and not board.rows and not board.set_aside:
        points = await _read(ctx, variant, Ladder.POINTS, page - 1, inactive)
        if points.rows:
            ladder, board = Ladder.POINTS, points
    await ctx.reply(_post(ctx, variant, ladder, board, inactive))


@button("leaderboard", Cost.PAGE)
async def turn_page(
    ctx: Context, page: int, variant: VariantKey, ladder: Ladder, inactive: bool, owner: int
) -> None:
    ctx.page_for(owner)
    post = _post(ctx, variant, ladder, await _read(ctx, variant, ladder, page, inactive), inactive)
    await ctx.update(post)


async def _read(
    ctx: Context, variant: str, ladder: Ladder, page: int, inactive: bool
) -> Leaderboard:
    return await ctx.service.records.leaderboard(
        ctx.place.server_id, VARIANTS[variant], ladder, page, ctx.player, inactive=inactive
    )


def _post(ctx: Context, variant: str, ladder: Ladder, board: Leaderboard, inactive: bool) -> Post:
    pages = f" · page {board.page + 1} of {board.pages}" if board.pages > 1 else ""
    lines = [f"**{VARIANTS[variant].name} {_TITLES[ladder]}**{pages}"]
    lines += [_line(row, ladder) for row in board.rows] or ["Nobody is listed yet."]
    lines += ["", f"Your place: {_line(board.own, ladder)}" if board.own else _HOW_TO_JOIN[ladder]]
    if board.set_aside:
        lines.append(
            small(
                f"{count(board.set_aside, 'player')} set aside after {INACTIVE_AFTER_DAYS} days "
                "without play. The `inactive` option lists them."
            )
        )
    rows = pager("leaderboard", board.page, board.pages, variant, ladder, inactive, ctx.player.id)
    return Post("\n".join(lines), rows=rows)


def _line(row: Ranked, ladder: Ladder) -> str:
    record = f"{row.wins}W {row.losses}L"
    if ladder is Ladder.RATING:
        provisional = " · provisional" if row.experience < ESTABLISHED else ""
        figures = f"{row.value:.0f} · {record}{provisional}"
    elif ladder is Ladder.POINTS:
        figures = f"{signed(row.value)} · {record}"
    else:
        figures = f"PR {row.value:.1f} · {count(row.experience, 'decision')}"
    medal = f" {_MEDALS[row.rank]}" if row.rank in _MEDALS else ""
    return f"`{row.rank}.` {bold(row.player.name)}{medal} · {figures}"
