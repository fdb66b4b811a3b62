"""Stepping through a match or a file, with its mistakes marked."""

import asyncio
import io
import re

import pytest
from PIL import Image

from bot.backgammon.engine import Engine
from bot.backgammon.notation.files import read_match
from bot.features.coach.chat import replay_pages as replay_views
from bot.features.training.model.decision import black_to_act
from tests.backgammon.engine.situations import needs_bgsage
from tests.chat.club import DAY, buttons, labels, refusal
from tests.features.coach.test_coach import exported, pages, short_match, upload


async def test_a_replay_steps_through_the_games_and_posts_a_gif(club, rolls):
    rolls(31, 13)
    await club.start()
    await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    await club.bob.slash(club.channel, "double")
    await club.alice.slash(club.channel, "drop")
    await club.alice.slash(club.channel, "resign", what="match")

    replay = (await club.carol.click(club.last(), label="Replay")).response
    assert "Game 1 of 2 · move 0 of 2" in replay.content
    told = []
    for label in ("▶", "▶", "⏭", "▶", "◀", "⏮"):
        await club.carol.click(replay, label=label)
        told.append(replay.content.splitlines()[2])
        assert replay.attachments
    assert told == [
        "**Alice** plays 3-1: `8/5 6/5`",
        "**Bob** doubles to 2.",
        "**Alice** drops.",
        "Game 2: **Bob** throws 3 against 1, and starts.",
        "**Alice** drops.",
        "Game 1: **Alice** throws 3 against 1, and starts.",
    ]

    posted = (await club.carol.click(replay, label=labels(replay)[-1])).response
    assert not posted.ephemeral
    assert Image.open(io.BytesIO(await posted.attachments[0].read())).n_frames == 4


async def test_a_replay_jumps_to_any_game(club, monkeypatch):
    monkeypatch.setattr(replay_views, "_GAMES_A_PAGE", 3)
    table = await club.start(length=25)
    for _ in range(3):
        await club.on_turn(table).slash(club.channel, "resign", what="backgammon")
        table = await club.table()
    replay = (await club.carol.slash(club.channel, "replay", match=table.id)).response
    await club.carol.click(replay, label="Go to game…")
    assert labels(replay)[:-2] == ["1", "2", "3"]
    await club.carol.click(replay, label="Next ▶")
    assert labels(replay)[:-2] == ["4"]
    await club.carol.click(replay, label="4")
    assert "Game 4 of 4 · move 0" in replay.content


async def test_the_end_of_an_expired_session_is_no_game_of_its_own(club):
    table = await club.start(format="session")
    await club.on_turn(table).slash(club.channel, "resign", what="backgammon")
    await club.take_turn()
    while (table := await club.table()).is_open:
        await club.wait(10 * DAY)
    replay = (await club.carol.slash(club.channel, "replay")).response
    assert "Game 1 of 2" in replay.content


async def marks(member, replay):
    """What each press of the button shows, until it is greyed out."""
    found = []
    while not next(b for b in buttons(replay) if b.label == "Next mistake").disabled:
        await member.click(replay, label="Next mistake")
        found.append("\n".join(replay.content.splitlines()[2:]))
    return found


@needs_bgsage
async def test_a_replay_marks_each_mistake_of_a_match_and_of_its_file(club, rolls):
    await short_match(club, rolls)
    await club.alice.slash(club.channel, "analyze")
    review = await club.features.coach.review_of(1)
    found = await marks(club.bob, (await club.bob.slash(club.channel, "replay")).response)
    assert len(found) == len(review.mistakes) >= 3
    assert found[0].startswith(
        "**Alice** plays 3-1: `13/9`\n❌ A blunder: `13/9`\nBest: `8/5 6/5` · "
    )
    assert found[-1].startswith("**Bob** doubles to 2.\n❌ A blunder: `double`\nBest: `no double`")

    await upload(club, await exported(club))
    ((review_id,),) = await club.core.database.rows("SELECT id FROM reviews WHERE file NOTNULL")
    replay = (await club.forge(club.carol, f"refile:0:0:{review_id}:1")).response
    assert replay.content.startswith("Uploaded file: **Alice** against **Bob**")
    assert await marks(club.carol, replay) == found
    posted = (await club.carol.click(replay, label=labels(replay)[-1])).response
    assert posted.attachments[0].filename == "file-game-1.gif"

    elsewhere = club.guild.create_text_channel("elsewhere")
    for forged in (f"refile:0:0:{review_id}:0", f"frame:0:0:0:1:on:{review_id}:0"):
        assert "no such match" in refusal(await club.forge(club.carol, forged, elsewhere))


@needs_bgsage
@pytest.mark.parametrize("uploaded", [False, True])
async def test_a_mistake_and_the_replay_lead_to_each_other_and_number_moves_alike(
    club, rolls, uploaded
):
    await short_match(club, rolls)
    summary = (await club.carol.slash(club.channel, "analyze")).response
    if uploaded:
        summary = await upload(club, await exported(club))
    page, moves = await pages(club.carol, summary), []
    for _ in range(3):
        before = page.content
        (move,) = re.findall(r"Game 1, (move \d+)", before)
        (verdict,) = re.findall("❌.*", before)
        await club.carol.click(page, label="Replay")
        assert f"Game 1 of 1 · {move} of" in page.content and verdict in page.content
        await club.carol.click(page, label="Explain")
        assert page.content == before
        moves.append(move)
        if len(moves) < 3:
            await club.carol.click(page, label="Next ▶")
    assert sorted(moves) == ["move 1", "move 2", "move 4"]


@needs_bgsage
async def test_next_mistake_passes_over_the_open_puzzle(club, rolls, monkeypatch):
    await short_match(club, rolls)
    summary = (await club.carol.slash(club.channel, "analyze")).response
    analysis = await club.features.coach.analysis(1)
    bobs_play = sorted(analysis.review.mistakes, key=lambda each: each.index)[1]
    puzzle = black_to_act(await club.features.coach.before(analysis, bobs_play))
    monkeypatch.setattr("bot.features.training.service.choosing.starter_set", lambda: [puzzle])
    early = (await club.carol.slash(club.channel, "replay")).response
    await club.carol.click(early, label="Next mistake")
    await club.alice.slash(club.channel, "puzzle")

    late = (await club.carol.slash(club.channel, "replay")).response
    for replay in (early, late):
        found = await marks(club.carol, replay)
        assert "`double`" in found[-1] and not any("6/2" in each for each in found)
    page = await pages(club.bob, summary)
    await club.bob.click(page, label="Next ▶")
    assert "today's puzzle" in page.content and "Replay" not in labels(page)


@needs_bgsage
async def test_a_board_that_is_in_play_is_not_marked(club, rolls):
    await short_match(club, rolls)
    await club.alice.slash(club.channel, "analyze")
    await short_match(club, rolls, finish=False)
    found = await marks(club.bob, (await club.bob.slash(club.channel, "replay")).response)
    assert "Best:" in found[0]
    assert not any("double" in each for each in found)


@needs_bgsage
@pytest.mark.long
async def test_the_export_and_resumed_analysis_of_a_voided_match_say_so(club, rolls, monkeypatch):
    async def exported():
        return await (await club.alice.slash(club.channel, "export")).response.attachments[0].read()

    async def interrupted(*_, **__):
        await club.env.external_wait(asyncio.Event().wait(), reason="the restart")

    mod = club.join("Mod", moderator=True)
    await mod.slash(club.channel, "config", reviews=False)  # so that there is one to interrupt
    await short_match(club, rolls)
    before = await exported()
    await mod.click((await mod.slash(club.channel, "void", match=1)).response, label="Void it")
    after = await exported()
    assert (b"Voided" in before, b'; [Event "Voided match"]' in after) == (False, True)
    assert read_match(after).games == read_match(before).games
    with monkeypatch.context() as patch:
        patch.setattr(Engine, "review", interrupted)
        message = (await club.alice.slash(club.channel, "analyze")).response
    assert message.content.startswith("Analysing")
    await club.restart()
    assert message.content.startswith("**Analysis of match #1** · **voided**")


@needs_bgsage
async def test_the_analysis_of_a_voided_match_says_so_on_every_page(club, rolls):
    await short_match(club, rolls)
    mod = club.join("Mod", moderator=True)
    await mod.click((await mod.slash(club.channel, "void", match=1)).response, label="Void it")
    summary = (await club.alice.slash(club.channel, "analyze", match=1)).response
    assert "#1 is voided" in summary.content
    page = (await club.alice.click(summary, label=labels(summary)[0])).response
    await club.alice.click(page, label="Next ▶")
    assert ("Mistake 2 of" in page.content, "**voided**" in page.content) == (True, True)
