"""What goes wrong around the members. Each may strike while their requests are still in hand."""

from functools import partial

import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.app import create_bot
from tests.chat.club import DAY, HOUR

_SPANS = (40, 11 * 60, 2 * HOUR, DAY, 4 * DAY, 8 * DAY)


async def restart(server):
    down_for = server.chance.choice((0, 5, *_SPANS))
    server.tell(f"The bot restarts, and is down for {down_for} s")
    await server.club.restart(down_for)


async def lose_a_channel_while_down(server):
    server.tell("The bot stops")
    await server.club.bot.close()
    with server.unheard():
        await delete_a_channel(server)
    await server.club.env.restart_bot(create_bot())


async def jump_ahead(server):
    seconds = server.chance.choice(_SPANS)
    server.tell(f"{seconds} s pass")
    await server.club.env.settle()
    await server.club.wait(seconds)


async def delete_a_channel(server):
    channel = server.chance.choice(server.channels())
    server.tell(f"{channel.name} is deleted")
    # Discord deletes a channel's threads with it, and sends no event for them.
    with server.unheard():
        for thread in channel.threads:
            server.backend.delete_channel(thread.id)
    server.backend.delete_channel(channel.id)
    if not channel.is_thread:
        server.add_channel(secret=server.is_secret(channel))


async def shut_the_bot_out(server):
    """Lock a thread, or take View Channel or Send Messages from the bot in a channel."""
    backend, channel = server.backend, server.chance.choice(server.channels())
    if channel.is_thread:
        server.tell(f"{channel.name} is locked")

        def lock(locked):
            backend.edit_channel(channel.id, {}, thread_metadata={"locked": locked})

        lock(True)
        server.repairs[channel.id] = partial(lock, False)
        return
    lost = server.chance.choice(("view_channel", "send_messages", "attach_files"))
    server.tell(f"The bot loses {lost} in {channel.name}")

    def allow(permissions, deny):
        overwrite = Overwrite(backend.bot_user.id, OverwriteType.MEMBER, permissions, deny)
        backend.set_overwrite(channel.id, overwrite)

    view, denied = discord.Permissions.view_channel.flag, discord.Permissions(**{lost: True}).value
    allow(view & ~denied, denied)
    server.repairs[channel.id] = partial(allow, view, 0)


async def let_the_bot_back_in(server):
    server.tell("Every channel is open to the bot again")
    while server.repairs:
        channel_id, repair = server.repairs.popitem()
        if channel_id in server.backend.channels:
            repair()


async def fail_some_posts(server):
    times = server.chance.randint(1, 3)
    server.tell(f"Discord fails the next {times} posts")
    server.club.env.inject_error("POST", "/channels/*/messages", status=503, times=times)


MISHAPS = {
    jump_ahead: 5,
    restart: 3,
    delete_a_channel: 2,
    lose_a_channel_while_down: 1,
    shut_the_bot_out: 2,
    let_the_bot_back_in: 3,
    fail_some_posts: 2,
}
"""Each with how often it is chosen."""
