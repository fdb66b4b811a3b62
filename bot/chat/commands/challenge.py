"""Starting a match."""

from typing import Literal

import discord
from discord.app_commands import Range

from bot.chat.access import request_at, table_here
from bot.chat.ask import Ask, MessageAsk, player_of
from bot.chat.commands.options import VariantKey
from bot.chat.post import UNDELIVERED, Post
from bot.chat.registry import Cost, button, command, typed
from bot.chat.text import bold, link, mentioned, one_line
from bot.engine import Level
from bot.narration.terms import title
from bot.rules import VARIANTS, Format, Refusal
from bot.service.wishes import Wishes, read_time_limit
from bot.storage.choices import Config
from bot.storage.table import COMPUTER, Offer, Place, Player, Status, Table


@command("challenge", Cost.TABLE)
async def challenge(
    ask: Ask,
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
) -> None:
    """Challenge a friend, the computer, or anyone

    Args:
        opponent: Name me to play the computer. Leave it out and anyone may accept
        length: Points to win the match
        variant: Backgammon, unless you choose another
        format: A match to a length, a single game, or a session that runs until /stop
        level: How well the computer plays
        time_limit: For each turn, like 10m, 12h or 3d
        rated: False keeps it off the leaderboards
        cube: False plays without the doubling cube
        crawford: In a match: no doubling for one game at match point. On by default
        jacoby: Outside a match: gammons count only after a double. On by default
        beavers: Outside a match: a doubled player may redouble at once. Off by default
        hints: Allow /hint, which makes the game unrated
        thread: Play in a thread of its own
    """
    wishes = Wishes(
        length=length,
        variant=VARIANTS[variant] if variant else None,
        format=Format(format) if format else None,
        crawford=crawford,
        jacoby=jacoby,
        beavers=beavers,
        cube=cube,
        rated=rated,
        hints=hints,
        level=Level(level) if level else None,
        time_limit=read_time_limit(time_limit) if time_limit else None,
        thread=thread,
    )
    await _challenge(ask, opponent, wishes)


@typed("challenge", Cost.TABLE)
async def typed_challenge(ask: MessageAsk, text: str) -> None:
    words = text.replace("<@", " <@").replace(">", "> ").split()
    named = [user for word in words if (user := mentioned(ask.message, word))]
    if len(named) > 1:
        raise Refusal("Name one opponent at a time.")
    role = ask.member.guild.self_role
    me = {"computer", "bot", *([role.mention] if role else [])}
    others = [word for word in words if not mentioned(ask.message, word)]
    opponent = named[0] if named else ask.bot.user if me & set(others) else None
    await _challenge(ask, opponent, Wishes.from_words([w for w in others if w not in me]))


async def _challenge(ask: Ask, user: discord.abc.User | None, wishes: Wishes) -> None:
    computer = user == ask.bot.user or (user is None and wishes.level is not None)
    if user and user.bot and not computer:
        raise Refusal("Other bots do not play. Name me if you want a game against the computer.")
    config = await ask.service.choices.config(ask.place.server_id)
    opponent = COMPUTER if computer else player_of(user) if user else None
    await _propose(ask, opponent, wishes.offer(config, computer=computer), config, wishes.thread)


@button("rematch", Cost.TABLE)
async def rematch(ask: Ask) -> None:
    old = await table_here(ask)
    color = old.color_of(ask.player.id)
    if color is None or old.white is None:
        raise Refusal("A rematch is for the two who played. Start your own with `/challenge`.")
    opponent = old.player(color.opponent)
    if opponent.id < 0:
        raise Refusal("Your opponent is no longer here.")
    now = await ask.service.tables.open_in(ask.place.channel_id)
    if now and now.color_of(ask.player.id) is not None and now.color_of(opponent.id) is not None:
        if (
            now.status is not Status.OFFERED
            or now.black.id == ask.player.id
            or now.offer != old.offer
        ):
            raise Refusal(f"Your next match is set up already: {link(now.place, now.message_id)}")
        # Both have asked for the same thing.
        await ask.bot.courier.show(await ask.service.lobby.accept(request_at(ask, now)), ask)
        return
    await _propose(ask, opponent, old.offer, await ask.service.choices.config(ask.place.server_id))


async def _propose(
    ask: Ask, opponent: Player | None, offer: Offer, config: Config, thread: bool | None = None
) -> None:
    lobby, place = ask.service.lobby, ask.place
    _check_allowed(ask, config)
    await lobby.check(place.server_id, ask.player, opponent, ask.event_id)
    busy = await ask.service.tables.open_in(place.channel_id)
    if busy and (thread is False or not isinstance(ask.channel, discord.TextChannel)):
        raise Refusal(_busy(busy))
    if not (busy or thread) or not isinstance(ask.channel, discord.TextChannel):
        _check_can_post(ask, in_thread=place.parent_id is not None)
        table = await lobby.challenge(place, ask.player, opponent, offer, ask.event_id)
        await ask.bot.courier.show(table, ask)
        return

    if not ask.bot_permissions.create_public_threads:
        reason = "I cannot open a thread here without the Create Public Threads permission."
        raise Refusal(f"{_busy(busy)}\n{reason}" if busy else reason)
    _check_can_post(ask, in_thread=True)
    await ask.defer()
    versus = one_line(opponent.name) if opponent else "anyone"
    try:
        opened = await ask.channel.create_thread(
            name=f"{one_line(ask.player.name)[:40]} vs {versus[:40]}",
            type=discord.ChannelType.public_thread,
            auto_archive_duration=10080,
        )
    except UNDELIVERED as error:
        raise Refusal("Discord would not open a thread. Try again, or elsewhere.") from error
    place = Place(place.server_id, opened.id, place.channel_id)
    table = await lobby.challenge(place, ask.player, opponent, offer, ask.event_id)
    whom = bold(opponent.name) if opponent else "anyone"
    pointer = f"🎲 {bold(ask.player.name)} challenges {whom} in {opened.mention}"
    await ask.bot.courier.show_after(ask.reply(Post(f"{pointer}: {title(offer.terms)}.")), table)


def _check_can_post(ask: Ask, *, in_thread: bool) -> None:
    """Commands work even where the bot cannot post, but reminders would never arrive."""
    allowed = ask.bot_permissions
    needs = {"View Channel": allowed.view_channel}
    if in_thread:
        needs["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needs["Send Messages"] = allowed.send_messages
    if missing := [name for name, granted in needs.items() if not granted]:
        raise Refusal(
            f"To run a match here, I need a moderator to give me {' and '.join(missing)}."
        )
    if ask.place.private and ask.member.guild.get_thread(ask.place.channel_id) is None:
        raise Refusal("Mention me in this private thread first, which lets me post in it.")


def _busy(table: Table) -> str:
    what = "challenge" if table.status is Status.OFFERED else "match"
    return f"This channel already has an open {what}: {link(table.place, table.message_id)}"


def _check_allowed(ask: Ask, config: Config) -> None:
    if config.channels and not config.channels & {ask.place.channel_id, ask.place.parent_id}:
        allowed = " ".join(f"<#{channel}>" for channel in sorted(config.channels))
        raise Refusal(f"On this server, matches are played in {allowed}.")


@button("withdraw", Cost.PLAY)
@command("withdraw", Cost.PLAY)
async def withdraw(ask: Ask) -> None:
    """Take back your challenge"""
    request = request_at(ask, await table_here(ask))
    await ask.bot.courier.show(await ask.service.lobby.withdraw(request), ask)
