import io
import random
from dataclasses import replace
from itertools import islice

import pytest
from PIL import Image, ImageSequence

from benchmarks.picture import random_turns
from bot.render import board_png, game_gif
from bot.render.board import animation
from tests.render.scenes import opened, pixels

TURNS = list(islice(random_turns(random.Random(5)), 40))


def frames(gif):
    return [pixels(frame) for frame in ImageSequence.Iterator(Image.open(io.BytesIO(gif)))]


def still(scene):
    return opened(board_png(replace(scene, viewer=TURNS[0].seat)))


def test_each_frame_is_the_board_from_one_seat():
    scenes = [*TURNS[:5], TURNS[4]]
    assert frames(game_gif(scenes)) == [still(scene) for scene in scenes]


def test_it_loops_and_rests_on_the_last_frame():
    gif = Image.open(io.BytesIO(game_gif(TURNS[:3])))
    assert gif.info["loop"] == 0
    first, second, last = (frame.info["duration"] for frame in ImageSequence.Iterator(gif))
    assert first == second < last


def test_a_tenth_of_400_turns_takes_under_a_tenth_of_the_limit():
    assert len(game_gif(TURNS)) < animation.LARGEST / 10


def test_a_game_too_long_skips_frames_but_keeps_its_ends(monkeypatch):
    limit = len(game_gif(TURNS[:8])) - 1
    monkeypatch.setattr(animation, "LARGEST", limit)
    gif = game_gif(TURNS[:8])
    first, *between, last = frames(gif)
    assert len(gif) < limit
    assert len(between) < 6
    assert (first, last) == (still(TURNS[0]), still(TURNS[7]))


def test_no_scenes_is_an_error():
    with pytest.raises(ValueError, match="at least one"):
        game_gif([])
