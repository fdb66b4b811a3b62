"""Hints, reviews and their pages, with the real engine at its lowest depth."""

import asyncio
from dataclasses import replace

import pytest

from bot.backgammon.engine import Engine, PlayerReview, Unavailable
from bot.backgammon.notation import write_xgid
from bot.backgammon.notation.files import LARGEST_FILE
from bot.backgammon.rules import Color
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message
from tests.backgammon.engine.situations import needs_bgsage
from tests.chat.club import buttons, labels, refusal

pytestmark = needs_bgsage

START = "XGID=-b----E-C---eE---c-e----B-"
# Bob makes the two worst mistakes, one of them with the cube.
PLAYS = [
    ("alice", "13/9"),
    ("bob", "roll"),
    ("bob", "6/2"),
    ("alice", "roll"),
    ("alice", "8/4 6/4"),
]


async def short_match(club, rolls, finish=True):
    rolls(31, 31, 42)
    await club.start(length=5)
    for name, play in PLAYS:
        await getattr(club, name).send(club.channel, "!roll" if play == "roll" else f"!move {play}")
    if finish:
        await club.bob.slash(club.channel, "double")
        await club.alice.slash(club.channel, "take")
        await club.bob.slash(club.channel, "resign", what="match")


async def exported(club):
    return await (await club.bob.slash(club.channel, "export")).response.attachments[0].read()


async def upload(club, data):
    return (await club.carol.slash(club.channel, "analyze", file=("a.mat", data))).response


async def pages(member, summary):
    return (await member.click(summary, custom_id=buttons(summary)[0].custom_id)).response


async def test_namesakes_are_told_apart_by_colour(club, rolls):
    await short_match(club, rolls)
    summary = await upload(club, (await exported(club)).replace(b"Bob", b"Alice"))
    assert {"I was Black", "I was White"} <= set(labels(summary))
    assert {"Black", "White"} <= set(labels(await pages(club.carol, summary)))


@pytest.mark.long
async def test_a_hint_draws_the_best_play_and_can_look_deeper(club):
    xgid = f"{START}:0:0:1:31:0:0:0:0:10"
    hint = (await club.alice.slash(club.channel, "hint", id=xgid)).response
    assert hint.ephemeral and xgid in hint.content
    assert "Win  Gam   Win  Gam\n1. 8/5 6/5\n" in hint.content
    assert "8 to 5, 6 to 5" in hint.attachments[0].description

    deeper = (await club.alice.click(hint, label="Look deeper")).response
    assert deeper.ephemeral and deeper.content.startswith("A short rollout, of 36 trials")
    assert "1. 8/5 6/5" in deeper.content and labels(deeper) == ["Equity, cost and PR"]
    assert "**Equity** is" in refusal(await club.alice.click(deeper, label="Equity, cost and PR"))


@pytest.mark.parametrize(
    "details",
    [
        "nonsense:True:0",
        f"{START[5:]},0,0,1,31,0,0,0,0,10:True:99",
        f"{START[5:]},0,0,1,00,0,0,0,0,10:True:take",
    ],
)
async def test_a_forged_look_deeper_is_refused(club, details):
    assert "rollout" not in refusal(await club.forge(club.alice, f"rollout:0:0:{details}"))


async def test_each_reader_pages_privately_with_their_own_mistakes_first(club, rolls):
    await short_match(club, rolls)
    summary = (await club.carol.click(club.last(), label="Analyze")).response
    text = summary.content
    assert labels(summary) == ["See 3 mistakes ▶", "Equity, cost and PR"]
    assert summary.attachments[0].filename == "chances.png"

    alices, bobs = await pages(club.alice, summary), await pages(club.bob, summary)
    assert alices.ephemeral and summary.content == text
    assert "**Mistake 1 of 3** · **Alice** · Game 1, move 1\n" in alices.content
    assert "**Black to play 3-1**\n❌ A blunder: `13/9`" in alices.content
    assert "`8/5 6/5` makes the 5 point, and `13/9` does not." in alices.content
    assert "13/9 (-0." in alices.content
    assert alices.attachments[0].filename == "mistake.png"
    assert "**Mistake 1 of 3** · **Bob**" in bobs.content

    await club.restart()
    await club.alice.click(alices, label="Next ▶")
    assert "**Mistake 2 of 3** · **Bob**" in alices.content and "1 of 3" in bobs.content
    await club.alice.click(alices, label="Cube only")
    assert "Mistake 1 of 1" in alices.content and "White should not double." in alices.content
    assert "Double, take" in alices.content and alices.attachments[0].filename == "board.png"
    rolled = (await club.alice.click(alices, label="Look deeper")).response
    assert "A blunder: `double`" in rolled.content and "rollout" in rolled.content
    await club.alice.click(alices, label="Alice")
    assert alices.content == "There is no mistake of that kind."
    await club.alice.click(alices, label="✓ Cube only")
    assert "**Mistake 1 of 1** · **Alice**" in alices.content


async def test_a_page_replays_no_log_and_opens_without_the_engine(club, rolls, monkeypatch):
    await short_match(club, rolls)
    summary = (await club.carol.slash(club.channel, "analyze")).response
    await club.restart()

    async def missing(*_):
        raise Unavailable(Message("The engine is not installed."))

    monkeypatch.delattr(MatchStore, "games")
    monkeypatch.setattr(Engine, "hint", missing)
    page = await pages(club.alice, summary)
    assert "A blunder: `13/9`\nBest: `8/5 6/5` · Cost: 0." in page.content
    assert page.attachments and "Next ▶" in labels(page)


async def test_a_page_shows_the_verdict_while_the_engine_works(club, rolls, monkeypatch):
    await short_match(club, rolls)
    summary = (await club.carol.slash(club.channel, "analyze")).response
    hint, done = Engine.hint, asyncio.Event()

    async def slow(*args):
        await club.env.external_wait(done.wait(), reason="the engine")
        return await hint(*args)

    monkeypatch.setattr(Engine, "hint", slow)
    page = await pages(club.alice, summary)
    assert "Best: `8/5 6/5`" in page.content and page.attachments and labels(page) == []
    done.set()
    await club.env.settle()
    assert "1. 8/5 6/5" in page.content and "Next ▶" in labels(page)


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
        assert "playing that position" in refusal(
            await club.carol.slash(club.channel, "hint", id=xgid)
        )
    forged = f"rollout:0:0:{live[5:].replace(':', ',')}:True:-"
    assert "playing that position" in refusal(await club.forge(club.carol, forged))
    assert "over" in refusal(await club.bob.slash(club.channel, "analyze"))

    await club.bob.slash(club.channel, "resign", what="match")
    assert "1. " in refusal(await club.carol.slash(club.channel, "hint", id=disguises[2]))


async def test_a_file_loses_only_its_live_board_and_only_for_now(club, rolls):
    await short_match(club, rolls, finish=False)
    so_far = await exported(club)
    summary = await upload(club, so_far)
    assert "left out a position that people" in summary.content
    assert (await club.features.coach.analysis(1)).review.players[0].checker_decisions == 1
    await club.bob.slash(club.channel, "resign", what="match")
    summary = await upload(club, so_far)
    assert "left out" not in summary.content
    assert (await club.features.coach.analysis(1)).review.players[0].checker_decisions == 2


@pytest.mark.parametrize(("play", "common"), [("8/5 6/5", True), ("24/20", False)])
async def test_an_opening_in_play_blocks_no_other_game(club, rolls, play, common):
    rolls(31, 31, 42)
    await club.start()
    await club.alice.slash(club.channel, "move", notation=play)
    live = write_xgid((await club.table()).match)
    answer = refusal(await club.carol.slash(club.channel, "hint", id=live))
    assert ("should not double" in answer) == common
    assert ("left out" not in (await upload(club, await exported(club))).content) == common

    other = club.guild.create_text_channel("other")
    dave = club.join("Dave")
    await club.start(club.carol, dave, other, hints=True)
    await club.carol.slash(other, "move", notation=play)
    assert "should not double" in refusal(await dave.slash(other, "hint"))


async def test_a_review_is_stored_and_counted_in_stats(club, monkeypatch):
    await club.start(length=1)
    for _ in range(40):
        await club.take_turn()
    await club.bob.slash(club.channel, "resign", what="match")
    text = (await club.carol.slash(club.channel, "analyze")).response.content
    assert all(words in text for words in ("Alice (Black)", "PR ", "Cube", "Luck"))
    await club.restart()
    monkeypatch.delattr(Engine, "review")
    assert (await club.bob.slash(club.channel, "analyze")).response.content == text

    analysis = await club.features.coach.analysis(1)
    stats = (await club.alice.slash(club.channel, "stats")).response.content
    assert f"PR {analysis.review.players[Color.BLACK].pr:.1f} (beginner)" in stats

    async def by_pr():
        return (await club.alice.slash(club.channel, "leaderboard", table="pr")).response.content

    assert "Nobody is listed" in await by_pr()
    longer = replace(analysis.review, players=(PlayerReview(5, 250), PlayerReview(2, 250)))
    await club.features.coach.keep(analysis, longer)
    assert "`1.` **Bob** 🥇 · PR 4.0 · 250 decisions\n`2.` **Alice** 🥈 · PR 10.0" in await by_pr()
    mod = club.join("Mod", moderator=True)
    await mod.click((await mod.slash(club.channel, "void", match=1)).response, label="Void it")
    assert "Nobody is listed" in await by_pr()


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.long
async def test_an_analysis_shows_progress_and_survives_a_restart(club, monkeypatch, private):
    await club.finish()
    channel = club.guild.create_text_channel("other") if private else club.channel

    async def interrupted(self, games, user, progress, hidden):
        club.wall.skipped += 6
        progress(1, 2)
        await club.env.external_wait(asyncio.Event().wait(), reason="the restart")

    with monkeypatch.context() as patch:
        patch.setattr(Engine, "review", interrupted)
        message = (await club.alice.slash(channel, "analyze", match=1)).response
        assert message.content.startswith("Analysing… ▰▰▰▰▰▱▱▱▱▱ 50%")
        assert "already" in refusal(await club.bob.slash(club.channel, "analyze"))
        assert "already" in refusal(await club.alice.click(message, label="Show the analysis"))
    await club.restart()
    if private:
        await club.alice.click(message, label="Show the analysis")
    assert "Analysis of match #1" in message.content


async def test_an_analysis_finishes_where_the_bot_cannot_reach_the_channel(club, monkeypatch):
    await club.finish()

    async def no_access(*_):
        raise TimeoutError

    monkeypatch.setattr("bot.chat.framework.channels.Channels.edit", no_access)
    assert "Analysis of" in (await club.alice.slash(club.channel, "analyze")).response.content


async def test_an_uploaded_file_is_analysed_once(club, rolls, monkeypatch):
    await short_match(club, rolls)
    export = await exported(club)
    assert "Analysis of the uploaded file" in (await upload(club, export)).content

    await club.restart()
    monkeypatch.delattr(Engine, "review")
    await club.carol.send(club.channel, "!analyze", attachments=[("again.mat", export)])
    assert "Analysis of the uploaded file" in club.last().content

    assert "up to 5 MB" in (await upload(club, bytes(LARGEST_FILE + 1))).content
    assert "match" in (await upload(club, b"hello")).content
    assert len(await club.core.database.rows("SELECT * FROM reviews WHERE file NOTNULL")) == 1


async def test_uploads_are_limited_in_rate_and_number(club, monkeypatch):
    monkeypatch.setattr("bot.features.coach.store.reviews.FILES_KEPT", 2)
    await club.finish()
    export = await exported(club)
    first, *_ = [await upload(club, export + b"\n" * padding) for padding in range(4)]
    assert "Analysis of" in first.content
    assert "too many commands at once" in (await upload(club, export)).content
    kept = await club.core.database.rows("SELECT id FROM reviews")
    assert [row["id"] for row in kept] == [3, 4]
    assert "no longer" in refusal(await club.forge(club.carol, "open mistakes:0:0:1"))
