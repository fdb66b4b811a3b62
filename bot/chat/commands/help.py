"""Help, a page for each thing that people come to do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discord import app_commands

from bot.chat.framework.context import Context
from bot.chat.framework.markup import small
from bot.chat.framework.post import Button, Post, in_rows
from bot.chat.framework.routes import Cost, button, command, typed
from bot.chat.views.newcomers import course_button
from bot.runtime import i18n
from bot.runtime.i18n import Message, _


class Page(NamedTuple):
    title: Message
    commands: str
    """Their names. What each does is its description in Discord's own list."""


_START = "start"
PAGES = {
    _START: Page(Message("Start a match"), ""),
    "turn": Page(
        Message("Take a turn"), "move roll double take drop beaver resign accept decline board"
    ),
    "match": Page(
        Message("Manage a match"),
        "challenge teams chouette seek withdraw matches away pause resume claim stop abort result",
    ),
    "improve": Page(Message("Get better"), "learn rules hint lookup analyze drill puzzle"),
    "records": Page(
        Message("See results"), "live leaderboard stats history replay export position verify dice"
    ),
    "club": Page(Message("Run a club"), "tournament config import void status"),
    "me": Page(Message("My settings"), "preferences privacy"),
}


@command("help", private=True)
async def help_(ctx: Context) -> None:
    """Learn how to start a match and make your first move"""
    await ctx.reply(_page(ctx, _START))


@typed("help", private=True)
async def typed_help(ctx: Context, text: str) -> None:
    """Show the help, at the page of the command that `text` names, if it names one."""
    name = text.strip(" /!`").lower().partition(" ")[0]
    found = (key for key, page in PAGES.items() if name in page.commands.split())
    await ctx.reply(_page(ctx, next(found, _START)))


@button("help", Cost.PAGE, private=True, secret=False)
async def turn_page(ctx: Context, key: str) -> None:
    post = _page(ctx, key if key in PAGES else _START)
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)


def _page(ctx: Context, shown: str) -> Post:
    page = PAGES[shown]
    rows: list[Sequence[Button]] = in_rows(
        [
            Button.of(str(each.title), "help", None, key, disabled=key == shown)
            for key, each in PAGES.items()
        ],
        3,
    )
    if shown == _START:
        return Post("\n".join(_first_steps(ctx)), rows=[[course_button()], *rows])
    return Post("\n".join([f"**{page.title}**", *_described(ctx, page)]), rows=rows)


def _first_steps(ctx: Context) -> Iterator[str]:
    yield _(
        "**Backgammon in three steps**\n"
        "1. `/challenge` a friend, or challenge me to play the computer. For a first game, add "
        "`friendly:True`.\n"
        "2. I roll, and show the board to the player whose turn it is. Your checkers run from 24 "
        "down to 1.\n"
        "3. Tap your play under the board, or type it as from/to. With a 3-1, `/move 8/5 6/5` "
        "moves one checker from 8 to 5 and another from 6 to 5."
    )
    yield ""
    client = ctx.app.client
    assert client.user is not None
    if client.intents.message_content:
        yield _("On your turn you can just type `8/5 6/5`. Commands also work after `!`.")
    else:
        yield _("Commands also work after my name: {bot} `move 8/5 6/5`.", bot=client.user.mention)
    if contact := ctx.app.settings.host_contact:
        yield small(_("Something wrong? Tell whoever runs me: {contact}", contact=contact))


def _described(ctx: Context, page: Page) -> Iterator[str]:
    for name in page.commands.split():
        found = ctx.app.client.tree.get_command(name)
        for each in found.commands if isinstance(found, app_commands.Group) else [found]:
            if each:
                # Descriptions reach the catalogue from the command tree, and not from this call.
                yield f"`/{each.qualified_name}` {i18n._(each.description)}"
