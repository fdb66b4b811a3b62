import time

import pytest

from tools.preview import EVERYONE, meet_deadlines, obey, simulated_server
from tools.preview_window import PHONE, Window

pytestmark = pytest.mark.usefixtures("shortcuts")


async def test_the_preview_runs_the_real_bot_with_two_members_and_keeps_nothing(home):
    async with simulated_server() as (_, channel, (alice, bob)):
        await alice.send(channel, f"!challenge {bob.mention}")
        board = await bob.click(channel.last_message, label="Accept")
        assert board.response.attachments[0].filename == "board.png"
    assert list(home.iterdir()) == []


async def test_a_kept_database_has_the_same_members_and_channel_next_time(home):
    async with simulated_server(home / "kept.db") as (_, channel, (alice, bob)):
        card = await alice.slash(channel, "challenge", opponent=bob)
        await bob.click(card.response, label="Accept")
    async with simulated_server(home / "kept.db", EVERYONE) as (_, channel, members):
        _, bob, carol, *_, moderator = members
        assert "Alice" in (await bob.slash(channel, "matches")).response.content
        assert "Manage Server" in (await carol.slash(channel, "abort")).response.content
        assert "is aborted" in (await moderator.slash(channel, "abort")).response.content


async def test_deadlines_come_in_real_time(home):
    skipped = 0
    clock = lambda: time.perf_counter() + skipped  # noqa: E731
    async with simulated_server(monotonic=clock) as (env, channel, (alice, bob)):
        card = await alice.slash(channel, "challenge", opponent=bob, time_limit="2m")
        await bob.click(card.response, label="Accept")
        assert not await meet_deadlines(env)
        posted = 0
        while skipped < 124:
            skipped += 2
            posted += await meet_deadlines(env)
        assert posted == 2  # the reminder, and then this
        assert "out of time" in channel.last_message.content


async def test_the_window_follows_a_match_into_its_thread_and_skips_time(home):
    pytest.importorskip("markdown_it", reason="it needs the preview extra")
    async with simulated_server(names=EVERYONE) as (env, channel, (alice, bob, *_, moderator)):
        card = await moderator.slash(channel, "tournament create", name="Cup", length=1)
        for player in (alice, bob):
            await player.click(card.response, label="Join")
        async with Window(env, channel, [alice, bob], PHONE, 0) as window:
            await moderator.slash(channel, "tournament start")
            window.follow_the_viewer()
            (thread,) = channel.threads
            assert (await window.snapshot())["channelId"] == str(thread.id)

            await alice.send(thread, ".go")
            await obey(window)
            window.follow_the_viewer()
            assert window.channel.id == channel.id

            await alice.click(thread.history()[0], label="Ready")
            await alice.send(channel, ".skip 30 days")
            await obey(window)
            assert any("is the champion" in message.content for message in channel.history())


async def test_the_window_shows_a_board_that_replaces_the_one_in_focus(home):
    pytest.importorskip("markdown_it", reason="it needs the preview extra")
    async with simulated_server() as (env, channel, (alice, bob)):
        await alice.send(channel, "hello")
        old = (await alice.slash(channel, "challenge", opponent=bob)).response
        async with Window(env, channel, [bob], PHONE, 0) as window:
            page = window._python
            page.window_end_id = old.id
            env.backend.delete_message(channel.id, old.id)
            new = (await alice.slash(channel, "board")).response
            assert (await window.snapshot())["timeline"][-1] == str(new.id)
