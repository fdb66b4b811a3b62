"""What the bot can and cannot do in a channel."""

import discord
from discord import app_commands

from bot.backgammon.engine import why_unavailable
from bot.backgammon.rules import BACKGAMMON
from bot.chat.framework.access import require_moderator
from bot.chat.framework.audience import readers_also_see
from bot.chat.framework.context import Context
from bot.chat.framework.markup import small
from bot.chat.framework.post import NO_UPLOADS, Button, Post
from bot.chat.framework.routes import command
from bot.chat.permissions import NAMES
from bot.runtime.i18n import _


@command("status", private=True)
@app_commands.default_permissions(manage_guild=True)
async def status(ctx: Context) -> None:
    """See what I can and cannot do in this channel"""
    require_moderator(ctx)
    in_thread = ctx.place.parent_id is not None
    posting = "send_messages_in_threads" if in_thread else "send_messages"
    no_uploads = None if ctx.app.channels.takes_uploads(ctx.place.server_id) else NO_UPLOADS
    lines = [
        _("**What I can do in {channel}**", channel=f"<#{ctx.place.channel_id}>"),
        _line(
            _("Start matches"), await _why_no_start(ctx) or _lacking(ctx, "view_channel", posting)
        ),
        _line(_("Show boards as pictures"), _lacking(ctx, "attach_files") or no_uploads),
        _line(
            _("Post boards, reminders and results by myself"),
            _why_refused(ctx) or _lacking(ctx, "view_channel", posting),
        ),
        _line(_("Quote the message that I answer"), _lacking(ctx, "read_message_history")),
    ]
    if isinstance(ctx.channel, discord.TextChannel):
        lacking = _lacking(ctx, "create_public_threads", "send_messages_in_threads")
        lines.append(_line(_("Open a thread when the channel has a match already"), lacking))
    if results := (await ctx.core.settings.config(ctx.place.server_id)).results_channel:
        ability = _("Announce this channel's results in {channel}", channel=f"<#{results}>")
        lines.append(_line(ability, _why_no_results(ctx, results)))
    intent = None if ctx.app.client.intents.message_content else _("My host has switched this off.")
    lines += [
        _line(_("Read moves typed with no command"), intent or _lacking(ctx, "view_channel")),
        _line(_("Play and coach Backgammon, Nackgammon and Tavla"), why_unavailable(BACKGAMMON)),
    ]
    # Translators: a button. The bot posts, edits and deletes a board, and opens a thread.
    test = Button.of(_("Test this channel"), "selftest", None)
    await ctx.reply(Post("\n".join(lines), rows=[[test]]))


def _line(ability: str, why_not: object) -> str:
    return f"❌ {ability}\n{small(str(why_not))}" if why_not else f"✅ {ability}"


def _lacking(ctx: Context, *flags: str) -> str | None:
    names = [f"**{NAMES[flag]}**" for flag in flags if not getattr(ctx.bot_permissions, flag)]
    return (
        _("I need these permissions: {permissions}", permissions=", ".join(names))
        if names
        else None
    )


def _why_refused(ctx: Context) -> str | None:
    if (reason := ctx.app.poster.refusal_in(ctx.place.channel_id)) is None:
        return None
    return _("Discord refused my last try: {reason}", reason=f"`{reason}`")


def _why_no_results(ctx: Context, results_id: int) -> str | None:
    server = ctx.member.guild
    results = server.get_channel(results_id)
    here = server.get_channel(ctx.place.parent_id or ctx.place.channel_id)
    if results is None:
        return _("That channel is gone. Choose another with `/config`.")
    if ctx.place.private:
        return _("I do not announce results from a private thread.")
    allowed = results.permissions_for(server.me)
    if not (allowed.view_channel and allowed.send_messages):
        return _("I need the View Channel and Send Messages permissions there.")
    if not (here and readers_also_see(results, here)):
        return _(
            "Someone who can see that channel may be unable to see this one, so I keep its "
            "results here. Give both channels the same View Channel permissions."
        )
    return None


async def _why_no_start(ctx: Context) -> str | None:
    allowed = (await ctx.core.settings.config(ctx.place.server_id)).channels
    if allowed and not allowed & {ctx.place.channel_id, ctx.place.parent_id}:
        return _("`/config` allows matches only in other channels.")
    if ctx.place.private and ctx.member.guild.get_thread(ctx.place.channel_id) is None:
        return _("Mention me in this private thread first, so that I can post in it.")
    return None
