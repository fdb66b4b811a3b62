import time

from tools.preview import EVERYONE, meet_deadlines, simulated_server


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
