"""One board at the bottom of the channel, and who is pinged by it."""

import discord
import pytest

from tests.chat.club import HOUR, labels


@pytest.fixture
async def opened(club, rolls):
    """Alice has 6-5 to play, and Bob has just accepted."""
    rolls(65, 42, 31, 21, 43, 52)
    await club.start(cube=False)
    return club


async def play(club, member, label="24/13"):
    await member.click(club.last(), label=label)
    await member.click(club.last(), label="Confirm")


async def test_a_player_at_the_table_is_not_pinged_and_the_board_stays_put(opened):
    board = opened.last()
    await play(opened, opened.alice)
    assert (opened.last().id, opened.count()) == (board.id, 2)
    assert f"{opened.bob.mention}, you rolled 4-2" in opened.last().content


async def test_the_board_moves_below_whatever_was_said(opened):
    said = await opened.carol.send(opened.channel, "good luck")
    await play(opened, opened.alice)
    _, chat, board = opened.channel.history()
    assert chat.id == said.id
    assert (opened.pinged(board), board.reference) == ([], None)


async def test_a_player_who_has_been_away_is_pinged_at_once(opened):
    await opened.wait(HOUR)
    await play(opened, opened.alice)
    board = opened.last()
    assert (opened.pinged(board), opened.count()) == ([opened.bob.id], 2)
    await opened.wait(HOUR)
    assert opened.last().id == board.id


@pytest.mark.parametrize("restart", [False, True])
async def test_a_turn_that_is_left_waiting_gets_one_ping(opened, restart):
    await opened.take_turn()
    quiet = opened.last()
    if restart:
        await opened.restart()
    await opened.wait(110)
    assert (opened.last().id, opened.pinged(quiet)) == (quiet.id, [])
    await opened.wait(15)
    board = opened.last()
    assert (opened.pinged(board), opened.count()) == ([opened.bob.id], 2)
    await opened.wait(HOUR)
    assert opened.last().id == board.id


async def test_a_player_who_rolls_and_walks_away_is_pinged_once(club, rolls):
    rolls(31, 42)
    await club.start(length=7)
    await club.take_turn()
    await club.bob.click(club.last(), label="Roll")
    await club.wait(125)
    board = club.last()
    assert club.pinged(board) == [club.bob.id]
    await club.wait(HOUR)
    assert club.last().id == board.id


async def test_a_player_who_is_tapping_is_left_in_peace(opened):
    await opened.take_turn()
    await opened.wait(100)
    await opened.bob.click(opened.last(), label="8/4")
    await opened.wait(100)
    assert "Undo" in labels(opened.last())
    await opened.wait(25)
    assert opened.pinged(opened.last()) == [opened.bob.id]


async def test_the_last_few_turns_stay_readable_and_the_last_is_renumbered(opened):
    for play in ("24/13", "8/4 6/4", "8/5 6/5", "13/11 24/23", "13/9 13/10"):
        await opened.on_turn(await opened.table()).slash(opened.channel, "move", notation=play)
    await opened.restart()
    await opened.bob.slash(opened.channel, "board")
    assert opened.last().content.split("\n")[:5] == [
        "-# **Bob** plays 4-2: `8/4 6/4`",
        "-# **Alice** plays 3-1: `8/5 6/5`",
        "-# **Bob** plays 2-1: `24/23 13/11`",
        "**Alice** plays 4-3: `13/10 13/9`",
        "-# By the numbers on this board, the last play is `12/15 12/16`.",
    ]
    assert opened.count() == 2


async def test_a_game_won_in_mid_match_keeps_its_final_position(club, rolls):
    rolls(21, 21)
    await club.start(length=7, cube=False, **club.set_up({2: 1, 1: 1}, {6: 14}))
    await club.alice.slash(club.channel, "move", notation="2/off 1/off")
    _, final, live = club.channel.history()
    assert "wins the game and 1 point. Score: **Alice** 1, **Bob** 0." in final.content
    assert "15 off" in final.attachments[0].description
    assert (labels(final), "Game 2" in live.content) == ([], True)


async def test_a_one_point_match_ends_one_nil(club, rolls):
    rolls(65)
    await club.start(length=1, **club.set_up({1: 2}, {10: 15}))
    assert "wins the game and 1 point" in club.last().content
    assert "wins the match, 1–0" in club.last().content
    history = (await club.alice.slash(club.channel, "history")).response.content
    assert "Won 1–0" in history and "+2" not in history
    void = await club.join("Mod", moderator=True).slash(club.channel, "void", match=1)
    assert "beat **Bob** 1–0" in void.response.content


async def test_the_dice_hash_stays_where_there_is_no_card(club, rolls):
    rolls(13, 42)
    await club.alice.slash(club.channel, "challenge", opponent=club.computer)
    await club.alice.click(club.last(), label="Roll")
    await club.restart()
    await club.take_turn()
    first, _ = club.channel.history()
    assert (await club.table()).seed.fingerprint in first.content


async def test_an_accepted_card_loses_its_deadline_after_a_restart(club):
    card = (await club.alice.slash(club.channel, "challenge", opponent=club.bob)).response
    await club.restart()
    await club.bob.click(card, label="Accept")
    assert "Dice hash" in card.content
    assert "expires" not in card.content


async def test_the_resign_menu_leaves_out_a_refused_offer_and_clears_itself_away(club, rolls):
    rolls(31)
    await club.start(length=7)
    menu = (await club.alice.click(club.last(), label="Resign…")).response
    await club.alice.click(menu, label="Give up this game (1 point)")
    await club.bob.click(club.last(), label="Refuse")
    _card, board, offer, _refusal = club.channel.history()
    assert labels(offer) == []
    menu = (await club.alice.click(board, label="Resign…")).response
    assert labels(menu)[0] == "Give up as a gammon (2 points)"


async def test_an_announcement_channel_gets_its_own_kind_of_thread(club):
    news = club.guild.create_news_channel("news")
    club.env.inject_error("POST", "/channels/*/threads", status=403)  # simcord cannot make one
    await club.alice.slash(news, "challenge", thread=True)
    (opened,) = (request for request in club.env.http_requests if request.path.endswith("/threads"))
    assert opened.json["type"] == discord.ChannelType.news_thread.value
