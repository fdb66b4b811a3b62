"""A chouette in Discord."""

import io

import pytest
from PIL import Image

from bot.render.board.layout import HEIGHT
from tests.chat.club import labels, refusal


@pytest.fixture(autouse=True)
def seated_as_they_joined(monkeypatch):
    monkeypatch.setattr("bot.backgammon.dice.order", lambda _seed, count, _id: list(range(count)))


async def start(club, rolls):
    """Alice is the box and opens with 3-1. Bob is captain, and Carol is next in line."""
    card = (await club.alice.slash(club.channel, "chouette")).response
    await club.bob.click(card, label="Join")
    assert "needs three players" in refusal(await club.bob.click(club.last(), label="Start"))
    await club.carol.send(club.channel, "!join")
    rolls(31, 61, 42, 53, 21)
    await club.bob.click(club.last(), label="Start")


async def four_turns(club):
    """Tap through four quiet turns, and return the taps, the new posts and the pings they took."""
    messages = club.env.backend.messages[club.channel.id]
    known, posts, taps, pings = set(messages), set(), 0, 0
    while (table := await club.table()).match.game.moves < 4:
        offered = labels(club.last())
        label = "Confirm" if "Confirm" in offered else offered[0]
        await (club.alice, club.bob)[table.to_act].click(club.last(), label=label)
        taps += 1
        for new in set(messages) - known - posts:
            posts.add(new)
            pings += len(messages[new].ping_user_ids)
    return taps, len(posts), pings


async def test_a_quiet_turn_takes_the_taps_and_posts_of_a_match(club, rolls):
    rolls(31, 61, 42, 53)
    await club.start(format="session", time_limit="3m")
    in_a_match = await four_turns(club)
    for player in (club.alice, club.bob):
        await player.slash(club.channel, "abort")
    await start(club, rolls)
    assert await four_turns(club) == in_a_match


async def test_the_team_answers_unseen_and_a_score_sheet_ends_the_evening(club, rolls):
    await start(club, rolls)
    await club.alice.send(club.channel, "8/5 6/5")
    await club.bob.click(club.last(), label="Roll")
    await club.carol.send(club.channel, "24/18 24/23")  # which is only advice
    await club.bob.send(club.channel, "13/7 8/7")
    await club.alice.click(club.last(), label="Double")
    assert club.carol.id in club.pinged(club.last())
    assert "Your turn" in refusal(await club.carol.slash(club.channel, "matches"))
    picture = await club.last().attachments[0].read()
    assert Image.open(io.BytesIO(picture)).convert("RGB").height > HEIGHT

    assert "You drop." in refusal(await club.bob.click(club.last(), label="Drop"))
    assert "Dropping" not in club.last().content and club.bob.mention not in club.last().content
    await club.carol.send(club.channel, "take")
    assert "Taking: **Carol**.\nDropping: **Bob**." in club.last().content

    seat = (await club.bob.click(club.last(), label="My seat")).response
    assert labels(seat) == ["Leave", "Make this the last game"]
    await club.bob.click(seat, label="Make this the last game")
    await club.wait(181)
    await club.carol.click(club.last(), label="Claim the win")
    sheet = club.last()
    assert "`  +6` **Carol**\n`  −1` **Bob**\n`  −5` **Alice**" in sheet.content
    export = await (await club.bob.click(sheet, label="Export")).response.attachments[0].read()
    assert b"Drops" in export and b"Takes" not in export
    assert "Scored +6 in a chouette" in refusal(await club.carol.slash(club.channel, "history"))


async def test_a_member_who_taps_on_the_captains_turn_is_told_what_that_does(club, rolls):
    await start(club, rolls)
    await club.alice.send(club.channel, "8/5 6/5")
    board = club.last()
    assert "The captain rolls" in refusal(await club.carol.click(board, label="Roll"))
    assert "You double" in refusal(await club.carol.click(board, label="Double"))
    await club.bob.click(board, label="Roll")
    assert "**Carol** doubles **Alice**." in club.last().content


async def test_a_double_of_the_whole_team_lists_nobody_and_pings_everybody(club, rolls):
    names = "Maximiliana von Hohenzollern", "Bartholomew Smith", "Maximiliana the Second"
    others = [club.join(name) for name in names]
    await start(club, rolls)
    for member in others:
        await member.click(club.last(), label="Join")
    await club.alice.send(club.channel, "8/5 6/5")
    await club.bob.click(club.last(), label="Roll")
    await club.bob.send(club.channel, "13/7 8/7")
    await club.alice.click(club.last(), label="Double")
    assert "**Alice** doubles the whole team.\n⚪ **Everyone**, take" in club.last().content
    assert {member.id for member in others} <= set(club.pinged(club.last()))
    for member in (*others, club.bob, club.carol):
        await member.slash(club.channel, "drop" if member in others else "take")
    assert f"Dropping: **{names[0]}**, **Bartholomew**, **{names[2]}**." in club.last().content


async def box_doubles(club, rolls):
    await start(club, rolls)
    await club.alice.send(club.channel, "8/5 6/5")
    await club.bob.click(club.last(), label="Roll")
    await club.bob.send(club.channel, "13/7 8/7")
    await club.alice.click(club.last(), label="Double")


@pytest.mark.parametrize("who", ["alice", "bob", "carol"])
@pytest.mark.parametrize("drops", [0, 1, 2])
async def test_the_board_that_follows_an_erasure_does_not_name_the_member(club, rolls, who, drops):
    await box_doubles(club, rolls)
    for member in (club.bob, club.carol)[:drops]:
        await member.click(club.last(), label="Drop")
    messages, leaver = club.env.backend.messages[club.channel.id], getattr(club, who)
    known = set(messages)
    await club.erase(leaver)
    posts = [each for each in messages.values() if not (each.id in known or each.is_ephemeral)]
    shown = str([(post.content, post.attachments) for post in posts])
    assert posts and leaver.name not in shown and leaver.mention not in shown


async def test_the_answers_are_told_when_they_leave_only_an_erased_member(club, rolls):
    await box_doubles(club, rolls)
    await club.bob.click(club.last(), label="Take")
    await club.erase(club.bob)
    await club.carol.click(club.last(), label="Drop")
    told = club.last().content
    assert "Taking: **Anonymous**" in told and "Dropping: **Carol**" in told
    assert "**Anonymous** has left, and loses this game." in told
