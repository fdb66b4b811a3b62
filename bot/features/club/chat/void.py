"""Listing a server's rated matches, and striking one from the record."""

import discord
from discord import ButtonStyle, app_commands

from bot.backgammon.rules import Color
from bot.chat.framework.access import actor_of, audience_of, keep_private, request_at, show_me
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold, relative, small
from bot.chat.framework.pager import pager
from bot.chat.framework.post import Button, Post, in_rows
from bot.chat.framework.routes import Cost, button, command
from bot.features.club.service.rated_matches import RatedMatches
from bot.matches.model.results import Result
from bot.matches.model.seats import name_of
from bot.matches.service.reading import NotForEveryone
from bot.narration.terms import title
from bot.runtime.i18n import _

_ANYONE = 0


@command("void", private=True)
@app_commands.default_permissions(manage_guild=True)
async def void(
    rated_matches: RatedMatches,
    ctx: Context,
    match: int | None = None,
    player: discord.User | None = None,
) -> None:
    """Make a finished match no longer count, and correct the ratings

    Args:
        match: The match's number. Leave it out to list this server's rated matches
        player: List only this player's matches
    """
    await (
        rated_page(rated_matches, ctx, 0, player.id if player else _ANYONE)
        if match is None
        else ask(rated_matches, ctx, match)
    )


@button("rated", Cost.PAGE, private=True)
async def rated_page(rated_matches: RatedMatches, ctx: Context, page: int, player_id: int) -> None:
    found = await rated_matches.latest(actor_of(ctx), player_id or None, page)
    keep_private(ctx, "rated", None, page, player_id)
    listed = found.items
    heading = _("**Rated matches**, the latest first. Press a number to void that match.")
    lines = [heading, *map(_line, listed)] if listed else [_("There are no rated matches to list.")]
    numbers = [
        Button.of(f"#{one.match_id}", "void", None, one.match_id, disabled=one.is_void)
        for one in listed
    ]
    turners = pager(found, "rated", None, player_id)
    post = Post("\n".join(lines), rows=[*in_rows(numbers, 4), *turners])
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)


@button("void", Cost.PAGE, private=True)
async def ask(rated_matches: RatedMatches, ctx: Context, number: int) -> None:
    try:
        result = await rated_matches.to_void(actor_of(ctx), audience_of(ctx), number)
    except NotForEveryone:
        raise show_me("void", None, number) from None
    question = _(
        "Void this match? It will no longer count for ratings or leaderboards. "
        "This cannot be undone."
    )
    confirm = Button.of(_("Void it"), "voided", None, number, style=ButtonStyle.danger)
    await ctx.reply(Post(f"{_line(result)}\n{question}", rows=[[confirm]]))


@button("voided", private=True)
async def confirm(ctx: Context, number: int) -> None:
    request = request_at(ctx, await ctx.core.matches.header(number))
    await ctx.core.moderation.void(request, actor_of(ctx))
    ctx.answer_privately(ctx.clicked_in_private)
    await ctx.update(Post(_("Match #{number} is voided.", number=number)))


def _line(result: Result) -> str:
    first = Color.BLACK if result.winner is None else result.winner
    score = result.conditions.terms.as_shown(result.score)
    fields = {
        "name": bold(name_of(result.sides[first])),
        "opponent": bold(name_of(result.sides[first.opponent])),
        "score": f"{score[first]}–{score[first.opponent]}",
    }
    if result.conditions.terms.chouette:
        outcome = (
            ", ".join(bold(name_of(each)) for each in result.sides[Color.BLACK].members[:3]) + " …"
        )
    elif result.winner is None:
        outcome = _("{name} and {opponent} drew {score}", **fields)
    else:
        outcome = _("{name} beat {opponent} {score}", **fields)
    details = [title(result.conditions.terms), relative(result.closed_at)]
    if result.is_void:
        # Translators: said of a match that a moderator has struck from the record.
        outcome, details = f"~~{outcome}~~", [_("Voided"), *details]
    return f"`#{result.match_id}` {outcome}\n{small(' · '.join(details))}"
