"""Two boards in one picture."""

from dataclasses import replace

from PIL import Image

from bot.render.board.layout import HEIGHT, PLATE, WIDTH
from bot.render.board.palette import palette_of
from bot.render.board.picture import draw_board
from bot.render.drawing import png
from bot.render.drawing.names import legible
from bot.render.drawing.sketch import Sketch
from bot.render.scene import Scene
from bot.render.themes import theme_for

_CAPTION = 84


def side_by_side_png(left: Scene, right: Scene, captions: tuple[str, str]) -> bytes:
    """Draw two boards, `left` above `right`. Abreast, each would be too small on a phone.

    Both are seen as `left` is, and the captions take the place of the names.
    """
    theme = theme_for(left.theme)
    right = replace(right, viewer=left.seat, theme=left.theme, home=left.home, guide=left.guide)
    each = _CAPTION + HEIGHT - 2 * PLATE
    picture = Image.new("L", (WIDTH, 2 * each))
    panels = zip((0, each), (left, right), captions, (theme.text, theme.accent), strict=True)
    for top, scene, caption, ink in panels:
        strip = Sketch.blank((WIDTH, _CAPTION), theme.panel)
        strip.write(WIDTH / 2, _CAPTION / 2, legible(caption, ""), 44, ink, room=WIDTH - 24)
        picture.paste(palette_of(theme).index(strip.image), (0, top))
        board = draw_board(scene).indexes().crop((0, PLATE, WIDTH, HEIGHT - PLATE))
        picture.paste(board, (0, top + _CAPTION))
    whole = png.compress(png.rows(picture))
    return png.assemble(picture.size, palette_of(theme).colors, [whole])
