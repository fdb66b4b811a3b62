import pytest

from bot.backgammon.notation import read_id, write_play, write_xgid
from bot.backgammon.rules import OFF, Dice
from bot.narration.lessons import LESSONS, topic_named

each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


@each_lesson
def test_a_lesson_fits_a_phone_and_keeps_its_stars_from_markdown(lesson):
    assert len(lesson.text) < 1200
    assert "*" not in "".join(lesson.text.split("`")[::2]).replace("**", "")


@each_lesson
def test_a_lesson_shows_a_possible_position(lesson):
    match = lesson.scene.match
    position = read_id(write_xgid(match), match.terms.variant).game.position
    assert position == match.game.position
    assert not position.has_contact or position.mine[OFF] == position.theirs[OFF] == 0


@pytest.mark.parametrize("topic", ["movement", "bearing-off", "notation", "strategy", "equity"])
def test_the_text_names_the_play_that_the_board_marks(topic):
    lesson = LESSONS[topic]
    _, steps = lesson.scene.last_play
    dice = Dice(*(step.die for step in steps))
    assert f"played `{write_play(lesson.scene.position, dice, steps)}`" in lesson.text


def test_the_boards_show_the_rules_they_are_about():
    assert LESSONS["crawford"].scene.match.game.crawford
    assert LESSONS["jacoby"].scene.match.jacoby_in_force


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("beaver", "cube"),
        ("gammon", "bearing-off"),
        ("Hypergammon", "variants"),
        ("hyper", "variants"),
        ("the Crawford rule", "crawford"),
        ("topic: bear off", "bearing-off"),
        ("double", "cube"),
        ("doubles", "movement"),
        ("PR?", "equity"),
        ("chess", None),
        ("a", None),
        ("", None),
    ],
)
def test_a_word_finds_its_lesson(text, topic):
    assert topic_named(text) == topic


def test_every_key_and_title_finds_its_own_lesson():
    for key, lesson in LESSONS.items():
        assert topic_named(key) == topic_named(lesson.title) == key
