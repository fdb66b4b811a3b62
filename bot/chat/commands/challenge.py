"""Starting a match."""

from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple

import discord
from discord.app_commands import Range

from bot.backgammon.rules import Match, Refusal
from bot.chat.commands.options import VariantKey
from bot.chat.delivery.boards import show
from bot.chat.framework.access import (
    request_here,
)
from bot.chat.framework.context import Context, MessageContext, player_of
from bot.chat.framework.language import lone_player
from bot.chat.framework.markup import bold, mentioned, one_line
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.framework.rate_limits import PATIENCE, within
from bot.chat.framework.routes import Cost, button, command, typed
from bot.chat.framework.servers import member_of
from bot.chat.permissions import NAMES
from bot.matches.model.challenge import Challenge
from bot.matches.model.conditions import Conditions
from bot.matches.model.place import Place
from bot.matches.model.seats import Seat, name_of
from bot.matches.model.table import Table
from bot.matches.service.challenge_options import ChallengeOptions
from bot.matches.service.starting import ChannelBusy
from bot.narration.terms import title
from bot.runtime.i18n import Message, _


@command("challenge", Cost.TABLE)
async def challenge(
    ctx: Context,
    opponent: discord.User | None = None,
    length: Range[int, 1, 25] | None = None,
    variant: VariantKey | None = None,
    format: Literal["match", "single", "session"] | None = None,
    level: Literal["beginner", "intermediate", "advanced", "master"] | None = None,
    time_limit: Range[str, 1, 20] | None = None,
    rated: bool | None = None,
    cube: bool | None = None,
    crawford: bool | None = None,
    jacoby: bool | None = None,
    beavers: bool | None = None,
    hints: bool | None = None,
    thread: bool | None = None,
    clock: Range[str, 1, 20] | None = None,
    friendly: bool | None = None,
) -> None:
    """Challenge a friend, the computer, or anyone

    Args:
        opponent: Choose me to play the computer. Leave it out and anyone may accept
        length: Points to win the match
        variant: Backgammon, unless you choose another
        format: A match to a number of points, a single game, or a session that runs until /stop
        level: How well the computer plays
        time_limit: Time for each turn, like 10m, 12h or 3d
        rated: False keeps it off the leaderboards
        cube: False plays without the doubling cube
        crawford: In a match: no doubling for one game at match point. On by default
        jacoby: Outside a match: gammons count only after a double. On by default
        beavers: Outside a match: a doubled player may redouble at once. Off by default
        hints: Allow /hint, which makes the game unrated
        thread: Play in a thread of its own
        clock: A clock for the whole match: fast, normal, slow, or your own, like 14m+12s
        friendly: One unrated game with hints and no cube: good for a first game
    """
    options = ChallengeOptions.from_slash(
        length=length,
        variant=variant,
        format=format,
        crawford=crawford,
        jacoby=jacoby,
        beavers=beavers,
        cube=cube,
        rated=rated,
        hints=hints,
        level=level,
        time_limit=time_limit,
        thread=thread,
        clock=clock,
        friendly=friendly,
    )
    await _challenge(ctx, opponent, options)


@typed("challenge", Cost.TABLE)
async def typed_challenge(ctx: MessageContext, text: str) -> None:
    named, terms = named_opponents(ctx, text)
    if len(named) > 1:
        raise Refusal(
            Message("Name one opponent at a time. For more players, use `/chouette` or `/teams`.")
        )
    await _challenge(ctx, next(iter(named), None), ChallengeOptions.from_words(terms))


def named_opponents(ctx: MessageContext, text: str) -> tuple[list[discord.abc.User], list[str]]:
    """Return the users whom the text names, and its other words. "computer" names the bot."""
    words = text.replace("<@", " <@").replace(">", "> ").split()
    named: list[discord.abc.User] = [u for word in words if (u := mentioned(ctx.message, word))]
    role, bot = ctx.member.guild.self_role, ctx.app.client.user
    me = {"computer", "bot", *([role.mention] if role else [])}
    others = [word for word in words if not mentioned(ctx.message, word)]
    if bot and not named and me & set(others):
        named = [bot]
    return named, [word for word in others if word not in me]


async def _challenge(
    ctx: Context, user: discord.abc.User | None, options: ChallengeOptions
) -> None:
    computer = user == ctx.app.client.user or (user is None and options.level is not None)
    if user and user.bot and not computer:
        raise Refusal(
            Message("Other bots do not play. To play the computer, choose me as your opponent.")
        )
    is_known = computer or user is None or isinstance(user, discord.Member)
    if user and not (is_known or await member_of(ctx.member.guild, user.id)):
        raise Refusal(
            Message(
                "{name} is not on this server. Invite them first.", name=bold(user.display_name)
            )
        )
    config = await ctx.core.settings.config(ctx.place.server_id)
    opponent = options.computer() if computer else player_of(user) if user else None
    await propose(ctx, opponent, options.conditions(config, computer=computer), options.thread)


@button("rematch", Cost.TABLE)
async def rematch(ctx: Context) -> None:
    outcome = await ctx.core.challenges.rematch(await request_here(ctx))
    if isinstance(outcome, Table):
        await show(ctx, await _in_their_language(ctx, outcome))
    else:
        await propose(ctx, outcome.opponent, outcome.conditions, position=outcome.position)


async def _in_their_language(ctx: Context, made: Challenge | Table) -> Challenge | Table:
    """Give a game against the computer its player's language, or that of the game it follows."""
    if lone_player(made):
        before = ctx.match_id and not ctx.locale and await ctx.core.boards.language(ctx.match_id)
        if (language := before or ctx.private_language) != ctx.public_language:
            await ctx.core.boards.set_language(made.id, language)
    return made


@typed("rematch", Cost.TABLE)
async def typed_rematch(ctx: MessageContext, _text: str) -> None:
    """Where no match was ever played, the word is taken to be for another bot."""
    here = await ctx.core.matches.open_in(ctx.place.channel_id)
    if here and here.involves(ctx.player.id):
        raise Refusal(Message("A rematch can start when this match is over."))
    ctx.match_id = await ctx.core.matches.latest_in(ctx.place.channel_id, ended=True)
    if ctx.match_id or here:
        await rematch(ctx)


async def propose(
    ctx: Context,
    opponent: Seat | None,
    conditions: Conditions,
    thread: bool | None = None,
    position: Match | None = None,
) -> None:
    async def make(place: Place) -> Challenge | Table:
        made = await ctx.core.challenges.challenge(
            place, ctx.player, opponent, conditions, ctx.event_id, position
        )
        return await _in_their_language(ctx, made)

    name, rival = ctx.player.name, name_of(opponent) if opponent else None

    def pointer(link: str) -> str:
        fields = {"name": bold(name), "thread": link, "title": title(conditions.terms)}
        if rival is None:
            return _("{name} challenges anyone in {thread}: {title}.", **fields)
        return _(
            "{name} challenges {opponent} in {thread}: {title}.", opponent=bold(rival), **fields
        )

    thread_name = (
        _("{name} vs {opponent}", name=one_line(name)[:40], opponent=one_line(rival)[:40])
        if rival
        else _("{name} vs anyone", name=one_line(name)[:40])
    )
    await open_table(ctx, make, ThreadWords(thread_name, pointer), thread, opponent)


class ThreadWords(NamedTuple):
    """What is said if a match gets a thread of its own."""

    name: str
    pointer: Callable[[str], str]
    """Returns the line for the channel, given the link to the thread."""


async def open_table(
    ctx: Context,
    make: Callable[[Place], Awaitable[Challenge | Table]],
    words: ThreadWords,
    thread: bool | None = None,
    opponent: Seat | None = None,
) -> None:
    """Make a challenge or match here, or in a new thread if asked or if the channel is busy."""
    place = ctx.place
    await check_allowed(ctx)
    await ctx.core.challenges.check(place.server_id, ctx.player, opponent, ctx.event_id)
    busy = await ctx.core.matches.open_id_in(place.channel_id)
    if busy and (thread is False or not isinstance(ctx.channel, discord.TextChannel)):
        raise ChannelBusy
    if not (busy or thread) or not isinstance(ctx.channel, discord.TextChannel):
        check_can_post(ctx, in_thread=place.parent_id is not None)
        await show(ctx, await make(place))
        return

    if not ctx.bot_permissions.create_public_threads:
        if busy:
            raise Refusal(
                Message(
                    "This channel already has an open match or challenge, and I cannot open "
                    "a thread here without the Create Public Threads permission."
                )
            )
        raise Refusal(
            Message("I cannot open a thread here without the Create Public Threads permission.")
        )
    check_can_post(ctx, in_thread=True)
    await ctx.defer()
    try:
        await within(PATIENCE, ctx.app.channels.room_for_a_thread(place.channel_id))
        thread_id = await ctx.app.channels.open_thread(ctx.channel, words.name)
    except UNDELIVERED as error:
        raise Refusal(
            Message("Discord did not let me open a thread. Try again, or try another channel.")
        ) from error
    await make(Place(place.server_id, thread_id, place.channel_id))
    await ctx.reply(Post(f"🎲 {words.pointer(f'<#{thread_id}>')}"))


def check_can_post(ctx: Context, *, in_thread: bool) -> None:
    """Commands work even where the bot cannot post, but reminders would never arrive."""
    needs = ("view_channel", "send_messages_in_threads" if in_thread else "send_messages")
    if missing := [NAMES[flag] for flag in needs if not getattr(ctx.bot_permissions, flag)]:
        raise Refusal(
            Message(
                "To run a match here, I need a moderator to give me {permission}.",
                permission=missing[0],
            )
        )
    if ctx.place.private and ctx.member.guild.get_thread(ctx.place.channel_id) is None:
        raise Refusal(Message("Mention me in this private thread first, so that I can post in it."))


async def check_allowed(ctx: Context) -> None:
    config = await ctx.core.settings.config(ctx.place.server_id)
    if config.channels and not config.channels & {ctx.place.channel_id, ctx.place.parent_id}:
        allowed = " ".join(f"<#{channel}>" for channel in sorted(config.channels))
        raise Refusal(
            Message("On this server, matches are played in {channels}.", channels=allowed)
        )


@button("withdraw", Cost.PLAY)
@command("withdraw", Cost.PLAY)
async def withdraw(ctx: Context) -> None:
    """Take back your challenge"""
    await show(ctx, await ctx.core.challenges.withdraw(await request_here(ctx)))
