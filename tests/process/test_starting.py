"""What a start logs and registers, and the one sentence that ends a failed one."""

import re
import socket

import pytest
from discord import ApplicationFlags, Intents

from bot.chat.permissions import PERMISSIONS
from tests.loopback.child import HOST, keep_to
from tests.loopback.faults import Fault
from tests.loopback.payloads import BOT
from tests.loopback.server import until


async def last_words(process):
    """All that it printed besides the lines of its log."""
    assert await process.exit_status() == 2
    (sentence,) = [line for line in process.log.splitlines() if not line[:4].isdigit()]
    assert re.fullmatch(r"[A-Z].*\.", sentence) and ". " not in sentence
    return sentence


def reads_messages(discord):
    return bool(discord.gateway.identifies[-1]["intents"] & Intents.message_content.flag)


@pytest.mark.long
async def test_starts_follow_the_portal_and_sync_only_changed_commands(discord, launch, seat):
    pair = seat()
    bot = await launch().ready()
    invite = re.search(r"https://\S+", bot.log)[0]
    assert f"client_id={BOT}" in invite and f"permissions={PERMISSIONS.value}" in invite
    assert "Typed moves are off" in bot.log and "enable Message Content Intent" in bot.log
    assert not reads_messages(discord)
    assert discord.faults.calls["sync"] == 1
    assert all(command["integration_types"] == [0] for command in discord.rest.commands)
    assert re.search("WARNING The database /.*/data/backgammon.db is new and empty", bot.log)
    bot.kill()

    discord.gateway.flags = ApplicationFlags(gateway_message_content_limited=True)
    bot = await launch(afresh=True).ready()
    assert invite in bot.log and "Typed moves are on" in bot.log
    assert reads_messages(discord)
    assert discord.faults.calls["sync"] == 1
    await pair.begin()
    opening, play = pair.board, pair.play()
    await discord.say(pair.channel, pair.on_turn, play)
    await until(lambda: pair.board is not opening)
    assert f"`{play}`" in pair.board.text
    bot.kill()

    move = next(command for command in discord.rest.commands if command["name"] == "move")
    move["options"][0]["description_localizations"] = {"de": "As an older release had it"}
    bot = await launch(MESSAGE_CONTENT="off", SHARD_COUNT="3").ready()
    assert "MESSAGE_CONTENT is off" in bot.log and not reads_messages(discord)
    assert discord.faults.calls["sync"] == 2
    assert discord.gateway.identifies[-1]["shard"] == [2, 3]
    assert "WARNING" not in bot.log

    await discord.gateway.close(0, 4004)  # as when the host resets the token
    assert "does not accept that token" in await last_words(bot)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DISCORD_TOKEN": "not.the.token"}, "does not accept that token"),
        ({"MESSAGE_CONTENT": "on"}, "Message Content Intent is off"),
        ({"SHARD_COUNT": "many"}, "SHARD_COUNT is wrong"),
        # File modes do not stop root, but nobody can make a folder of a file.
        ({"DATABASE_PATH": "a-file/backgammon.db"}, "a file that the bot may write"),
    ],
)
async def test_a_start_that_cannot_work_ends_in_one_sentence(launch, tmp_path, settings, words):
    (tmp_path / "a-file").touch()
    bot = launch(**settings)
    assert words in await last_words(bot)
    assert "not.the.token" not in bot.log


async def test_no_network_ends_in_one_sentence(launch):
    with socket.socket() as closed:
        closed.bind((HOST, 0))  # held, so that nothing else can listen there
        assert "cannot be reached" in await last_words(launch(port=closed.getsockname()[1]))


async def test_after_a_failed_sync_it_plays_in_its_own_servers(discord, launch, seat):
    pair = seat()
    discord.faults.inject("sync", Fault(400, 50035))
    bot = await launch().ready()
    assert re.search("could not be registered.*400.*50035", bot.log)
    await pair.begin()
    assert (await pair.step()).has_file

    # Through a user install, a command can come from a server that never invited the bot.
    abroad = discord.add_channel(server=2)
    refused = await (await discord.slash(abroad, pair.players[0], "challenge"))
    assert refused.private and "only in servers that I have joined" in refused.text


async def test_a_restart_loop_stops_short_of_costing_the_token(discord, launch):
    discord.rest.identifies_left = 5
    assert "in 5 hours" in await last_words(launch())
    assert discord.gateway.identifies == []


def test_the_child_is_kept_to_the_loopback_server():
    keep_to(8000, "socket.connect", (None, (HOST, 8000)))
    with pytest.raises(PermissionError):
        keep_to(8000, "socket.connect", (None, (HOST, 8001)))
    with pytest.raises(PermissionError):
        keep_to(8000, "socket.getaddrinfo", ("elsewhere.invalid", 8000, 0, 0, 0))
