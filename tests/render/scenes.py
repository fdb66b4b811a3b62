"""Scenes to draw, and ways to look at the result."""

import io

from PIL import Image

from bot.backgammon.rules import Color, Dice, Game, Match, Phase, Position, Terms
from bot.render import Scene, board_png
from bot.render.board.layout import POINT, ROW, Layout, is_near, stacked

START = {24: 2, 13: 5, 8: 3, 6: 5}
TO_SEVEN = Terms(length=7)


def match(mine=START, theirs=START, dice=None, terms=TO_SEVEN, score=(0, 0), **game):
    game.setdefault("phase", Phase.TO_MOVE if dice else Phase.TO_ROLL)
    position = Position.of(mine, theirs, terms.variant.checkers)
    return Match(terms, Game(position, dice=dice and Dice(*dice), **game), score)


def opened(data):
    Image.open(io.BytesIO(data)).verify()
    return pixels(Image.open(io.BytesIO(data)))


def pixels(image):
    """Without the file's metadata, which Pillow would compare too."""
    plain = image.convert("RGB")
    plain.info = {}
    return plain


def picture(state, **options):
    return opened(board_png(Scene(state, **options)))


def cell(image, x, y, width=POINT, height=ROW):
    return image.crop((x, y, x + width, y + height))


def place(image, point, row, home_on_right=True):
    return cell(image, Layout(home_on_right).point(point), stacked(is_near(point), row))


def checker_in(image):
    """Judged by brightness alone, at a spot inside the rim that no mark or count covers."""
    grey = image.convert("L").getpixel((POINT // 2, ROW // 2 + 20))
    return Color.BLACK if grey < 50 else Color.WHITE if grey > 225 else None


def inks(image):
    return {ink for _, ink in image.getcolors(image.width * image.height)}
