import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageChops

from bot.backgammon.rules import Color, Phase
from bot.render.board.layout import HEIGHT, PLATE
from bot.render.drawing import fonts
from bot.render.drawing.lettering import line
from bot.render.drawing.names import legible
from tests.render.scenes import match, picture

SHAPED = ["محمد علي", "שרה Cohen", "प्रिया"]


@pytest.mark.parametrize(
    "name", ["Zoë Nguyễn", "Ольга", "Νίκος", "田中さん", "김민준", "สมชาย", "♟ 😀"]
)
def test_a_name_that_the_fonts_have_is_kept(name):
    assert legible(name, "Black") == name


@pytest.mark.parametrize("name", SHAPED)
def test_a_joined_or_reversed_script_is_kept_only_where_it_can_be_shaped(name, monkeypatch):
    monkeypatch.setattr(fonts, "CAN_SHAPE", True)
    assert legible.__wrapped__(name, "Black") == name
    monkeypatch.setattr(fonts, "CAN_SHAPE", False)
    assert legible.__wrapped__(name, "Black") in ("Black", "Cohen")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("𝓕𝓪𝓷𝓬𝔂", "Fancy"),
        ("Ann 🦄", "Ann"),
        ("A\x00n\u202en\u200b\nLee\ud800", "Ann Lee"),
        ("Z\u0337\u0322\u031b\u0316ed", "Zed"),
        ("தமிழ் K", "Black"),
        ("🦄🦄", "Black"),
        ("\u3164\u2800", "Black"),
        ("", "Black"),
    ],
)
def test_what_cannot_be_drawn_is_left_out(name, shown):
    assert legible(name, "Black") == shown


@pytest.mark.parametrize("face", fonts.FACES)
def test_each_font_is_known_to_lack_what_it_lacks(face):
    assert not fonts.covers(face, "𓀀")


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(st.characters(max_codepoint=0x1FFFF), max_size=32))
def test_any_name_has_a_font_for_every_character_and_fits(name):
    shown = legible(name, "Black")
    assert all(fonts.face_for(character) for character in shown)
    assert 4 < line(shown, 36, 200).size[0] <= 200


@pytest.mark.parametrize("name", ["W" * 32, "張" * 32, "ﷺ" * 32, "ש" * 32, "x" * 5000])
def test_a_long_name_leaves_the_pips_score_and_board_alone(name):
    state = match(phase=Phase.DOUBLED, turn=Color.WHITE, score=(6, 6))
    changed = ImageChops.difference(picture(state), picture(state, names=(name, "White")))
    _, top, right, _ = changed.getbbox() or (0, HEIGHT, 0, 0)
    assert top >= HEIGHT - PLATE
    assert right < 660
