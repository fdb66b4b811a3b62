"""`/import`: bringing a club's ratings and results from a spreadsheet, and exporting results."""

from functools import partial
from typing import Literal

import discord
from discord import ButtonStyle, app_commands

from bot.backgammon.rules import VARIANTS, Refusal
from bot.chat.commands.options import VariantKey
from bot.chat.framework.access import actor_of, keep_private, require_moderator
from bot.chat.framework.context import Context, player_of
from bot.chat.framework.markup import relative, small
from bot.chat.framework.pager import pager
from bot.chat.framework.post import NO_FILES, UNDELIVERED, Button, Post, Upload
from bot.chat.framework.routes import Cost, button, command, suggests
from bot.features.club.chat import import_preview
from bot.features.club.chat.guests import ask_about_guest
from bot.features.club.model.sheet import LARGEST_FILE, TOO_LARGE, BadRows
from bot.features.club.service.guests import Guests
from bot.features.club.service.imports import Imports
from bot.features.tournaments.chat.options import GuestName, guests_like
from bot.matches.model.seats import Player
from bot.runtime.i18n import Message, _
from bot.runtime.values.names import fold

_MOST_FOUND = 100
"""Discord's limit for a search of members."""


@command("import", private=True)
@app_commands.default_permissions(manage_guild=True)
@suggests(guest=guests_like)
async def import_(
    imports: Imports,
    guests: Guests,
    ctx: Context,
    file: discord.Attachment | None = None,
    variant: VariantKey = "backgammon",
    dates: Literal["day first", "month first"] | None = None,
    guest: GuestName | None = None,
    member: discord.User | None = None,
) -> None:
    """Import your club's ratings or results, undo an import, or export the results

    Args:
        file: A CSV file: a ranking list, or past results. You see a preview first
        variant: The file's variant, if it has no column for that
        dates: How to read a date like 01/02/2024
        guest: Link this guest to a member, or erase them
        member: The member to link that guest to
    """
    require_moderator(ctx)
    if (member and not guest) or (file and guest):
        raise Refusal(
            Message(
                "To import, give only a `file`. "
                "To link a guest to a member, give `guest` and `member`."
            )
        )
    if guest:
        await ask_about_guest(guests, ctx, guest, member)
    elif file:
        await _preview(imports, ctx, file, variant, None if dates is None else dates != "day first")
    else:
        await imports_page(imports, ctx, 0)


async def _preview(
    imports: Imports, ctx: Context, file: discord.Attachment, variant: str, month_first: bool | None
) -> None:
    if file.size > LARGEST_FILE:
        raise Refusal(TOO_LARGE)
    await ctx.defer()
    try:
        data = await file.read()
    except UNDELIVERED as error:
        raise Refusal(Message("I could not download that file. Please try again.")) from error
    find = partial(_members_called, ctx.member.guild)
    try:
        draft = await imports.preview(
            actor_of(ctx), ctx.event_id, data, VARIANTS[variant], month_first, find
        )
    except BadRows as refusal:
        await ctx.reply(import_preview.bad_rows(refusal))
    else:
        await ctx.reply(import_preview.preview(draft))


async def _members_called(server: discord.Guild, name: str) -> set[Player]:
    """Search Discord, since the bot may not list a server's members. A username decides a tie."""
    try:
        found = await server.query_members(
            name.removeprefix("@") or name, limit=_MOST_FOUND, cache=False
        )
    except UNDELIVERED as error:
        raise Refusal(
            Message("Discord did not answer my search for members. Try again.")
        ) from error
    wanted, people = fold(name).removeprefix("@"), [one for one in found if not one.bot]
    return {player_of(one) for one in people if wanted == fold(one.name)} or {
        player_of(one)
        for one in people
        if wanted in map(fold, (one.nick or "", one.global_name or ""))
    }


@button("confirm import", private=True)
async def confirm(imports: Imports, ctx: Context, draft_id: int) -> None:
    ctx.answer_privately(ctx.clicked_in_private)
    draft = await imports.confirm(actor_of(ctx), draft_id)
    text = _(
        "Imported {contents}. `/leaderboard` shows the ratings, and `/import` can undo this.",
        contents=import_preview.contents(len(draft.sheet.ratings), len(draft.results)),
    )
    await ctx.update(Post(text))


@button("cancel import", Cost.PAGE, private=True)
async def cancel(imports: Imports, ctx: Context, draft_id: int) -> None:
    imports.cancel(actor_of(ctx), draft_id)
    ctx.answer_privately(ctx.clicked_in_private)
    await ctx.update(Post(_("Nothing was imported.")))


@button("imports", Cost.PAGE, private=True)
async def imports_page(imports: Imports, ctx: Context, page: int) -> None:
    found = await imports.latest(actor_of(ctx), page)
    lines = [
        _("**Import your club's ratings or results**"),
        _("Save your spreadsheet as CSV. Then use `/import` again, and attach it as `file`."),
        _("A ranking list needs the columns `name` and `rating`."),
        _("Past results need `date`, `player`, `opponent` and `score`."),
        small(
            _(
                "Anyone who is not on this server becomes a guest. "
                "To link a guest to a member, or to erase one, use `/import guest`."
            )
        ),
    ]
    undo = []
    for number, each in enumerate(found.items, 1):
        brought = import_preview.contents(each.ratings, each.results)
        lines.append(f"`{number}.` {brought} · {relative(each.created_at)}")
        undo.append(Button.of(_("Undo {number}", number=number), "undo import", None, each.id))
    export = Button.of(_("Export results"), "export results", None, 0)
    post = Post("\n".join(lines), rows=[undo, *pager(found, "imports", None), [export]])
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)


@button("undo import", Cost.PAGE, private=True)
async def ask_to_undo(ctx: Context, import_id: int) -> None:
    require_moderator(ctx)
    question = _(
        "Undo this import? I will remove its ratings or results, and the guests "
        "who are only in this file. All other matches stay, and I will rate them again."
    )
    style = ButtonStyle.danger
    undo = Button.of(_("Undo the import"), "import undone", None, import_id, style=style)
    await ctx.reply(Post(question, rows=[[undo]]))


@button("import undone", private=True)
async def undo(imports: Imports, ctx: Context, import_id: int) -> None:
    ctx.answer_privately(ctx.clicked_in_private)
    await imports.undo(actor_of(ctx), import_id)
    await ctx.update(Post(_("The import is undone.")))


@button("export results", private=True)
async def export(imports: Imports, ctx: Context, part: int) -> None:
    require_moderator(ctx)
    keep_private(ctx, "export results", None, part)
    if not ctx.can_attach:
        raise Refusal(NO_FILES)
    await ctx.defer()
    data, has_more = await imports.export(actor_of(ctx), part)
    file = Upload(f"results-{part + 1}.csv" if part or has_more else "results.csv", data)
    more = [Button.of(_("Next file"), "export results", None, part + 1)] * has_more
    await ctx.reply(
        Post(_("Here are this server's rated matches. `/import` can read this file."), file, [more])
    )
