"""Challenges, their terms, and where they are played."""

import discord
import pytest

from bot.backgammon.rules import HYPERGAMMON, Format
from bot.matches.model.status import Status
from tests.chat.club import DAY, labels, refusal


async def test_anyone_but_the_challenger_may_accept_an_open_challenge(club):
    card = (await club.alice.slash(club.channel, "challenge")).response
    assert labels(card) == ["Accept", "Withdraw"]
    assert "your own" in refusal(await club.alice.click(card, label="Accept"))
    await club.carol.click(card, label="Accept")
    assert (await club.table()).names == ("Alice", "Carol")


async def test_only_the_two_named_can_answer_a_challenge(club):
    card = (await club.alice.slash(club.channel, "challenge", opponent=club.bob)).response
    assert "someone else" in refusal(await club.carol.click(card, label="Accept"))
    assert "who was challenged" in refusal(await club.carol.click(card, label="Decline"))
    assert "Only the challenger" in refusal(await club.bob.click(card, label="Withdraw"))
    assert "not been accepted" in refusal(await club.alice.slash(club.channel, "roll"))


@pytest.mark.parametrize("ending", ["declines", "withdrawn", "expired"])
async def test_an_unplayed_challenge_frees_the_channel(club, ending):
    card = (await club.alice.slash(club.channel, "challenge", opponent=club.bob)).response
    if ending == "declines":
        await club.bob.click(card, label="Decline")
    elif ending == "withdrawn":
        await club.alice.click(card, label="Withdraw")
    else:
        await club.wait(DAY)
    assert ending in club.last().content
    assert labels(card) == []
    assert "no longer open" in refusal(await club.forge(club.bob, "accept:1:0"))
    assert (await club.start(thread=False)).status is Status.PLAYING


async def test_oneself_and_other_bots_cannot_be_challenged(club):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert "yourself" in refusal(
        await club.alice.slash(club.channel, "challenge", opponent=club.alice)
    )
    assert "Other bots" in refusal(
        await club.alice.slash(club.channel, "challenge", opponent=robot)
    )
    assert await club.core.database.rows("SELECT * FROM matches") == []


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({}, ["match to 3 points", "Crawford rule", "Rated.", "3 days for each turn"]),
        ({"length": 1}, ["match to 1 point*", "No doubling cube"]),
        ({"crawford": False, "rated": False}, ["no Crawford rule", "Unrated"]),
        ({"variant": "hypergammon"}, ["Hypergammon game", "Jacoby rule:", "For a rated match"]),
        ({"variant": "nackgammon", "length": 5}, ["Nackgammon match to 5", "Rated."]),
        ({"format": "session", "beavers": True}, ["/stop", "Beavers", "points table"]),
        ({"format": "single", "cube": False, "time_limit": "10m"}, ["No doubling", "10 minutes"]),
        ({"hints": True}, ["Hints are allowed", "Unrated"]),
    ],
)
async def test_the_card_states_the_terms(club, terms, words):
    card = (await club.alice.slash(club.channel, "challenge", **terms)).response
    assert [word for word in words if word not in card.content] == []


async def test_impossible_terms_are_refused_with_the_reason(club):
    for terms, reason in [
        ({"length": 5, "jacoby": True}, "not for matches"),
        ({"beavers": True}, "not for matches"),
        ({"format": "single", "length": 5}, "Only a match has a length"),
        ({"format": "session", "crawford": True}, "only for matches"),
        ({"format": "single", "cube": False, "beavers": True}, "need the cube"),
        ({"hints": True, "rated": True}, "unrated"),
        ({"level": "master", "opponent": club.bob}, "Only the computer has a level"),
        ({"rated": True, "opponent": club.computer}, "never rated"),
        ({"time_limit": "1m"}, "from 2 minutes"),
        ({"time_limit": "soon"}, "like `10m`"),
    ]:
        assert reason in refusal(await club.alice.slash(club.channel, "challenge", **terms))
    assert await club.core.database.rows("SELECT * FROM matches") == []


async def test_typed_terms_come_in_any_order(club):
    await club.alice.send(
        club.channel, f"!challenge no jacoby 12h {club.bob.mention} Hyper session"
    )
    offer = (await club.core.matches.open_in(club.channel.id)).conditions
    assert (offer.terms.variant, offer.terms.format) == (HYPERGAMMON, Format.SESSION)
    assert (offer.terms.jacoby, offer.time.per_turn) == (False, 12 * 3600)


@pytest.mark.parametrize("text", ["Bob", "0", "26", "3 5", "@everyone"])
async def test_typed_terms_that_cannot_be_read_start_nothing(club, text):
    await club.alice.send(club.channel, f"!challenge {text}")
    assert club.last().reference is not None
    assert await club.core.matches.open_in(club.channel.id) is None


async def test_a_busy_channel_gives_the_challenge_its_own_thread(club):
    first = await club.start()
    pointer = (await club.alice.slash(club.channel, "challenge", opponent=club.carol)).response
    (thread,) = club.channel.threads
    assert thread.name == "Alice vs Carol"
    assert thread.mention in pointer.content
    await club.carol.click(club.last(thread), label="Accept")
    await club.take_turn(thread)
    assert (await club.table()).version == first.version
    busy = refusal(await club.bob.slash(thread, "challenge"))
    assert "already has an open match" in busy


async def test_a_thread_on_request(club):
    await club.alice.slash(club.channel, "challenge", thread=True)
    (thread,) = club.channel.threads
    assert "Accept" in labels(club.last(thread))
    assert await club.core.matches.open_in(club.channel.id) is None


async def test_without_threads_a_busy_channel_says_what_is_missing(club):
    no_threads = {club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    channel = club.guild.create_text_channel("plain", overwrites=no_threads)
    await club.start(channel=channel)
    reason = refusal(await club.carol.slash(channel, "challenge"))
    assert "already has an open match" in reason
    assert "Create Public Threads" in reason


async def test_a_match_in_a_forum_post_that_is_archived_meanwhile(club):
    forum = club.guild.create_forum_channel("tables")
    await club.env.settle()
    post, _ = await club.bot.get_channel(forum.id).create_thread(name="ours", content="hello")
    (thread,) = forum.threads
    table = await club.start(channel=thread)
    await post.edit(archived=True)
    await club.restart()

    await club.wait(2.5 * DAY)
    assert "reminder" in club.last(thread).content
    await club.take_turn(thread)
    assert table.place.parent_id == forum.id


async def test_no_match_starts_where_the_bot_could_not_remind_anyone(club):
    muted = {club.guild.me: discord.PermissionOverwrite(send_messages=False)}
    channel = club.guild.create_text_channel("muted", overwrites=muted)
    assert "give me Send Messages." in refusal(await club.alice.slash(channel, "challenge"))


async def test_open_challenges_and_computer_games_are_limited(club, rolls):
    rolls(31)
    terms = {"variant": "hypergammon", "thread": True}
    await club.alice.slash(club.channel, "challenge", opponent=club.computer, **terms)
    for _ in range(9):
        await club.alice.slash(club.channel, "challenge", **terms)
    assert "10 challenges" in refusal(await club.alice.slash(club.channel, "challenge", **terms))
    assert len(club.channel.threads) == 10


async def test_commands_meant_for_other_bots_are_left_alone(club):
    for text in ("!roll 1d20", "!stop", "!pause", "!skip"):
        await club.alice.send(club.channel, text)
    assert club.last() is None


async def test_config_sets_the_defaults_and_the_channels(club):
    mod, other = club.join("Mod", moderator=True), club.guild.create_text_channel("other")
    await club.alice.send(club.channel, "!config length 9")
    assert "Manage Server" in club.last().content

    await mod.slash(club.channel, "config", length=7, time_limit="6h", allow=other)
    await club.restart()
    assert other.mention in refusal(await club.alice.slash(club.channel, "challenge"))
    card = (await club.alice.slash(other, "challenge")).response.content
    assert "match to 7 points" in card
    assert "6 hours" in card

    await mod.send(club.channel, f"!config disallow {other.mention}")
    assert "only channel" in club.last().content
    await club.bot.get_channel(other.id).delete()
    assert "any channel" not in refusal(await mod.slash(club.channel, "config", length=5))
    assert "are played in" in refusal(await club.alice.slash(club.channel, "challenge"))
    assert "any channel" in refusal(await mod.slash(club.channel, "config", everywhere=True))
    assert not (await club.alice.slash(club.channel, "challenge")).response.ephemeral
