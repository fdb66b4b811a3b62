"""Decisions graded as they are made."""

import asyncio

import pytest

from bot.backgammon.engine import Engine
from tests.backgammon.engine.situations import needs_bgsage
from tests.chat.club import buttons, refusal
from tests.features.training.chat.answering import exported

pytestmark = needs_bgsage


async def start(club, rolls, hints=True, grades=True):
    rolls(31, 31, 42)
    await club.alice.slash(club.channel, "preferences", grades=grades)
    await club.start(length=5, hints=hints)


async def move(club, member, notation):
    """The grade that follows the move, if any."""
    result = await member.slash(club.channel, "move", notation=notation)
    shown = filter(None, [result.response, *result.followups])
    return next((each for each in shown if "PR" in each.content), None)


async def test_each_decision_is_graded_in_private_with_the_pr_of_the_review(
    club, rolls, monkeypatch
):
    monkeypatch.setattr("bot.backgammon.engine.performance.FEWEST_DECISIONS", 2)
    await start(club, rolls)
    first = await move(club, club.alice, "13/9")
    assert first.ephemeral and "A blunder: `13/9`\nBest: `8/5 6/5`" in first.content
    assert "Decisions graded so far: 1." in first.content and "blunder" not in club.last().content
    assert "someone else" in refusal(await club.forge(club.bob, buttons(first)[0].custom_id))
    await club.bob.slash(club.channel, "roll")
    assert await move(club, club.bob, "8/5 6/5") is None

    await club.restart()
    await club.alice.slash(club.channel, "roll")
    second = await move(club, club.alice, "8/4 6/4")
    await club.alice.click(first, label="Explain")
    assert "A blunder: `13/9`" in first.content and "1. 8/5 6/5" in first.content
    await club.bob.slash(club.channel, "resign", what="match")
    await club.carol.slash(club.channel, "analyze")
    alice = (await club.features.coach.review_of(1)).players[0]
    assert f"Your PR so far is {alice.pr:.1f}, over {alice.decisions} decisions" in second.content


async def test_a_move_that_is_undone_and_the_one_in_its_place_are_each_explained(club, rolls):
    await start(club, rolls)
    undone = await move(club, club.alice, "13/9")
    await club.alice.click(club.last(), label="Undo my move")
    await club.bob.send(club.channel, "yes")
    second = await move(club, club.alice, "24/20")
    for grade, play in ((undone, "13/9"), (second, "24/20")):
        await club.alice.click(grade, label="Explain")
        assert f"`{play}`" in grade.content and "1. 8/5 6/5" in grade.content


async def test_a_tapped_move_is_graded_beside_the_board(club, rolls):
    await start(club, rolls)
    await club.alice.slash(club.channel, "preferences", confirm_taps=False)
    await club.alice.click(club.last(), label="8/5")
    result = await club.alice.click(club.last(), label="6/5")
    grade = [result.response, *result.followups][-1]
    assert grade.ephemeral and "✅" in grade.content and "✅" not in club.last().content


async def test_the_grade_of_a_typed_move_waits_behind_a_button(club, rolls):
    await start(club, rolls)
    await club.alice.send(club.channel, "13/9")
    public = club.channel.history()
    (offer,) = (each for each in public if "Your grade is ready" in each.content)
    assert not any("blunder" in each.content for each in public if each.id >= offer.id)
    assert "someone else" in refusal(await club.bob.click(offer, label="Show me"))
    assert "A blunder" in refusal(await club.alice.click(offer, label="Show me"))


@pytest.mark.parametrize(("hints", "grades"), [(False, True), (True, False)])
async def test_grades_need_both_hints_and_the_preference(club, rolls, hints, grades):
    await start(club, rolls, hints, grades)
    assert await move(club, club.alice, "13/9") is None
    assert (await exported(club, club.alice))["grades"] == []


async def test_erasing_takes_the_grades_and_one_under_way(club, rolls, monkeypatch):
    async def erased_meanwhile(*args):
        await asyncio.create_task(club.features.privacy.erase(club.alice.id, 1))
        return await grade(*args)

    await start(club, rolls)
    await move(club, club.alice, "13/9")
    assert len((await exported(club, club.alice))["grades"]) == 1
    await club.take_turn()
    await club.take_turn()
    await club.take_turn()
    grade = Engine.grade
    monkeypatch.setattr(Engine, "grade", erased_meanwhile)
    assert await move(club, club.alice, "8/4 6/4") is None
    assert await club.core.database.rows("SELECT * FROM grades") == []
