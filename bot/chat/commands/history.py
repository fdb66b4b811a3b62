"""Lists of one's matches, open and finished. They are private, as some channels are."""

from collections.abc import Sequence

import discord

from bot.chat.access import open_to_all, visible
from bot.chat.ask import Ask, MessageAsk
from bot.chat.commands.stats import player_named
from bot.chat.post import Button, Post, pager
from bot.chat.registry import Cost, button, command
from bot.chat.text import bold, link, relative, small
from bot.narration.terms import title
from bot.narration.words import signed
from bot.storage.careers import Seat
from bot.storage.table import Status

_PAGE = 5
_GAMES_LISTED = 25


def _page(seats: Sequence[Seat], page: int) -> tuple[Sequence[Seat], int, int]:
    pages = max(1, -(-len(seats) // _PAGE))
    page = max(0, min(page, pages - 1))
    return seats[page * _PAGE : (page + 1) * _PAGE], page, pages


def _for_the_channel(
    ask: Ask, seats: list[Seat], verb: str, *details: object
) -> tuple[list[Seat], list[Sequence[Button]], int]:
    """The seats to list, a button for any held back, and who may turn the pages in place.

    A typed request is answered in public, so its buttons always open a private copy.
    """
    if not isinstance(ask, MessageAsk):
        return seats, [], ask.player.id
    public = [seat for seat in seats if open_to_all(ask, seat.place)]
    rest = Button.of("Show all, in private", verb, None, 0, *details, -1)
    return public, [[rest]] if len(public) < len(seats) else [], 0


def _heading(text: str, page: int, pages: int) -> str:
    return f"{text} · page {page + 1} of {pages}" if pages > 1 else text


@command("matches")
async def matches(ask: Ask) -> None:
    """List your open matches, with those that wait for you first"""
    await open_page(ask, 0, ask.player.id)


@button("matches", Cost.PAGE)
async def open_page(ask: Ask, page: int, owner: int) -> None:
    seats = await ask.service.careers.open_seats(ask.place.server_id, ask.player.id)
    seats, more, turner = _for_the_channel(ask, visible(ask, seats, played=True), "matches")
    seats.sort(key=lambda seat: (not seat.awaited, seat.deadline or float("inf")))
    listed, page, pages = _page(seats, page)
    lines = [_heading("**Your open matches**", page, pages)]
    lines += [_open_line(ask, seat) for seat in listed] or ["None. Start one with `/challenge`."]
    rows = [*pager("matches", page, pages, turner), *more]
    await ask.turn_page(Post("\n".join(lines), rows=rows), owner)


def _open_line(ask: Ask, seat: Seat) -> str:
    if seat.status is Status.OFFERED:
        state = "🟢 **Challenged by**" if seat.awaited else "Your challenge to"
        detail = title(seat.offer.terms)
    else:
        state = "🟢 **Your turn** against" if seat.awaited else "Waiting for"
        detail = f"{title(seat.offer.terms)} · {seat.score[0]}–{seat.score[1]}"
    if seat.deadline is not None:
        detail += f" · due {relative(ask.service.clock.unix(seat.deadline))}"
    opponent = bold(seat.opponent) if seat.opponent else "anyone"
    return f"{state} {opponent} {link(seat.place, seat.message_id)}\n{small(detail)}"


@command("history")
async def history(ask: Ask, player: discord.User | None = None) -> None:
    """Page through finished matches and their game scores

    Args:
        player: You, unless you name someone
    """
    await finished_page(ask, 0, player_named(ask, player).id, ask.player.id)


@button("history", Cost.PAGE)
async def finished_page(ask: Ask, page: int, player_id: int, owner: int) -> None:
    careers, own = ask.service.careers, player_id == ask.player.id
    seats = visible(ask, await careers.finished_seats(ask.place.server_id, player_id), played=own)
    seats, more, turner = _for_the_channel(ask, seats, "history", player_id)
    listed, page, pages = _page(seats, page)
    games = await careers.game_scores(player_id, [seat.match_id for seat in listed])
    whose = f"<@{player_id}>" if player_id > 0 else "the computer"
    lines = [_heading(f"**Finished matches** of {whose}", page, pages)]
    lines += [_finished_line(seat, games[seat.match_id]) for seat in listed]
    lines.append(small("`/replay` and `/analyze` take the number.") if listed else "None yet.")
    rows = [*pager("history", page, pages, player_id, turner), *more]
    await ask.turn_page(Post("\n".join(lines), rows=rows), owner)


def _finished_line(seat: Seat, games: list[int]) -> str:
    own, theirs = seat.score
    outcome = "Won" if own > theirs else "Lost" if own < theirs else "Drew"
    scores = " ".join(map(signed, games[:_GAMES_LISTED])) + " …" * (len(games) > _GAMES_LISTED)
    unrated = "" if seat.offer.rated else ", unrated"
    return (
        f"`#{seat.match_id}` {outcome} {own}–{theirs} against {bold(seat.opponent or '')}"
        f" {relative(seat.closed_at or 0)}\n"
        + small(f"{title(seat.offer.terms)}{unrated} · games: {scores or 'none'}")
    )
