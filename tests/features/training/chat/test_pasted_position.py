"""The club's vote on a pasted position, and playing on from it."""

import re

import pytest

from bot.backgammon.notation import write_xgid
from tests.backgammon.engine.situations import needs_bgsage
from tests.chat.club import labels, refusal
from tests.chat.test_trouble import together
from tests.features.training.chat.answering import OPENING_31, START, exported, tap

pytestmark = needs_bgsage

VOTE, PLAY = "What would you play?", "Play from here"


async def paste(club, xgid, **options):
    return (await club.carol.slash(club.channel, "position", id=xgid, **options)).response


async def test_the_votes_show_once_you_have_given_yours(club):
    first, again = await paste(club, OPENING_31), await paste(club, OPENING_31)
    await tap(club.alice, (await club.alice.click(first, label=VOTE)).response, "13/9")
    question = (await club.bob.click(again, label=VOTE)).response
    assert question.ephemeral and "vote" not in question.content
    await tap(club.bob, question, "6/5", "8/5")
    assert "2 votes" in question.content and "1 · `8/5 6/5` ✅" in question.content
    later = refusal(await club.alice.click(first, label=VOTE))
    assert "A blunder: `13/9`" in later and "2 votes" in later
    data = await exported(club, club.alice)
    assert data["votes"][0]["puzzle_of"] is None and data["streaks"] == []


@pytest.mark.parametrize(
    "fields",
    ["0:0:1:31:0:0:0:5:10", "1:-1:-1:13:2:4:0:7:10", "0:0:-1:D:9:3:1:0:8", "0:0:1:31:0:0:3:0:10"],
)
async def test_an_xgid_and_the_gnu_id_under_it_are_one_poll(club, fields):
    first = await paste(club, f"{START}:{fields}")
    (gnu_id,) = re.findall(r"[\w+/]{14}:[\w+/]{12}", first.content)
    polls = []
    for pasted in (first, await paste(club, gnu_id)):
        await club.alice.click(pasted, label=VOTE)
        asked = await club.features.training.questions.in_channel(club.alice.id, club.channel.id)
        polls.append((asked.kind, asked.key))
    assert polls == [("poll", "1")] * 2


async def test_a_double_is_answered_with_the_choices_that_its_rules_allow(club):
    pasted = await paste(club, f"{START}:0:0:1:D:0:0:2:0:10")
    question = (await club.alice.click(pasted, label=VOTE)).response
    assert "White is doubled" in question.content and labels(question) == ["Take", "Drop", "Beaver"]
    assert "not one of the choices" in refusal(await club.alice.slash(club.channel, "double"))
    assert "A blunder: `drop`" in refusal(await club.alice.slash(club.channel, "drop"))
    assert labels(await paste(club, f"{START}:0:0:1:00:4:0:1:5:10")) == [PLAY]


@pytest.mark.parametrize(
    ("pasted", "begins"),
    [
        ("1:-1:-1:31:2:4:0:7:10", "1:1:1:31:4:2:0:7:6"),
        ("0:0:1:D:9:3:3:0:10", "0:0:-1:D:0:0:3:0:6"),
        ("0:0:1:31:4:0:1:5:10", "0:0:1:31:4:0:1:5:6"),
        ("0:0:1:31:0:0:0:5:0", "0:0:1:31:0:0:0:5:0"),
    ],
)
async def test_play_from_here_seats_you_to_act_against_the_computer(club, pasted, begins):
    await club.alice.click(await paste(club, f"{START}:{pasted}"), label=PLAY)
    table = await club.table()
    assert write_xgid(table.match) == f"{START}:{begins}"
    assert club.on_turn(table) is club.alice and not table.conditions.rated
    await club.take_turn()
    assert "**Computer**" in club.last().content


async def test_a_match_from_a_position_says_so_and_is_replayed_and_rematched_from_it(club):
    xgid = "XGID=----BDC-B--c-B--bbbb--Bbb-:0:0:1:43:2:0:0:5:6"
    await club.alice.click(await paste(club, xgid), label=PLAY)
    assert "#1 · from a pasted position" in club.last().content
    await club.take_turn()
    await club.alice.slash(club.channel, "resign", what="match")
    result = club.last()
    history = (await club.alice.slash(club.channel, "history")).response
    replay = (await club.alice.click(result, label="Replay")).response
    assert all("from a pasted position" in each.content for each in (history, replay))
    assert "move 0 of" in replay.content
    assert "has 2 on 22, 2 on 13, 2 on 8, 3 on 6, 4 on 5" in replay.attachments[0].description
    await club.alice.click(replay, label="▶")
    assert "move 1 of" in replay.content and "**Alice** plays 4-3" in replay.content

    await club.alice.click(result, label="Rematch")
    again = await club.table()
    assert again.is_open and write_xgid(again.match) == xgid


async def test_a_double_tap_starts_one_game_and_the_next_member_gets_a_thread(club):
    pasted = await paste(club, OPENING_31)
    await club.alice.click(pasted, label=PLAY)
    assert "The current board" in refusal(await club.alice.click(pasted, label=PLAY))
    assert "**Bob** challenges" in (await club.bob.click(pasted, label=PLAY)).response.content


@pytest.mark.parametrize("course", [False, True])
async def test_three_taps_in_a_busy_channel_start_one_game(club, course):
    await club.start()
    if course:
        card, label = (
            (await club.forge(club.carol, "exercise:0:0:end")).response,
            "Play the computer",
        )
    else:
        card, label = await paste(club, OPENING_31), PLAY
    await together(club, *(club.carol.click(card, label=label) for _ in range(3)))
    (only,) = await club.core.matches.open_for(club.carol.id)
    thread = (await club.core.matches.table(only)).place.channel_id
    assert f"already, in <#{thread}>" in refusal(await club.carol.click(card, label=label))


async def test_neither_helps_with_a_board_in_play(club, rolls):
    rolls(31)
    await club.start()
    await club.alice.slash(club.channel, "move", notation="13/9")
    pasted = await paste(club, write_xgid((await club.table()).match))
    for label in (VOTE, PLAY):
        assert "playing that position" in refusal(await club.bob.click(pasted, label=label))


async def test_neither_gives_todays_puzzle_away(club):
    await club.bob.slash(club.channel, "puzzle")
    today = await club.features.training.puzzles.of_today(club.guild.id, None, None)
    pasted = await paste(club, write_xgid(today.poll.match))
    for label in (VOTE, PLAY):
        assert "today's puzzle" in refusal(await club.bob.click(pasted, label=label))


async def test_a_cube_beyond_the_bots_limit_is_refused(club):
    pasted = await paste(club, f"{START}:6:1:1:D:0:0:0:0:10")
    assert "above 64" in refusal(await club.alice.click(pasted, label=PLAY))
