"""A server's settings."""

from collections.abc import Sequence
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.backgammon.rules import Refusal
from bot.chat.commands.options import LANGUAGE_NAMES, language_choices, switch
from bot.chat.commands.suggestions import suggest_zones
from bot.chat.framework.access import require_moderator
from bot.chat.framework.context import Context
from bot.chat.framework.feature import AfterConfig
from bot.chat.framework.post import Post
from bot.chat.framework.routes import command, durations, suggests
from bot.matches.model.preferences import Config
from bot.matches.service.challenge_options import check_length, read_time_limit
from bot.narration.words import duration
from bot.runtime.i18n import Message, _, ngettext
from bot.runtime.values.zones import read_zone, zone_name

_MOST_CHANNELS = 50


@command("config", private=True)
@durations("time_limit")
@app_commands.default_permissions(manage_guild=True)
@app_commands.choices(language=language_choices())
@suggests(time_zone=suggest_zones)
async def config(
    after_config: Sequence[AfterConfig],
    ctx: Context,
    length: Range[int, 1, 25] | None = None,
    time_limit: Range[str, 1, 20] | None = None,
    allow: discord.TextChannel | discord.ForumChannel | None = None,
    disallow: discord.TextChannel | discord.ForumChannel | None = None,
    everywhere: bool = False,
    language: str | None = None,
    time_zone: Range[str, 1, 40] | None = None,
    keep_boards: bool | None = None,
    reviews: bool | None = None,
    results: discord.TextChannel | None = None,
    puzzle: discord.TextChannel | None = None,
    seek_role: discord.Role | None = None,
    clear: Literal["results", "puzzle", "seek_role"] | None = None,
) -> None:
    """Show or change this server's settings

    Args:
        length: Points to win a match, when the challenge does not say
        time_limit: Time for each turn, like 10m, 12h or 3d
        allow: Add a channel to the list where matches may start, with its threads
        disallow: Take a channel off that list
        everywhere: Clear the list, so that matches may start anywhere
        language: The language of the messages that everyone sees
        time_zone: For tournaments and the daily puzzle, like Europe/Berlin
        keep_boards: Keep a board for every turn, instead of one board that changes
        reviews: Review every finished match automatically
        results: A channel in which to announce results
        puzzle: A channel in which to post the daily puzzle
        seek_role: The role that /seek pings. Choose one that members can join if they want
        clear: Remove the results channel, the puzzle channel or the seek role
    """
    require_moderator(ctx)
    settings, server = ctx.core.settings, ctx.member.guild
    for channel in filter(None, (results, puzzle)):
        _check_postable(ctx, channel)
    if seek_role and seek_role.is_default():
        raise Refusal(
            Message(
                "Choose a role that members can join if they want. "
                "It cannot be the `@everyone` role."
            )
        )

    def chosen(name: str, given: discord.abc.Snowflake | None, was: int | None) -> int | None:
        return given.id if given else None if clear == name else was

    def changed(old: Config) -> Config:
        channels = _channels(server, frozenset() if everywhere else old.channels, allow, disallow)
        return old._replace(
            length=old.length if length is None else check_length(length),
            time_limit=read_time_limit(time_limit) if time_limit else old.time_limit,
            channels=channels,
            language=language or old.language,
            time_zone=read_zone(time_zone) if time_zone else old.time_zone,
            keep_boards=old.keep_boards if keep_boards is None else keep_boards,
            auto_review=old.auto_review if reviews is None else reviews,
            results_channel=chosen("results", results, old.results_channel),
            puzzle_channel=chosen("puzzle", puzzle, old.puzzle_channel),
            seek_role=chosen("seek_role", seek_role, old.seek_role),
        )

    if await settings.change_config(server.id, changed):
        for tell in after_config:
            await tell(server.id, await settings.config(server.id))
        await ctx.choose_languages()
        ctx.answer_privately()
    await ctx.reply(Post("\n".join(_lines(await settings.config(server.id)))))


def _channels(
    server: discord.Guild,
    old: frozenset[int],
    allow: discord.abc.Snowflake | None,
    disallow: discord.abc.Snowflake | None,
) -> frozenset[int]:
    """Return the new list of allowed channels. It is never emptied, as that would allow all."""
    channels = {each for each in old if server.get_channel(each)}
    if allow:
        channels.add(allow.id)
    if disallow:
        if disallow.id not in channels:
            raise Refusal(
                Message(
                    "That channel is not on the list. Use `allow` to add the channels where you "
                    "want matches."
                )
            )
        channels.remove(disallow.id)
        if not channels:
            raise Refusal(
                Message(
                    "That is the only channel where matches may start. "
                    "`allow` another first, or use `everywhere` to allow them all."
                )
            )
    if len(channels) > _MOST_CHANNELS:
        raise Refusal(Message("The list holds {most} channels at most.", most=_MOST_CHANNELS))
    return frozenset(channels) or old


def _check_postable(ctx: Context, channel: discord.TextChannel) -> None:
    bots, own = channel.permissions_for(channel.guild.me), channel.permissions_for(ctx.member)
    if not (bots.send_messages and own.view_channel):
        raise Refusal(Message("I cannot post in {channel}.", channel=channel.mention))


def _lines(config: Config) -> list[str]:
    def channel(channel_id: int | None) -> str:
        return f"<#{channel_id}>" if channel_id else "—"

    where = " ".join(map(channel, sorted(config.channels)))
    settings = [
        ngettext("Default length: {n} point", "Default length: {n} points", config.length),
        _("Default time limit: {time} a turn", time=duration(config.time_limit)),
        _("Matches may start in {channels}", channels=where)
        if where
        else _("Matches may start in any channel"),
        _("Language (`language`): {value}", value=LANGUAGE_NAMES.get(config.language)),
        _("Time zone (`time_zone`): `{value}`", value=zone_name(config.time_zone)),
        _("A board for every turn (`keep_boards`): {value}", value=switch(config.keep_boards)),
        _("Review every match (`reviews`): {value}", value=switch(config.auto_review)),
        _("Results channel (`results`): {value}", value=channel(config.results_channel)),
        _("Daily puzzle channel (`puzzle`): {value}", value=channel(config.puzzle_channel)),
        _(
            "Role that `/seek` pings (`seek_role`): {value}",
            value=f"<@&{config.seek_role}>" if config.seek_role else "—",
        ),
    ]
    return [_("**This server's settings**"), *(f"- {line}" for line in settings)]
