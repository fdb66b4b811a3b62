"""Lists of matches, open and finished. They are private, as some channels are."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import discord

from bot.chat.framework.access import actor_of, audience_of, show_me_button, table_to_show
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold, bold_members, bold_names, link, relative, small
from bot.chat.framework.pager import paged, pager
from bot.chat.framework.post import Button, Post
from bot.chat.framework.routes import Cost, button, command
from bot.chat.views.records import match_heading, voided
from bot.features.records.chat.stats import player_named
from bot.features.records.service.records import MATCHES_A_PAGE, Records
from bot.matches.model.access import Actor, Audience
from bot.matches.model.challenge import FROM_POSITION
from bot.matches.model.conditions import REAL_BOARD
from bot.matches.model.records import ListedMatch
from bot.matches.model.seats import COMPUTER, Team, is_voting, name_of
from bot.matches.model.status import Status
from bot.narration.chouette import score_sheet
from bot.narration.story import score
from bot.narration.terms import title
from bot.narration.words import signed
from bot.render.text.captions import running_score
from bot.runtime.i18n import Message, _
from bot.runtime.paging import Page, page_of

_GAMES_LISTED = 25
_ANYONE = 0
"""Owns the list that a typed request posts, so that whoever turns its page gets a private copy."""

_Read = Callable[[Actor, Audience, int], Awaitable[Page[ListedMatch]]]


async def _read(
    ctx: Context, read: _Read, number: int, verb: str, *details: object
) -> tuple[Page[ListedMatch], list[Sequence[Button]]]:
    """Return a page and its buttons. For a typed request it lists only what all here may see."""
    actor, audience = actor_of(ctx), audience_of(ctx)
    page = await read(actor, audience, number)
    if audience is Audience.ACTOR:
        return page, pager(page, verb, None, *details, ctx.player.id)
    if page == await read(actor, Audience.ACTOR, number):
        return page, pager(page, verb, None, *details, _ANYONE)
    ctx.note = Message("Some matches are left out, because not everyone here may see them.")
    return page, [[show_me_button(verb, None, number, *details, _ANYONE)]]


@command("live", private=True)
async def live(records: Records, ctx: Context) -> None:
    """List the matches being played on this server"""
    await live_page(records, ctx, 0, ctx.player.id)


@button("live", Cost.PAGE, private=True)
async def live_page(records: Records, ctx: Context, number: int, owner: int) -> None:
    ctx.page_for(owner)
    page, rows = await _read(ctx, records.in_play, number, "live")
    lines = [paged(_("**Matches in play**"), page)]
    lines += map(_live_line, page.items) if page.items else [_none_open()]
    await ctx.update(Post("\n".join(lines), rows=rows))


def _none_open() -> str:
    return _("None. Start one with `/challenge`.")


def _live_line(match: ListedMatch) -> str:
    black, white = (bold(name_of(player or COMPUTER)) for player in (match.player, match.opponent))
    where = link(match.place, match.message_id)
    state = f"{black} {_score(match)} {white}"
    if match.conditions.terms.chouette:
        state = black
    elif match.status is Status.OFFERED:
        state = "🟢 " + _("{name} is looking for an opponent.", name=black)
    return f"{state} {where}\n{small(title(match.conditions.terms))}"


def _score(match: ListedMatch) -> str:
    own, theirs = match.conditions.terms.as_shown(match.score)
    return running_score(own) if match.conditions.terms.chouette else f"{own}–{theirs}"


@command("matches", private=True)
async def matches(ctx: Context) -> None:
    """List your open matches on every server, with those that wait for you first"""
    await open_page(ctx, 0, ctx.player.id)


@button("matches", Cost.PAGE, private=True)
async def open_page(ctx: Context, number: int, owner: int) -> None:
    async def read(actor: Actor, audience: Audience, number: int) -> Page[ListedMatch]:
        return page_of(await ctx.core.own_matches.listed(actor, audience), number, MATCHES_A_PAGE)

    ctx.page_for(owner)
    page, rows = await _read(ctx, read, number, "matches")
    lines = [paged(_("**Your open matches**"), page)]
    lines += [await _open_line(ctx, match) for match in page.items] or [_none_open()]
    await ctx.update(Post("\n".join(lines), rows=rows))


async def _open_line(ctx: Context, match: ListedMatch) -> str:
    name = bold(name_of(match.opponent)) if match.opponent else None
    details = [title(match.conditions.terms)]
    if is_voting(match.player):
        details.append(_score(match))
        mine = theirs = _("Vote game against {name}", name=name)
    elif match.conditions.terms.chouette and match.status is not Status.OFFERED:
        details.append(_score(match))
        mine, theirs = _("**Your turn** in a chouette"), _("Chouette")
    elif match.status is not Status.OFFERED:
        details.append(_score(match))
        mine = _("**Your turn** against {name}", name=name)
        theirs = _("Waiting for {name}", name=name)
    elif isinstance(match.player, Team):
        mine = theirs = _("Waiting for players to join")
    elif name:
        mine = _("**Challenged by** {name}", name=name)
        theirs = _("Your challenge to {name}", name=name)
    else:
        mine = theirs = _("Your challenge to anyone")

    def when(moment: float) -> str:
        return relative(ctx.core.uptime.unix(match.place.server_id, moment))

    if match.deadline is not None:
        # Translators: {when} reads like "in 2 hours" or "5 minutes ago".
        details.append(_("due {when}", when=when(match.deadline)))
    elif match.away_until is not None:
        # Translators: of a player on holiday. {when} reads like "in 5 days".
        details.append(_("away, back {when}", when=when(match.away_until)))
    elif match.paused_until is not None:
        details.append(_("the pause ends {when}", when=when(match.paused_until)))
    state = f"🟢 {mine}" if match.awaited else theirs
    where = link(match.place, match.message_id)
    if await ctx.core.stranded.of(match.match_id):
        where = "· " + _("Its channel is gone. Use `/resume` to continue it here.")
        if match.place.server_id != ctx.place.server_id:
            where = "· " + _("Its channel is gone. Use `/resume` on its server.")
    return f"{state} {where}\n{small(' · '.join(details))}"


@command("history", private=True)
async def history(records: Records, ctx: Context, player: discord.User | None = None) -> None:
    """List finished matches and their game scores

    Args:
        player: Which player. Leave it out for yourself
    """
    await finished_page(records, ctx, 0, player_named(ctx, player).id, ctx.player.id)


@button("history", Cost.PAGE, private=True)
async def finished_page(
    records: Records, ctx: Context, number: int, player_id: int, owner: int
) -> None:
    ctx.page_for(owner)
    page, rows = await _read(
        ctx, partial(records.finished, player_id=player_id), number, "history", player_id
    )
    played_here = [match.match_id for match in page.items if match.origin != REAL_BOARD]
    games = await records.game_scores(player_id, played_here)
    whose = f"<@{player_id}>" if player_id > 0 else bold(name_of(COMPUTER))
    lines = [paged(_("**Finished matches** of {name}", name=whose), page)]
    lines += [_finished_line(m, games.get(m.match_id)) for m in page.items] or [_("None yet.")]
    if played_here:
        rows.insert(0, [Button.of(f"#{each}", "past match", None, each) for each in played_here])
    await ctx.update(Post("\n".join(lines), rows=rows))


def _finished_line(match: ListedMatch, games: list[int] | None) -> str:
    own, theirs = match.score
    fields = {
        "score": _score(match),
        "name": bold(name_of(match.opponent or COMPUTER)),
        "when": relative(match.closed_at or 0),
    }
    if match.conditions.terms.chouette:
        outcome = _("Scored {score} in a chouette {when}", **fields)
    elif match.status is Status.EXPIRED:
        outcome = _("Expired at {score} against {name} {when}", **fields)
    elif own > theirs:
        outcome = _("Won {score} against {name} {when}", **fields)
    elif own < theirs:
        outcome = _("Lost {score} against {name} {when}", **fields)
    else:
        outcome = _("Drew {score} against {name} {when}", **fields)
    if match.status is Status.VOID:
        outcome = f"~~{outcome}~~ · {voided()}"
    details = [title(match.conditions.terms)]
    if isinstance(match.player, Team) and not match.conditions.terms.chouette:
        details.append(_("vote game") if is_voting(match.player) else _("in a team"))
    if match.origin == REAL_BOARD:
        details.append(_("on a real board"))
    if match.origin == FROM_POSITION:
        details.append(_("from a pasted position"))
    if match.status is Status.EXPIRED or not match.conditions.rated:
        details.append(_("unrated"))
    if games and match.conditions.terms.length != 1:
        scores = " ".join(map(signed, games[:_GAMES_LISTED])) + " …" * (len(games) > _GAMES_LISTED)
        details.append(_("games: {scores}", scores=scores))
    return f"`#{match.match_id}` {outcome}\n{small(' · '.join(details))}"


@button("past match", Cost.PAGE, private=True)
async def past_match(ctx: Context, number: int) -> None:
    table = await table_to_show(ctx, "past match", number)
    lines = [match_heading(table)]
    if table.chouette:
        lines += score_sheet(table, bold_members(table))
    else:
        lines.append(f"{title(table.terms)} · {score(table.match, bold_names(table))}")
    rows = [
        [Button.of(_("Replay"), "replay", table), Button.of(_("Analyze"), "analyze", table)],
        [Button.of(_("Export"), "export", table), Button.of(_("Verify dice"), "verify", table)],
    ]
    await ctx.reply(Post("\n".join(lines), rows=rows))
