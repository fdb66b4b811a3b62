"""Slips and shorthand in typed messages."""

import discord
import pytest
from simcord.backend.serializers import member_payload
from simcord.enums import MessageType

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


@pytest.mark.parametrize(
    ("parts", "play"),
    [
        (["24/18", "13/8"], "24/18 13/8"),
        (["24/18", "13-8"], "24/18 13/8"),
        (["!24/18", "nice roll", "!18/13"], "24/13"),
        (["8/2", "24/18", "13/8"], "24/18 13/8"),
    ],
)
async def test_a_play_typed_in_parts_is_offered_and_never_made(club, rolls, parts, play):
    rolls(65)
    table = await club.start(cube=False)
    for part in parts:
        question = await say(club, club.alice, part)
    assert labels(question) == [play] and (await club.table()).version == table.version
    await club.alice.click(question, label=play)
    assert f"plays 6-5: `{play}`" in club.last().content


async def test_a_typed_half_changes_no_whole_play_and_ends_with_its_turn(club, rolls):
    rolls(65, 44, 65)
    await club.start(cube=False)
    await say(club, club.alice, "24/18")
    assert "plays 6-5: `13/8 13/7`" in (await say(club, club.alice, "13/7 13/8")).content
    for part in ("8/4", "8/4", "13/9", "13/9"):
        question = await say(club, club.bob, part)
    await club.bob.click(question, label="13/9(2) 8/4(2)")
    assert "6 to play" in (await say(club, club.alice, "13/8")).content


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
    for member, chat in [(club.alice, "take"), (club.carol, "take"), (club.bob, "take?")]:
        assert (await say(club, member, chat)).id == offer.id
    assert "**Bob** drops" in (await say(club, club.bob, "pass")).content


async def test_a_challenge_takes_options_as_the_slash_command_spells_them(club):
    words = f"!challenge {club.bob.mention} variant:hypergammon beavers:True jacoby: false"
    card = await say(club, club.alice, words)
    assert all(word in card.content for word in ("Hypergammon", "Beavers", "but no Jacoby"))


async def test_a_question_to_the_bot_gets_help(club):
    for text in ("how do I play?", "any 5 point matches?"):
        help_page = await say(club, club.alice, f"{club.bot.user.mention} {text}")
        assert "three steps" in help_page.content
    answer = await say(club, club.alice, f"{club.bot.user.mention} tournament 16 players")
    assert "`/tournament create`" in answer.content


async def test_a_slip_of_the_player_on_turn_gets_its_reason(club, rolls):
    rolls(21)
    table = await club.start()
    for slip, reason in {
        "12/16": "`12/16` goes backwards",
        "12/10": "no checker on point 12",
        "8/5 6/55": "numbered 1 to 24",
        "8/56/5": "numbered 1 to 24",
        "8/5 6/": "not finished",
    }.items():
        answer = await say(club, club.alice, slip)
        assert reason in answer.content and answer.reference.resolved.content == slip
    assert (await club.table()).version == table.version


@pytest.mark.parametrize(
    ("roll", "slip", "play"), [(23, "4/9", "21/16"), (26, "4/10 1/3", "24/22 21/15")]
)
async def test_whites_typo_that_fits_blacks_numbers_is_asked_about(club, rolls, roll, slip, play):
    rolls(roll)
    table = await club.start(**club.set_up({24: 1, 21: 1, 14: 1, 6: 12}))
    assert labels(await say(club, club.bob, slip)) == [play]
    assert (await club.table()).version == table.version
    await say(club, club.bob, f"white {slip}")
    assert (await club.table()).version > table.version


async def test_a_reason_is_given_in_the_numbers_that_were_typed(club, rolls):
    rolls(24)
    await club.start(**club.set_up({24: 2, 13: 11, 5: 2}))
    assert "`1/5` is blocked" in (await say(club, club.bob, "1/5 1/3")).content


async def test_hyphens_are_offered_as_a_button(club, rolls):
    rolls(31)
    await club.start()
    assert labels(await say(club, club.alice, "8-5 6-5")) == ["8/5 6/5"]


async def test_a_threads_title_is_no_move_and_a_reply_is_one(club, rolls):
    rolls(65)
    table = await club.start()
    board, kind = club.last(), MessageType.THREAD_CREATED
    club.env.backend.create_message(club.channel.id, club.alice.id, "24/13", message_type=kind)
    await club.env.settle()
    assert (await club.table()).version == table.version
    await club.alice.send(club.channel, "24/13", reply_to=board)
    assert (await club.table()).version > table.version


@pytest.mark.parametrize("settings", [{}])
async def test_a_mention_of_the_bots_role_that_arrives_empty_gets_a_hint(club, monkeypatch):
    own, other = (club.guild.create_role(name, mentionable=True) for name in ("Bot", "Club"))
    await club.env.settle()
    monkeypatch.setattr(discord.Guild, "self_role", property(lambda g: g.get_role(own.id)))
    assert await say(club, club.alice, f"{other.mention} 8/5 6/5") is None
    hint = await say(club, club.alice, f"{own.mention} 8/5 6/5")
    assert f"Mention {club.bot.user.mention} instead" in hint.content
