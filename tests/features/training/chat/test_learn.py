"""The course, as a newcomer takes it."""

import json

import pytest

from bot.backgammon.engine import why_unavailable
from bot.backgammon.notation.moves import plan_taps
from bot.backgammon.rules import BACKGAMMON
from bot.features.training.model.course import COURSE
from tests.chat.club import labels, refusal

ANSWERS = {
    "run": ["24/13"],
    "blocked": ["24/16"],
    "doubles": ["9/6(2)", "8/5(2)"],
    "hit": ["24/14*"],
    "enter": ["bar/21 13/7*"],
    "home": ["8/6 5/off"],
    "finish": ["4/off 2/off"],
    "point": ["8/5", "6/5"],
    "prime": ["13/7", "8/7"],
    "double": ["Double"],
    "take": ["Take"],
    "drop": ["Drop"],
}


async def learn(club, member=None):
    page = (await (member or club.alice).slash(club.channel, "learn")).response
    assert page.ephemeral
    return page


async def test_the_course_is_taken_by_taps_to_its_end(club):
    page = await learn(club)
    for key, exercise in COURSE.items():
        assert str(exercise.task) in page.content
        assert page.attachments
        for label in ANSWERS[key]:
            await club.alice.click(page, label=label)
        assert str(exercise.if_right) in page.content
        await club.alice.click(page, label="Next ▶")
    assert "You can play backgammon" in (await learn(club)).content
    await club.alice.click(page, label="Start again")
    assert "1/12" in page.content


async def test_a_wrong_answer_is_shown_and_explained_and_not_counted(club):
    page = await learn(club)
    await club.alice.click(page, label="13/8 13/7")
    assert str(COURSE["run"].if_wrong) in page.content
    assert "moved 13 to 7, 13 to 8" in page.attachments[0].description
    assert "1/12" in (await learn(club)).content
    await club.alice.click(page, label="Try again")
    assert "24/13" in labels(page)


async def test_a_step_can_be_taken_back(club):
    page = (await club.forge(club.alice, "exercise:0:0:point")).response
    before = labels(page)
    await club.alice.click(page, label="8/5")
    await club.alice.click(page, label="Undo")
    assert labels(page) == before


async def test_each_persons_place_is_remembered_exported_and_erased(club):
    await club.alice.click(await learn(club), label="24/13")
    await club.restart()
    assert "2/12" in (await learn(club)).content
    assert "1/12" in (await learn(club, club.bob)).content
    data = json.loads(await club.features.privacy.export(club.alice.id))
    assert data["course"] == [{"solved": "run"}]
    await club.features.privacy.erase(club.alice.id, 1)
    assert "1/12" in (await learn(club)).content


async def test_a_typed_course_goes_on_in_private_for_whoever_taps(club):
    await club.alice.send(club.channel, "!learn")
    public = club.last()
    assert "Right!" in refusal(await club.bob.click(public, label="24/13"))
    assert club.last().content == public.content


@pytest.mark.parametrize("details", ["gone:", "run:y1", "run:y6", "take:double"])
async def test_a_button_that_was_never_offered_solves_nothing(club, details):
    assert "Right!" not in refusal(await club.forge(club.alice, f"answer:0:0:lesson:{details}:0"))
    assert await club.features.training.course.last_solved(club.alice.id) is None


def test_every_exercise_has_room_for_the_steps_of_both_dice():
    games = [exercise.match.game for exercise in COURSE.values()]
    assert not any(plan_taps(game.position, game.dice).other_die for game in games if game.dice)


@pytest.mark.skipif(bool(why_unavailable(BACKGAMMON)), reason="needs the engine")
async def test_the_course_ends_in_a_game_with_hints_and_the_tutor(club):
    end = (await club.forge(club.alice, "exercise:0:0:end")).response
    await club.alice.click(end, label="Play the computer")
    table = await club.table()
    assert (table.conditions.hints, table.conditions.rated, table.terms.cube) == (
        True,
        False,
        False,
    )
    assert table.computer is not None
    assert club.last().attachments
    assert (await club.core.settings.preferences(club.alice.id)).tutor
    assert "The current board" in refusal(await club.alice.click(end, label="Play the computer"))


async def test_the_course_takes_typed_answers(club):
    await learn(club)
    await club.alice.send(club.channel, "13/8 13/7")
    assert "Not quite" in club.last().content
    await club.alice.send(club.channel, "24/13")
    assert "Right!" in club.last().content
    await learn(club)
    await club.alice.send(club.channel, "!move 24/16")
    assert "3/12" in (await learn(club)).content
