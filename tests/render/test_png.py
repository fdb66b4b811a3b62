import random
import zlib

from PIL import Image

from bot.backgammon.rules import Match, Terms
from bot.render import Scene, board_png
from bot.render.drawing import png
from tests.render.scenes import opened


def test_bands_compressed_apart_make_one_valid_png():
    image = Image.frombytes("L", (301, 400), random.Random(1).randbytes(301 * 400))
    greys = bytes(level for level in range(256) for _ in range(3))
    rows, cuts = png.rows(image), ((0, 1), (1, 330), (330, 400))
    bands = [png.compress(rows.crop((0, top, rows.width, bottom))) for top, bottom in cuts]
    data = png.assemble(image.size, greys, bands)
    assert opened(data).convert("L") == image
    # Unlike Pillow, zlib always checks the stream's end and its checksum.
    stream = data[data.index(b"IDAT") + 4 : -16]
    assert len(zlib.decompress(stream)) == 302 * 400


def test_a_quick_board_has_the_same_pixels_in_a_larger_file():
    scene = Scene(Match.start(Terms(length=5)), ("Ann", "Bob"))
    small, quick = board_png(scene), board_png(scene, quickly=True)
    assert len(small) < len(quick)
    assert opened(small).tobytes() == opened(quick).tobytes()
