"""A game as an animated GIF."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import GifImagePlugin, Image, ImageChops

from bot.render.board.palette import UNUSED, palette_of
from bot.render.board.picture import draw_board
from bot.render.scene import Scene
from bot.render.themes import theme_for

LARGEST = 8_000_000
_FRAME_MS = 1200
_LAST_FRAME_MS = 5000
_KEEP_PREVIOUS_FRAME = 1
_TRAILER = b";"


def game_gif(scenes: Sequence[Scene], rest: float = 0) -> bytes:
    """Seen throughout as the first scene is. A game too long to fit skips frames.

    Pillow's encoder holds the interpreter's lock. Resting after each frame, for `rest` times as
    long as it took, lets other threads work.
    """
    if not scenes:
        raise ValueError("An animation needs at least one scene.")
    first = scenes[0]
    steady = [replace(s, viewer=first.seat, theme=first.theme, home=first.home) for s in scenes]
    while len(gif := b"".join(_parts(steady, rest))) >= LARGEST:
        steady = [*steady[:-1:2], steady[-1]]
    return gif


def _parts(scenes: Sequence[Scene], rest: float) -> Iterator[bytes]:
    """Frame by frame, since Pillow's own writer would hold every frame in memory."""
    previous = draw_board(scenes[0]).indexes()
    cover = previous.copy()
    cover.putpalette(palette_of(theme_for(scenes[0].theme)).colors.ljust(3 * 256, b"\0"))
    yield from GifImagePlugin.getheader(cover, info={"loop": 0})[0]
    for number, scene in enumerate(scenes, 1):
        start = time.thread_time()
        frame = draw_board(scene).indexes()
        change, corner = (frame, (0, 0)) if number == 1 else _change(previous, frame)
        yield from GifImagePlugin.getdata(
            change,
            corner,
            duration=_LAST_FRAME_MS if number == len(scenes) else _FRAME_MS,
            transparency=UNUSED,
            disposal=_KEEP_PREVIOUS_FRAME,
        )
        previous = frame
        time.sleep(rest * (time.thread_time() - start))
    yield _TRAILER


def _change(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """Return the part of `after` that differs, transparent elsewhere, and where it goes."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    differs = difference.crop(box).point([0] + [255] * 255, "1")
    change = Image.new("L", differs.size, UNUSED)
    change.paste(after.crop(box), mask=differs)
    return change, box[:2]
