"""Lists of one's matches, open and finished. They are private, as some channels are."""

from collections.abc import Sequence

import discord

from bot.chat.commands.stats import player_named
from bot.chat.framework.access import (
    open_to_all,
    visible,
)
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.markup import bold, link, relative, small
from bot.chat.framework.post import Button, Post, pager
from bot.chat.framework.routes import Cost, button, command
from bot.domain.records import ListedMatch
from bot.domain.seats import COMPUTER
from bot.domain.status import Status
from bot.narration.terms import title
from bot.narration.words import name_of, signed

_PAGE = 5
_GAMES_LISTED = 25


def _page(seats: Sequence[ListedMatch], page: int) -> tuple[Sequence[ListedMatch], int, int]:
    pages = max(1, -(-len(seats) // _PAGE))
    page = max(0, min(page, pages - 1))
    return seats[page * _PAGE : (page + 1) * _PAGE], page, pages


def _for_the_channel(
    ctx: Context, seats: list[ListedMatch], verb: str, *details: object
) -> tuple[list[ListedMatch], list[Sequence[Button]], int]:
    """The seats to list, a button for any held back, and who may turn the pages in place.

    A typed request is answered in public, so its buttons always open a private copy.
    """
    if not isinstance(ctx, MessageContext):
        return seats, [], ctx.player.id
    public = [seat for seat in seats if open_to_all(ctx, seat.place)]
    rest = Button.of("Show all, in private", verb, None, 0, *details, -1)
    return public, [[rest]] if len(public) < len(seats) else [], 0


def _heading(text: str, page: int, pages: int) -> str:
    return f"{text} · page {page + 1} of {pages}" if pages > 1 else text


@command("matches", private=True)
async def matches(ctx: Context) -> None:
    """List your open matches, with those that wait for you first"""
    await open_page(ctx, 0, ctx.player.id)


@button("matches", Cost.PAGE, private=True)
async def open_page(ctx: Context, page: int, owner: int) -> None:
    ctx.page_for(owner)
    seats = await ctx.service.records.open_matches(ctx.place.server_id, ctx.player.id)
    seats, more, turner = _for_the_channel(ctx, visible(ctx, seats, played=True), "matches")
    listed, page, pages = _page(seats, page)
    lines = [_heading("**Your open matches**", page, pages)]
    lines += [_open_line(ctx, seat) for seat in listed] or ["None. Start one with `/challenge`."]
    rows = [*pager("matches", page, pages, turner), *more]
    await ctx.update(Post("\n".join(lines), rows=rows))


def _open_line(ctx: Context, seat: ListedMatch) -> str:
    if seat.status is Status.OFFERED:
        state = "🟢 **Challenged by**" if seat.awaited else "Your challenge to"
        detail = title(seat.conditions.terms)
    else:
        state = "🟢 **Your turn** against" if seat.awaited else "Waiting for"
        detail = f"{title(seat.conditions.terms)} · {seat.score[0]}–{seat.score[1]}"
    if seat.deadline is not None:
        detail += f" · due {relative(ctx.service.uptime.unix(seat.place.server_id, seat.deadline))}"
    opponent = bold(name_of(seat.opponent)) if seat.opponent else "anyone"
    return f"{state} {opponent} {link(seat.place, seat.message_id)}\n{small(detail)}"


@command("history", private=True)
async def history(ctx: Context, player: discord.User | None = None) -> None:
    """Page through finished matches and their game scores

    Args:
        player: You, unless you name someone
    """
    await finished_page(ctx, 0, player_named(ctx, player).id, ctx.player.id)


@button("history", Cost.PAGE, private=True)
async def finished_page(ctx: Context, page: int, player_id: int, owner: int) -> None:
    ctx.page_for(owner)
    careers, own = ctx.service.records, player_id == ctx.player.id
    seats = visible(ctx, await careers.finished_matches(ctx.place.server_id, player_id), played=own)
    seats, more, turner = _for_the_channel(ctx, seats, "history", player_id)
    listed, page, pages = _page(seats, page)
    games = await careers.game_scores(player_id, [seat.match_id for seat in listed])
    whose = f"<@{player_id}>" if player_id > 0 else "the computer"
    lines = [_heading(f"**Finished matches** of {whose}", page, pages)]
    lines += [_finished_line(seat, games[seat.match_id]) for seat in listed]
    lines.append(small("`/replay` and `/analyze` take the number.") if listed else "None yet.")
    rows = [*pager("history", page, pages, player_id, turner), *more]
    await ctx.update(Post("\n".join(lines), rows=rows))


def _finished_line(seat: ListedMatch, games: list[int]) -> str:
    own, theirs = seat.score
    outcome = "Won" if own > theirs else "Lost" if own < theirs else "Drew"
    scores = " ".join(map(signed, games[:_GAMES_LISTED])) + " …" * (len(games) > _GAMES_LISTED)
    unrated = "" if seat.conditions.rated else ", unrated"
    return (
        f"`#{seat.match_id}` {outcome} {own}–{theirs} against "
        f"{bold(name_of(seat.opponent or COMPUTER))} {relative(seat.closed_at or 0)}\n"
        + small(f"{title(seat.conditions.terms)}{unrated} · games: {scores or 'none'}")
    )
