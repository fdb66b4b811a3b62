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
from bot.chat.views.records import paged
from bot.domain.records import ListedMatch
from bot.domain.seats import COMPUTER
from bot.domain.status import Status
from bot.i18n import _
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
    rest = Button.of(_("Show all, in private"), verb, None, 0, *details, -1)
    return public, [[rest]] if len(public) < len(seats) else [], 0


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
    lines = [paged(_("**Your open matches**"), page, pages)]
    lines += [_open_line(ctx, seat) for seat in listed] or [_("None. Start one with `/challenge`.")]
    rows = [*pager("matches", page, pages, turner), *more]
    await ctx.update(Post("\n".join(lines), rows=rows))


def _open_line(ctx: Context, seat: ListedMatch) -> str:
    name = bold(name_of(seat.opponent)) if seat.opponent else None
    details = [title(seat.conditions.terms)]
    if seat.status is not Status.OFFERED:
        details.append(f"{seat.score[0]}–{seat.score[1]}")
        mine, theirs = (
            _("**Your turn** against {name}", name=name),
            _("Waiting for {name}", name=name),
        )
    elif name:
        mine = _("**Challenged by** {name}", name=name)
        theirs = _("Your challenge to {name}", name=name)
    else:
        mine = theirs = _("Your challenge to anyone")
    if seat.deadline is not None:
        due = relative(ctx.service.uptime.unix(seat.place.server_id, seat.deadline))
        # Translators: {when} reads like "in 2 hours" or "5 minutes ago".
        details.append(_("due {when}", when=due))
    state = f"🟢 {mine}" if seat.awaited else theirs
    return f"{state} {link(seat.place, seat.message_id)}\n{small(' · '.join(details))}"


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
    whose = f"<@{player_id}>" if player_id > 0 else bold(name_of(COMPUTER))
    lines = [paged(_("**Finished matches** of {name}", name=whose), page, pages)]
    lines += [_finished_line(seat, games[seat.match_id]) for seat in listed]
    lines.append(
        small(_("`/replay` and `/analyze` take the number.")) if listed else _("None yet.")
    )
    rows = [*pager("history", page, pages, player_id, turner), *more]
    await ctx.update(Post("\n".join(lines), rows=rows))


def _finished_line(seat: ListedMatch, games: list[int]) -> str:
    own, theirs = seat.score
    fields = {
        "score": f"{own}–{theirs}",
        "name": bold(name_of(seat.opponent or COMPUTER)),
        "when": relative(seat.closed_at or 0),
    }
    if own > theirs:
        outcome = _("Won {score} against {name} {when}", **fields)
    elif own < theirs:
        outcome = _("Lost {score} against {name} {when}", **fields)
    else:
        outcome = _("Drew {score} against {name} {when}", **fields)
    details = [title(seat.conditions.terms)]
    if not seat.conditions.rated:
        details.append(_("unrated"))
    if games:
        scores = " ".join(map(signed, games[:_GAMES_LISTED])) + " …" * (len(games) > _GAMES_LISTED)
        details.append(_("games: {scores}", scores=scores))
    return f"`#{seat.match_id}` {outcome}\n{small(' · '.join(details))}"
