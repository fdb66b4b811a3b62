"""The computer opponent and the coach, with the real engine at its lowest depth."""

import asyncio
import os
import signal
from dataclasses import replace

import pytest

from bot.domain.status import Status
from bot.engine import Engine, Failed, why_unavailable
from bot.engine.review import PlayerReview
from bot.notation import write_xgid
from bot.rules import BACKGAMMON, Color
from tests.chat.club import labels, refusal

pytestmark = pytest.mark.skipif(bool(why_unavailable(BACKGAMMON)), reason="bgsage is not available")


async def challenge(club, **terms):
    terms = {"opponent": club.computer, "level": "master", **terms}
    return (await club.alice.slash(club.channel, "challenge", **terms)).response


async def test_the_computers_turn_and_my_prompt_are_one_message(club, rolls):
    rolls(13, 42, 61)
    first = await challenge(club)
    assert (await club.table()).seed.fingerprint in first.content
    assert "**Computer** plays 3-1: `8/5 6/5`" in first.content
    assert f"{club.alice.mention}, roll, or double" in first.content

    await club.alice.slash(club.channel, "roll")
    before = club.count()
    turn = (await club.alice.slash(club.channel, "move", notation="8/4 6/4")).response
    assert "**Alice** plays 4-2: `8/4 6/4`\n**Computer** plays 6-1: `13/7 8/7`" in turn.content
    assert club.count() == before + 1


@pytest.mark.parametrize(
    "terms",
    [
        {"length": 2},
        {"variant": "nackgammon", "beavers": True, "level": "beginner"},
        {"variant": "hypergammon", "length": 3, "level": "advanced"},
    ],
)
async def test_a_whole_match_is_unrated_checkable_and_can_be_analysed(club, terms):
    await challenge(club, **terms)
    assert (await club.play_out()).status is Status.FINISHED
    result = club.last()
    assert await club.service.database.rows("SELECT * FROM standings") == []
    assert (
        "check out: every" in (await club.alice.click(result, label="Verify dice")).response.content
    )
    assert "Computer (White)" in (await club.alice.click(result, label="Analyze")).response.content


async def test_it_answers_doubles_and_resignations(club, rolls):
    rolls(31, 21)
    await club.alice.send(club.channel, "!challenge computer master 7")
    offer = await club.alice.slash(club.channel, "resign", what="gammon")
    assert "**Computer** accepts the resignation" in offer.response.content
    await club.alice.slash(club.channel, "move", notation="24/21")
    doubled = (await club.alice.slash(club.channel, "double")).response
    assert "**Computer** takes" in doubled.content
    assert "is aborted" in (await club.alice.slash(club.channel, "abort")).response.content


async def test_it_carries_on_after_a_restart_in_its_turn(club, rolls, monkeypatch):
    rolls(31, 42)
    await challenge(club)

    async def broken(*_):
        raise Failed("down")

    monkeypatch.setattr(club.service.engine, "decide", broken)
    answer = await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    assert "match is saved" in answer.response.content
    await club.restart()
    assert "`8/5 6/5`\n**Computer** plays 4-2: `8/4 6/4`" in club.last().content


async def test_a_killed_worker_loses_no_match(club, rolls):
    rolls(13)
    await challenge(club, length=1)
    os.kill(club.service.engine.worker_pid, signal.SIGKILL)
    assert "**Computer**" in (await club.take_turn()).response.content


async def test_where_the_engine_is_missing_people_still_play(club, monkeypatch):
    monkeypatch.setattr(
        "bot.engine.availability.why_unavailable", lambda _: "No engine on this machine."
    )
    assert (await challenge(club)).content == "No engine on this machine."
    table = await club.finish()
    assert "No engine" in refusal(await club.alice.slash(club.channel, "analyze"))
    xgid = write_xgid(table.progress.recent_events[0].before)
    assert "No engine" in refusal(await club.alice.slash(club.channel, "hint", id=xgid))


async def test_hints_against_the_computer_and_where_the_terms_allow(club, rolls):
    rolls(31, 31)
    board = await challenge(club)
    assert "1. 8/5 6/5" in refusal(await club.alice.click(board, label="Hint"))
    other = club.guild.create_text_channel("other")
    await club.start(channel=other, hints=True)
    await club.alice.slash(other, "move", notation="8/5 6/5")
    assert "should not double" in refusal(await club.bob.slash(other, "hint"))
    assert "not your turn" in refusal(await club.alice.slash(other, "hint"))
    await club.bob.send(other, "!hint")
    assert "should not double" in refusal(await club.bob.click(club.last(other), label="Show me"))


@pytest.mark.parametrize(
    ("terms", "reason"),
    [({}, "leaderboard"), ({"format": "single"}, "leaderboard"), ({"rated": False}, "terms")],
)
async def test_no_hints_between_people(club, rolls, terms, reason):
    rolls(31)
    await club.start(**terms)
    assert "Hint" not in labels(club.last())
    assert reason in refusal(await club.alice.slash(club.channel, "hint"))


async def test_the_engine_keeps_off_a_live_board_however_it_is_asked(club, rolls):
    rolls(31)
    opening = write_xgid((await club.start()).match)
    assert "1. 8/5 6/5" in refusal(await club.carol.slash(club.channel, "hint", id=opening))
    await club.alice.slash(club.channel, "move", notation="13/9")
    live = write_xgid((await club.table()).match)
    board = live[5:31]
    disguises = [
        live,
        f"XGID={board}:1:1:1:66:4:2:0:9:10",
        f"XGID={board[::-1].swapcase()}:0:0:1:52:0:0:0:0:10",
    ]
    for xgid in disguises:
        assert "in play" in refusal(await club.carol.slash(club.channel, "hint", id=xgid))
    assert "over" in refusal(await club.bob.slash(club.channel, "analyze"))
    export = await (await club.bob.slash(club.channel, "export")).response.attachments[0].read()
    upload = await club.bob.slash(club.channel, "analyze", file=("live.mat", export))
    assert "in play" in upload.response.content

    await club.bob.slash(club.channel, "resign", what="match")
    assert "1. " in refusal(await club.carol.slash(club.channel, "hint", id=disguises[2]))


async def test_an_analysis_is_paged_stored_and_counted_in_stats(club, monkeypatch):
    await club.start(length=1)
    for _ in range(40):
        await club.take_turn()
    await club.bob.slash(club.channel, "resign", what="match")
    result = club.last()
    summary = (await club.carol.click(result, label="Analyze")).response
    assert all(words in summary.content for words in ("Alice (Black)", "PR ", "Cube", "Luck"))
    assert summary.attachments[0].filename == "chances.png"
    text = summary.content

    await club.carol.click(summary, label="Costliest mistakes ▶")
    assert "Played:" in summary.content
    assert "A blunder by" in summary.content
    assert "Score: **Alice** 0, **Bob** 0, to 1." in summary.content
    assert summary.attachments[0].filename == "mistake.png"
    await club.restart()
    await club.bob.click(summary, label="Next ▶")
    assert "Mistake 2 of" in summary.content

    assert (await club.bob.slash(club.channel, "analyze")).response.content == text
    assert club.service.engine.worker_pid is None

    black = (await club.service.coach.analysis(1)).review.players[Color.BLACK]
    stats = (await club.alice.slash(club.channel, "stats")).response.content
    assert f"PR {black.pr:.1f} (beginner) over 1 analysed match" in stats

    async def by_pr():
        return (await club.alice.slash(club.channel, "leaderboard", table="pr")).response.content

    assert "Nobody is listed" in await by_pr()
    analysis = await club.service.coach.analysis(1)
    longer = replace(analysis.review, players=(PlayerReview(5, 250), PlayerReview(2, 250)))
    await club.service.coach.keep(analysis, longer)
    assert "`1.` **Bob** 🥇 · PR 4.0 · 250 decisions\n`2.` **Alice** 🥈 · PR 10.0" in await by_pr()
    await club.join("Mod", moderator=True).slash(club.channel, "void", match=1)
    assert "Nobody is listed" in await by_pr()


async def test_an_analysis_shows_progress_and_survives_a_restart(club, monkeypatch):
    await club.start(length=1)
    await club.take_turn()
    await club.bob.slash(club.channel, "resign", what="match")

    async def interrupted(self, games, user, progress):
        club.wall.skipped += 6
        progress(1, 2)
        await club.env.external_wait(asyncio.Event().wait(), reason="the restart")

    with monkeypatch.context() as patch:
        patch.setattr(Engine, "review", interrupted)
        message = (await club.alice.slash(club.channel, "analyze")).response
        assert message.content == "Analysing… ▰▰▰▰▰▱▱▱▱▱ 50%"
        assert "already" in refusal(await club.bob.slash(club.channel, "analyze"))
    await club.restart()
    assert "Analysis of match #1" in message.content


async def test_an_uploaded_file_is_analysed_once(club):
    await club.start(length=1)
    await club.take_turn()
    await club.bob.slash(club.channel, "resign", what="match")
    export = await (await club.bob.slash(club.channel, "export")).response.attachments[0].read()
    answer = await club.carol.slash(club.channel, "analyze", file=("match.mat", export))
    assert "Analysis of the uploaded file" in answer.response.content

    await club.restart()
    await club.carol.send(club.channel, "!analyze", attachments=[("again.mat", export)])
    assert "Analysis of the uploaded file" in club.last().content
    assert club.service.engine.worker_pid is None

    big = await club.carol.slash(club.channel, "analyze", file=("big.mat", bytes(1_100_000)))
    assert "over 1 MB" in refusal(big)
    junk = await club.carol.slash(club.channel, "analyze", file=("junk.mat", b"hello"))
    assert "match" in junk.response.content
    assert len(await club.service.database.rows("SELECT * FROM reviews")) == 1


async def test_uploads_are_limited_in_length_rate_and_number(club, monkeypatch):
    monkeypatch.setattr("bot.storage.reviews.FILES_KEPT", 2)
    await club.finish()
    export = await (await club.bob.slash(club.channel, "export")).response.attachments[0].read()

    async def upload(data):
        return (
            await club.carol.slash(club.channel, "analyze", file=("a.mat", data))
        ).response.content

    assert "over 3,000 turns" in await upload(b"31: 8/5 6/5\n" * 3001)
    for padding in range(3):
        assert "Analysis of" in await upload(export + b"\n" * padding)
    assert "a lot at once" in await upload(export)
    assert [row["id"] for row in await club.service.database.rows("SELECT id FROM reviews")] == [
        2,
        3,
    ]
