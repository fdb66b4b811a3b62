"""Teams and vote games in Discord."""

import pytest

from bot.backgammon.rules import Color
from bot.matches.model.status import Status
from tests.chat.club import labels, refusal


async def two_teams(club, rolls, *later, **terms):
    """Alice and Carol open with 3-1 against Bob."""
    card = (await club.alice.slash(club.channel, "teams", **terms)).response
    await club.carol.click(card, label="Join Black")
    await club.bob.click(card, label="Join White")
    assert club.count() == 1
    assert "Waiting for players" in refusal(await club.bob.slash(club.channel, "matches"))
    assert "⚫ **Alice**, **Carol**\n⚪ **Bob**" in club.last().content
    rolls(31, *later)
    await club.alice.click(club.last(), label="Start")


async def test_teammates_share_one_draft_and_confirm_the_whole_play(club, rolls):
    await two_teams(club, rolls)
    board = club.last()
    await club.alice.click(board, label="8/5")
    assert "`8/5` so far" in club.last().content
    await club.carol.click(club.last(), label="Undo")
    await club.carol.click(club.last(), label="24/21")
    # Alice still has her own 8/5 in mind.
    asked = (await club.alice.slash(club.channel, "move", notation="6/5")).response
    assert labels(asked) == ["24/21 6/5"]
    assert (await club.table()).version == 1

    await club.alice.click(club.last(), label="6/5")
    await club.carol.click(club.last(), label="Confirm")
    assert (await club.table()).to_act is Color.WHITE

    board = club.last()
    await club.alice.slash(club.channel, "resign", what="match")
    assert club.pinged(club.last()) == [club.carol.id]
    above = club.channel.history()[-2]
    assert (above.id, labels(above)) == (board.id, labels(board))
    by_mistake = await club.bob.click(club.last(), label="Resign the whole match")
    assert "Nobody in your team wants to resign" in refusal(by_mistake)
    await club.carol.click(club.last(), label="Resign the whole match")
    result = club.last()
    assert "You made 1 decision" in refusal(await club.carol.click(result, label="My PR"))
    assert "You made 0 decisions" in refusal(await club.alice.click(result, label="My PR"))
    stats = await club.bob.slash(club.channel, "stats")
    assert "Team matches: 1 win, 0 losses" in stats.response.content
    await club.bob.click(result, label="Rematch")
    assert "⚫ **Bob**\n⚪ nobody yet" in club.last().content


async def test_a_board_names_who_moved_and_mentions_a_large_team_only_to_ping_it(club, rolls):
    dave, erin = club.join("Dave"), club.join("Erin")
    card = (await club.alice.slash(club.channel, "teams")).response
    await club.carol.click(card, label="Join Black")
    for member in (club.bob, dave, erin):
        await member.click(card, label="Join White")
    rolls(31, 42, 61)
    await club.alice.click(club.last(), label="Start")
    await club.carol.send(club.channel, "8/5 6/5")
    assert "**Carol** plays 3-1" in club.last().content
    assert "⚪ **Team Bob & Dave & Erin**, roll" in club.last().content
    assert set(club.pinged(club.last())) == {club.bob.id, dave.id, erin.id}
    await dave.click(club.last(), label="Roll")
    assert "**Carol** plays 3-1" in club.last().content and "<@" not in club.last().content
    await erin.send(club.channel, "8/4 6/4")
    assert "-# **Carol** plays 3-1: `8/5 6/5`\n**Erin** plays 4-2" in club.last().content

    await erin.slash(club.channel, "resign", what="match")
    await dave.click(club.last(), label="Do not resign")
    assert "wants to resign" not in club.last().content


async def test_when_both_teams_think_of_resigning_the_buttons_act_for_whoever_presses(club, rolls):
    dave = club.join("Dave")
    card = (await club.alice.slash(club.channel, "teams")).response
    await club.carol.click(card, label="Join Black")
    for member in (club.bob, dave):
        await member.click(card, label="Join White")
    rolls(31)
    await club.alice.click(club.last(), label="Start")
    for member in (club.alice, club.bob):
        await member.slash(club.channel, "resign", what="match")
    assert labels(club.last()) == ["Resign the whole match", "Do not resign"]
    assert set(club.pinged(club.last())) == {club.carol.id, dave.id}

    await club.alice.slash(club.channel, "abort")
    await club.alice.slash(club.channel, "board")
    assert club.last().attachments and club.last().content.count("wants to resign") == 2
    assert labels(club.last()).count("Play on") == 1
    await dave.click(club.last(), label="Do not resign")
    assert club.last().content.count("wants to resign") == 1
    await club.carol.send(club.channel, "!resign the whole match")
    assert "**Team Bob & Dave** wins the match" in club.last().content


async def test_a_question_to_a_teammate_loses_its_buttons_once_they_cannot_work(club, rolls):
    def asking():
        return [each.id for each in club.channel.history() if "Do not resign" in labels(each)]

    await two_teams(club, rolls, 42)
    await club.alice.slash(club.channel, "resign", what="match")
    question = club.last()
    await club.bob.send(club.channel, "!score")
    assert asking() == [question.id]
    await club.carol.click(question, label="Do not resign")
    assert asking() == []

    await club.alice.slash(club.channel, "resign", what="match")
    await club.carol.send(club.channel, "8/5 6/5")
    assert asking() in ([], [club.last().id])


@pytest.mark.parametrize("who", ["alice", "carol"])
async def test_an_erasure_closes_the_question_about_resigning(club, rolls, who):
    await two_teams(club, rolls, 42)
    await club.alice.slash(club.channel, "resign", what="match")
    leaver = getattr(club, who)
    await club.erase(leaver)
    assert not any("Do not resign" in labels(each) for each in club.channel.history())
    board = club.last()
    assert board.attachments and leaver.name not in board.content
    assert leaver.mention not in board.content


async def test_a_move_typed_for_the_roll_that_a_teammate_just_played_is_only_offered(club, rolls):

    shut_out = club.set_up({1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 2, 13: 3}, {25: 1, 2: 14})
    await two_teams(club, rolls, 21, 31, length=1, **shut_out)
    await club.alice.slash(club.channel, "move", notation="13/9")
    version = (await club.table()).version
    asked = (await club.carol.slash(club.channel, "move", notation="13/9")).response
    assert labels(asked) == ["13/9"]
    assert (await club.table()).version == version
    await club.alice.slash(club.channel, "move", notation="13/9")
    assert (await club.table()).version > version


async def test_a_channel_votes_in_private_and_then_sees_the_count(club, rolls):
    rolls(31)
    await club.alice.send(club.channel, "!teams computer beginner")
    board = club.last()
    own_board = (await club.bob.click(board, label="8/5")).response
    assert own_board.ephemeral
    await club.bob.click(own_board, label="6/5")
    await club.bob.click(own_board, label="Confirm")
    voted = await club.carol.slash(club.channel, "move", notation="24/20")
    assert "Your vote: `24/20`" in refusal(voted)
    assert "Your vote: `8/5 6/5`" in refusal(await club.bob.click(board, label="My vote"))
    assert club.last().id == board.id
    assert "2 votes so far" in club.last().content and "24/20" not in club.last().content
    assert "Vote game against" in refusal(await club.bob.slash(club.channel, "matches"))
    assert "no hints" in refusal(await club.carol.slash(club.channel, "hint"))
    assert "only a moderator" in refusal(await club.alice.slash(club.channel, "abort"))

    await club.wait(61)
    assert "Last vote: `8/5 6/5` ×1 · `24/20` ×1" in club.last().content
    assert "has closed" in refusal(await club.carol.click(voted.response, label="Change my vote"))

    await club.join("Mia", moderator=True).slash(club.channel, "abort")
    result = club.last()
    assert (await club.table()).status is Status.ABORTED
    listed = refusal(await club.alice.click(result, label="How we voted"))
    assert "3-1\n`8/5 6/5` ×1 · `24/20` ×1" in listed
    assert "Mistake 1 of 1" in refusal(await club.carol.click(result, label="My PR"))


async def test_teams_refuses_what_it_cannot_seat(club):
    for options, why in (
        ({"opponent": club.bob}, "without names"),
        ({"pace": "daily", "clock": "fast"}, "no clock"),
        ({"pace": "live", "format": "session"}, "cannot be a session"),
    ):
        assert why in refusal(await club.alice.slash(club.channel, "teams", **options))
    await club.alice.slash(club.channel, "teams", pace="daily")
    await club.alice.slash(club.channel, "abort")
    assert (await club.table()).status is Status.ABORTED


async def test_a_team_match_can_be_joined_started_and_discussed_by_typing(club, rolls):
    await club.alice.send(club.channel, "!teams 5")
    await club.carol.send(club.channel, "!join black")
    await club.bob.send(club.channel, "!join white")
    rolls(31)
    await club.bob.send(club.channel, "!start")
    for suggestion in ("how about 8/5 6/5?", "8/5 6/5?"):
        await club.carol.send(club.channel, suggestion)
        assert (await club.table()).version == 1
    await club.carol.send(club.channel, "8/5 6/5")
    assert (await club.table()).to_act is Color.WHITE


async def test_a_typed_move_is_a_vote_and_gives_away_no_other(club, rolls):
    rolls(31)
    await club.alice.slash(club.channel, "teams", pace="daily")
    await club.bob.slash(club.channel, "move", notation="24/20")
    await club.bob.send(club.channel, "!my vote")
    assert "24/20" not in club.last().content
    await club.carol.send(club.channel, "8/5 6/5")
    assert "Your vote: `8/5 6/5`" in club.last().content
