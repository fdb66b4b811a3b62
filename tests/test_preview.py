from tools.preview import simulated_server


async def test_the_preview_runs_the_real_bot_with_two_members_and_keeps_nothing(home):
    async with simulated_server() as (_, channel, (alice, bob)):
        await alice.send(channel, f"!challenge {bob.mention}")
        board = await bob.click(channel.last_message, label="Accept")
        assert board.response.attachments[0].filename == "board.png"
    assert list(home.iterdir()) == []
