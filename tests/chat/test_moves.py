"""Moves typed well and badly, and moves that play themselves."""

import pytest

from bot.backgammon.rules import Color
from tests.chat.club import buttons, labels, refusal

CLOSED_BOARD = {6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2, 20: 3}


async def test_bad_input_gets_a_private_reason_and_changes_nothing(club, rolls):
    assert "no match in this channel" in refusal(await club.alice.slash(club.channel, "roll"))
    rolls(31)
    table = await club.start()
    board = club.last()
    for member, name, options, reason in [
        (club.alice, "move", {"notation": "13/12 13/10"}, "13/12"),
        (club.alice, "move", {"notation": "8/5"}, "1 to play"),
        (club.alice, "move", {"notation": "@everyone **hi**"}, "from/to"),
        (club.alice, "roll", {}, "already rolled"),
        (club.alice, "double", {}, "only before you roll"),
        (club.alice, "take", {}, "no double"),
        (club.alice, "beaver", {}, "no double"),
        (club.alice, "accept", {}, "Nothing is waiting"),
        (club.alice, "stop", {}, "open session"),
        (club.bob, "move", {"notation": "8/5 6/5"}, "not your turn"),
        (club.carol, "move", {"notation": "8/5 6/5"}, "not playing"),
        (club.carol, "resign", {"what": "match"}, "not playing"),
    ]:
        assert reason in refusal(await member.slash(club.channel, name, **options))
    for label in ("8/5", "24/20", "Resign…"):
        assert "not playing" in refusal(await club.carol.click(board, label=label))
    assert (await club.table()).version == table.version
    assert club.last().id == board.id


async def test_a_stale_button_points_to_the_live_board(club, rolls):
    rolls(31)
    await club.start()
    await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    double = buttons(club.last())[1].custom_id
    await club.take_turn()
    await club.take_turn()
    await club.take_turn()
    await club.take_turn()
    table, live = await club.table(), club.last()
    assert table.match.may_double
    assert live.jump_url in refusal(await club.forge(club.bob, double))
    assert (await club.table()).version == table.version


async def test_an_ambiguous_play_is_offered_as_buttons(club, rolls):
    rolls(31)
    table = await club.start(**club.set_up({13: 2, 6: 13}, {15: 1, 13: 1, 6: 13}))
    choice = (await club.alice.slash(club.channel, "move", notation="13/9")).response
    assert choice.ephemeral
    assert sorted(labels(choice)) == ["13/10*/9", "13/12*/9"]
    assert (await club.table()).version == table.version
    await club.alice.click(choice, label="13/12*/9")
    assert "`13/12*/9`" in club.last().content
    assert not any(message.flags.ephemeral for message in club.channel.history())


async def test_the_player_on_turn_can_type_just_the_move(club, rolls):
    rolls(31)
    await club.start()
    await club.alice.send(club.channel, "8/5 6/5")
    assert "**Alice** plays 3-1: `8/5 6/5`" in club.last().content


async def test_an_attempted_move_is_explained_and_chat_is_left_alone(club, rolls):
    rolls(31)
    table = await club.start()
    board = club.last()
    for chat in (
        "10/10",
        "6-3",
        "2",
        "back in 5",
        "6 5 4 2",
        "24/7",
        "maybe 8/5 6/5",
        "!play song",
    ):
        await club.alice.send(club.channel, chat)
    for chat in ("8/5 6/5", "13/12 13/10", "roll"):
        await club.carol.send(club.channel, chat)
    for chat in ("9/10", "12/16", "6-3", "double", "pass"):
        await club.bob.send(club.channel, chat)
    await club.alice.send(club.channel, "double!")
    assert club.last().id == board.id

    await club.bob.send(club.channel, "24/18 13/9")
    assert club.last().content == "It is not your turn."

    attempt = await club.alice.send(club.channel, "13/12 13/10")
    assert club.last().reference.message_id == attempt.id
    assert "13/12" in club.last().content
    assert (await club.table()).version == table.version


@pytest.mark.parametrize("settings", [{}])
async def test_without_the_intent_a_mention_carries_the_move(club, rolls):
    rolls(31)
    table = await club.start()
    await club.alice.send(club.channel, "!move 8/5 6/5")
    assert (await club.table()).version == table.version
    await club.alice.send(club.channel, f"{club.bot.user.mention} 8/5 6/5")
    assert "`8/5 6/5`" in club.last().content


async def test_a_typed_move_can_wait_for_confirmation(club, rolls):
    rolls(31)
    await club.alice.slash(club.channel, "preferences", confirm_moves=True)
    table = await club.start()
    preview = (await club.alice.slash(club.channel, "move", notation="8/5 6/5")).response
    assert preview.ephemeral
    assert preview.attachments
    assert (await club.table()).version == table.version
    await club.alice.click(preview, label="Confirm")
    assert "plays 3-1: `8/5 6/5`" in club.last().content


@pytest.mark.parametrize("automatic", [True, False])
async def test_a_forced_turn_plays_itself_unless_switched_off(club, rolls, automatic):
    rolls(31, 65, 21)
    await club.bob.slash(club.channel, "preferences", play_forced=automatic)
    await club.start(length=1, **club.set_up({6: 15}, {3: 15}))
    turn = (await club.alice.slash(club.channel, "move", notation="6/2")).response
    assert ("**Bob** plays 6-5 (forced): `3/off(2)`" in turn.content) is automatic
    assert (await club.table()).to_act is (Color.BLACK if automatic else Color.WHITE)


async def test_a_shut_out_player_keeps_the_cube_until_they_ask_to_roll_on(club, rolls):
    rolls(21, 66, 21, 66, 21, 55, 21)
    await club.start(length=7, **club.set_up(CLOSED_BOARD, {25: 1, 6: 14}))
    assert "entry points are blocked" in refusal(
        await club.alice.slash(club.channel, "roll", until_open=True)
    )
    await club.alice.slash(club.channel, "move", notation="20/17")
    assert labels(club.last())[:3] == ["Roll", "Double", "Roll until I can enter"]

    await club.bob.click(club.last(), label="Roll until I can enter")
    await club.restart()
    await club.alice.slash(club.channel, "roll")
    turn = (await club.alice.slash(club.channel, "move", notation="20/17")).response
    assert "**Bob** rolls 6-6 and has no legal play" in turn.content

    await club.alice.slash(club.channel, "roll")
    await club.alice.slash(club.channel, "move", notation="6/4 6/5")
    table = await club.table()
    assert (table.to_act, table.match.may_double, *table.auto_roll) == (
        Color.WHITE,
        True,
        "off",
        "off",
    )
