"""Ending or holding a match other than by playing it out."""

from typing import Literal

from discord import ButtonStyle, app_commands

from bot.backgammon.rules import Color, Format, Phase, Win
from bot.chat.commands.carry_on import offer_to_carry_on
from bot.chat.commands.options import moment_ahead
from bot.chat.delivery.boards import played, show
from bot.chat.delivery.requests import close_request, show_request
from bot.chat.framework.access import request_at, request_here, table_here
from bot.chat.framework.context import Context
from bot.chat.framework.post import Button, Post, in_rows
from bot.chat.framework.routes import Cost, button, command, typed
from bot.matches.model.proposals import Proposal
from bot.matches.model.resigning import resigning_team
from bot.matches.model.table import Table
from bot.matches.service.chouette import NotInAChouette
from bot.matches.service.requests import seat_of
from bot.runtime.i18n import _, ngettext

Resignation = Literal["single", "gammon", "backgammon", "match"]
# Their own names, since "backgammon" and "single" mean other things in /challenge.
_WHAT = {
    "single": "a single game",
    "gammon": "a gammon",
    "backgammon": "a backgammon",
    "match": "the whole match",
}


@button("resign", Cost.PLAY, secret=False)
@command("resign", Cost.PLAY)
@app_commands.choices(what=[app_commands.Choice(name=_WHAT[key], value=key) for key in _WHAT])
async def resign(ctx: Context, what: Resignation | None = None) -> None:
    """Offer to resign this game, or resign the whole match

    Args:
        what: Leave it out to see what each would cost
    """
    table = await table_here(ctx)
    request = request_at(ctx, table)
    if table.chouette:
        raise NotInAChouette
    if what is None:
        ctx.answer_privately()
        await ctx.reply(_resign_menu(ctx, table))
    elif what == "match":
        await show_request(ctx, await ctx.core.turns.forfeit(request))
    elif ctx.match_id is None and _loses_match(table, seat_of(table, request), Win[what.upper()]):
        ctx.answer_privately()
        text = _("At this score, that would lose you the whole match. You have not resigned yet.")
        await ctx.reply(Post(text, rows=[[_whole_match(table, what)]]))
    else:
        await show_request(ctx, await ctx.core.turns.resign(request, Win[what.upper()]))


@button("resign too", Cost.PLAY)
async def resign_too(ctx: Context) -> None:
    """Join a teammate in resigning. The other side sees the button, and must not lose by it."""
    table = await table_here(ctx)
    request = request_at(ctx, table)
    resigning_team(table, seat_of(table, request))
    await close_request(ctx, await ctx.core.turns.forfeit(request))


@button("play on", Cost.TABLE)
async def play_on(ctx: Context) -> None:
    await played(ctx, await ctx.core.turns.play_on(await request_here(ctx)))


def _resign_menu(ctx: Context, table: Table) -> Post:
    match = table.match
    color = seat_of(table, request_at(ctx, table))
    most = match.most_to_lose(color)
    in_log = [offer.win for offer in match.game.refused if offer.color is color]
    refused = max([table.proposals.most_offered(color), *in_log])
    buttons = []
    is_decisive = _loses_match(table, color, most)
    if match.game.phase is Phase.DOUBLED:
        text = _("The double must be answered before you can resign this game.")
    else:
        text = _("**Resign** counts at once.")
        is_last = match.stopping or match.terms.format is Format.SINGLE
        style = ButtonStyle.danger if is_last else ButtonStyle.secondary
        for win in Win:
            if (win is most and not is_decisive) or refused < win < most:
                label = _label(win, win * match.game.cube.value, offer=win is not most)
                buttons.append(Button.of(label, "resign", table, win.name.lower(), style=style))
                if win is not most:
                    text = _(
                        "**Give up** is an offer, which your opponent can refuse. "
                        "**Resign** counts at once."
                    )
        if is_decisive and not buttons:
            text = _("At this score, giving up this game loses you the whole match.")
    if match.terms.is_match:
        buttons.append(_whole_match(table, most.name.lower() if is_decisive else "match"))
    if match.terms.format is Format.SESSION and not (match.stopping and match.game.moves):
        buttons.append(Button.of(_("Stop the session"), "stop", table))
    return Post(text, rows=in_rows(buttons, 1))


def _loses_match(table: Table, color: Color, win: Win) -> bool:
    match = table.match
    points = min(win, match.most_to_lose(color)) * match.game.cube.value
    can_resign = match.game.phase is not Phase.DOUBLED
    return match.terms.is_match and can_resign and points >= match.away(color.opponent)


def _whole_match(table: Table, what: str) -> Button:
    return Button.of(_("Resign the whole match"), "resign", table, what, style=ButtonStyle.danger)


def _label(win: Win, points: int, *, offer: bool) -> str:
    if offer and win is Win.SINGLE:
        return ngettext("Give up this game ({n} point)", "Give up this game ({n} points)", points)
    if offer:
        return ngettext(
            "Give up as a gammon ({n} point)", "Give up as a gammon ({n} points)", points
        )
    if win is Win.SINGLE:
        return ngettext("Resign this game ({n} point)", "Resign this game ({n} points)", points)
    if win is Win.GAMMON:
        return ngettext("Resign a gammon ({n} point)", "Resign a gammon ({n} points)", points)
    return ngettext("Resign a backgammon ({n} point)", "Resign a backgammon ({n} points)", points)


@button("stop", Cost.PLAY)
@command("stop", Cost.PLAY)
async def stop(ctx: Context) -> None:
    """End a session after this game, or before its first move if you both say so"""
    await show_request(ctx, await ctx.core.turns.stop(await request_here(ctx)))


@button("claim", Cost.PLAY)
@command("claim", Cost.PLAY)
async def claim(ctx: Context) -> None:
    """Claim the win once your opponent has run out of time"""
    await played(ctx, await ctx.core.turns.claim(await request_here(ctx)))


@typed("pause", Cost.TABLE)
@command("pause", Cost.TABLE)
async def pause(ctx: Context, until: app_commands.Range[str, 1, 60] | None = None) -> None:
    """Ask your opponent to pause the clock

    Args:
        until: When the pause ends, like Friday or 2 hours. Leave it out for 30 days
    """
    request, end = await request_here(ctx), await moment_ahead(ctx, until) if until else None
    await show_request(ctx, await ctx.core.agreements.propose(request, Proposal.PAUSE, end))


@button("resume", Cost.PLAY)
@command("resume", Cost.PLAY)
async def resume(ctx: Context) -> None:
    """Say that you are back from a pause, or continue a match that lost its channel"""
    if await offer_to_carry_on(ctx):
        return
    await show(ctx, await ctx.core.agreements.resume(await request_here(ctx)))


@button("agree", Cost.PLAY)
async def agree(ctx: Context, proposal: Proposal) -> None:
    request = await request_here(ctx)
    await close_request(ctx, await ctx.core.agreements.answer(request, proposal, agree=True))


@button("disagree", Cost.PLAY)
async def disagree(ctx: Context, proposal: Proposal) -> None:
    request = await request_here(ctx)
    await close_request(ctx, await ctx.core.agreements.answer(request, proposal, agree=False))
