"""Slips and shorthand in typed messages."""

import pytest
from simcord.backend.serializers import member_payload

from tests.chat.club import labels


async def say(club, member, text):
    await member.send(club.channel, text)
    return club.last()


async def test_half_a_bear_off_is_asked_about(club, rolls):
    rolls(61)
    await club.start(length=1, **club.set_up({5: 1, 1: 1}, {1: 2}))
    question = await say(club, club.alice, "5/off")
    assert labels(question) == ["5/4/off", "5/off 1/off"]
    await club.alice.click(question, label="5/off 1/off")
    assert "**Alice** wins the match" in club.last().content
    assert question.id not in [message.id for message in club.channel.history()]


async def test_white_confirms_climbing_numbers_once_a_match(club, rolls):
    rolls(13, 65, 42)
    table = await club.start(cube=False)
    question = await say(club, club.bob, "17/20 19/20")
    assert (await club.table()).version == table.version
    await club.bob.click(question, label="8/5 6/5")
    await say(club, club.alice, "24/13")
    await club.restart()
    assert "**Bob** plays 4-2: `8/4 6/4`" in (await say(club, club.bob, "17/21 19/21")).content


async def test_other_spellings_are_played_or_offered(club, rolls):
    rolls(31, 64, 42)
    await club.start(cube=False)
    await club.alice.click(await say(club, club.alice, "8 to 5, 6 to 5"), label="8/5 6/5")
    assert "plays 6-4: `24/18 13/9`" in (await say(club, club.bob, "!24-18 13-9")).content
    assert "not finished" in (await say(club, club.alice, "8/4 6/")).content
    assert "plays 4-2: `8/4 6/4`" in (await say(club, club.alice, "move 8/4 6/4")).content


@pytest.fixture
def edits_name_the_member(club, monkeypatch):
    """Discord sends the author's membership with an edit, and simcord leaves it out."""
    backend, emit = club.env.backend, club.env.backend.emit

    def with_member(event, payload):
        if event == "MESSAGE_UPDATE":
            guild = backend.guilds[club.guild.id]
            member = guild.members[int(payload["author"]["id"])]
            payload["member"] = member_payload(backend, guild, member, with_user=False)
        emit(event, payload)

    monkeypatch.setattr(backend, "emit", with_member)


async def test_a_mended_message_is_offered_and_an_old_one_is_not(
    club, rolls, edits_name_the_member
):
    rolls(31, 42, 31)
    table = await club.start(cube=False)
    slip = await club.alice.send(club.channel, "8/5 6/55")
    await club.alice.edit(slip, "8/5 6/5")
    assert (await club.table()).version == table.version
    await club.alice.click(club.last(), label="8/5 6/5")
    board = await say(club, club.bob, "8/4 6/4")
    await club.wait(1)
    await club.alice.edit(slip, "13/10 6/5")
    assert club.last().id == board.id


async def test_a_lone_word_decides_for_the_player_who_has_that_decision(club, rolls):
    rolls(31, 42, 65, 21)
    await club.start(length=7)
    await say(club, club.alice, "8/5 6/5")
    assert "you rolled 4-2" in (await say(club, club.bob, "Roll")).content
    await say(club, club.bob, "8/4 6/4")
    offer = await say(club, club.alice, "double")
    assert "**Alice** doubles" in offer.content
    for member, chat in [(club.alice, "take"), (club.bob, "roll"), (club.bob, "take?")]:
        assert (await say(club, member, chat)).id == offer.id
    assert "**Bob** drops" in (await say(club, club.bob, "pass")).content


async def test_a_challenge_takes_options_as_the_slash_command_spells_them(club):
    words = f"!challenge {club.bob.mention} variant:hypergammon beavers:True jacoby: false"
    card = await say(club, club.alice, words)
    assert all(word in card.content for word in ("Hypergammon", "Beavers", "without the Jacoby"))


async def test_a_question_to_the_bot_gets_help(club):
    for text in ("how do I play?", "any 5 point matches?"):
        help_page = await say(club, club.alice, f"{club.bot.user.mention} {text}")
        assert "three steps" in help_page.content
