"""The list under a chouette's board: everyone's place, cube and score, in two columns."""

from dataclasses import dataclass

from PIL import Image

from bot.backgammon.rules import Color
from bot.render.board.canvas import lettered
from bot.render.board.layout import WIDTH
from bot.render.board.sprites import Backdrop, Sprite, Tile
from bot.render.drawing.names import legible
from bot.render.drawing.sketch import Align, Sketch, aligned
from bot.render.scene import MOVERS, Listed
from bot.render.text import captions
from bot.render.themes import Theme

_ROW = 58
_COLUMN = WIDTH // 2
_RULE = 4
_NAME, _CUBE, _SCORE = 76, 346, 470
"""Where the name and the cube begin and the score ends, within a column."""


@dataclass(frozen=True, slots=True)
class _Badge:
    text: str
    side: Color | None
    """The colour that this player moves, if they do."""

    size = (66, 44)

    def paint(self, sketch: Sketch, theme: Theme) -> None:
        ink = theme.muted
        if self.side is not None:
            finish = theme.finishes[self.side]
            sketch.box((0, 0, *self.size), theme.muted, 12)
            sketch.box((2, 2, 62, 40), finish.body, 10)
            ink = finish.figure
        sketch.write(33, 21, self.text, 28, ink, room=62)


@dataclass(frozen=True, slots=True)
class _Cube:
    """It has its owner's colour, is an outline while centred, and is gold while on offer."""

    value: int
    owner: Color | None
    is_offered: bool

    size = (52, 48)

    def paint(self, sketch: Sketch, theme: Theme) -> None:
        edge, body, ink = theme.frame, theme.panel, theme.muted
        if self.is_offered:
            edge, body, ink = theme.accent, theme.accent, theme.panel
        elif self.owner is not None:
            finish = theme.finishes[self.owner]
            edge, body, ink = theme.text, finish.body, finish.figure
        sketch.box((0, 0, *self.size), edge, 10)
        sketch.box((3, 3, 46, 42), body, 7)
        sketch.write(26, 23, str(self.value), 32, ink, room=46)


def draw_roster(backdrop: Backdrop, roster: tuple[Listed, ...]) -> Image.Image:
    """Return the list as indexes into the theme's palette."""
    theme, rows = backdrop.theme, -(-len(roster) // 2)
    size = WIDTH, _RULE + rows * _ROW + 6
    picture = Image.new("L", size, backdrop.index_of(theme.panel))
    picture.paste(backdrop.index_of(theme.frame), (0, 0, WIDTH, _RULE))
    picture.paste(backdrop.index_of(theme.frame), (_COLUMN - 1, 0, _COLUMN + 1, size[1]))
    for number, listed in enumerate(roster):
        column, row = divmod(number, rows)
        for tile, x, align in _row(backdrop, listed, number):
            y = _RULE + 3 + row * _ROW + _ROW // 2
            picture.paste(tile, aligned(column * _COLUMN + x, y, tile.size, align))
    return picture


def _row(backdrop: Backdrop, listed: Listed, number: int) -> list[tuple[Tile, int, Align]]:
    def tile(sprite: Sprite) -> Tile:
        return backdrop.tile(sprite, 0, 0)  # the corner of a name plate, which is plain

    theme, cube = backdrop.theme, listed.cube
    side = Color(MOVERS.index(listed.role)) if listed.role in MOVERS else None
    ink = (
        theme.accent
        if listed.is_awaited
        else theme.text
        if side is not None or cube
        else theme.muted
    )
    room = (_CUBE if cube else _CUBE + _Cube.size[0]) - _NAME - 4
    parts: list[tuple[Tile, int, Align]] = [
        (tile(_Badge(captions.role(listed.role, number), side)), 6, "left"),
        (lettered(theme, legible(listed.name, "?"), 40, ink, room), _NAME, "left"),
        (
            lettered(theme, captions.running_score(listed.score), 36, theme.text, 70),
            _SCORE,
            "right",
        ),
    ]
    if cube:
        value = cube.value * (2 if listed.is_doubled else 1)
        parts.append((tile(_Cube(value, cube.owner, listed.is_doubled)), _CUBE, "left"))
    return parts
