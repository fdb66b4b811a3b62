"""Someone with many slow matches on several servers, who also goes on holiday."""

import pytest

from tests.chat.club import DAY, refusal


@pytest.fixture
async def elsewhere(club, rolls):
    """Alice is on turn against Bob here, and against Dee in this channel of another server."""
    rolls(31, 31)
    server = club.env.create_guild()
    channel = server.create_text_channel("far")
    await club.start()
    alice, dee = server.add_member(club.alice.user), club.join("Dee", guild=server)
    await club.start(alice, dee, channel, time_limit="1d")
    return channel


async def test_matches_lists_every_server_but_only_in_private(club, elsewhere):
    listed = refusal(await club.alice.slash(club.channel, "matches"))
    assert listed.index(club.last(elsewhere).jump_url) < listed.index(club.last().jump_url)
    assert listed.count("due <t:") == 2
    await club.alice.send(club.channel, "!matches")
    assert "Dee" not in club.last().content


@pytest.mark.parametrize("typed", [False, True])
async def test_a_move_leads_to_the_next_match(club, elsewhere, typed):
    if typed:
        await club.alice.send(club.channel, "8/5 6/5")
        pointer = (await club.alice.click(club.channel.history()[-2], label="Next match")).response
    else:
        (pointer,) = (await club.take_turn()).followups
    assert pointer.ephemeral
    assert club.last(elsewhere).jump_url in pointer.content


async def test_opponents_and_challengers_see_the_date_of_a_return(club, elsewhere):
    told = (await club.alice.slash(club.channel, "away", until="10 days")).response
    date = f"away until <t:{round(club.env.now().timestamp()) + 10 * DAY}:f>"
    assert date in told.content
    assert "Days left: 20." in told.content
    card = await club.carol.slash(
        club.guild.create_text_channel("other"), "challenge", opponent=club.alice
    )
    for message in (club.last(), club.last(elsewhere), card.response):
        assert date in message.content
    assert club.pinged(club.last(elsewhere)) == []
    assert "away, back" in refusal(await club.bob.slash(club.channel, "matches"))

    await club.alice.click(told, label="I am back")
    assert club.pinged(club.last(elsewhere)) == [club.alice.id]
    await club.alice.send(club.channel, "!away until 14 March")
    assert "That is too long" in club.last().content


async def test_an_expired_match_is_in_the_history(club):
    await club.start()
    for days in (3, 7):
        await club.wait(days * DAY)
    history = (await club.alice.slash(club.channel, "history")).response
    assert "Expired at 0\u20130 against **Bob**" in history.content
    assert "Match #1" in (await club.alice.click(history, label="#1")).response.content
