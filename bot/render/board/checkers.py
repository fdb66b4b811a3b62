"""Checkers, and the marks of a play. No mark needs its colour to be understood."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from bot.backgammon.rules import Color
from bot.render.board.layout import POINT, ROW, SLAB
from bot.render.drawing.colors import SHADOW
from bot.render.drawing.pieces import paint_checker
from bot.render.drawing.sketch import Sketch
from bot.render.themes import Theme

_X, _Y = POINT // 2, ROW // 2
_RADIUS = ROW // 2


class Mark(IntEnum):
    NONE = 0
    LANDED = 1
    HITTER = 2
    VICTIM = 3


def _burst(sketch: Sketch, theme: Theme, reach: float) -> None:
    for grown, ink in ((3.5, theme.panel), (0, theme.hit)):
        spikes = []
        for index in range(16):
            length = (reach + grown) * (0.55 if index % 2 else 1)
            angle = index * math.tau / 16
            spikes.append((_X + length * math.cos(angle), _Y + length * math.sin(angle)))
        sketch.polygon(spikes, ink)


class Checker(NamedTuple):
    """A tuple, which is the quickest to hash, since a board looks up thirty of them."""

    color: Color
    mark: Mark = Mark.NONE
    total: int = 0
    """Shown on the last checker of a stack too tall to draw."""
    on_bar: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return POINT, ROW

    def paint(self, sketch: Sketch, theme: Theme) -> None:
        finish = theme.finishes[self.color]
        if self.on_bar:
            # On the dark frame a black checker would look like a hole, so it stands on a mat.
            mat = theme.hit if self.mark is Mark.VICTIM else theme.muted
            sketch.box((0, 0, POINT, ROW), mat, 10)
        paint_checker(sketch, _X, _Y, _RADIUS - 2 * self.on_bar, finish)
        if self.mark in (Mark.LANDED, Mark.HITTER):
            sketch.ring(_X, _Y, _RADIUS, 7, theme.panel)
            sketch.ring(_X, _Y, _RADIUS - 1.5, 4.5, theme.accent)
        if self.total:
            sketch.disc(_X, _Y, 22, finish.body)
            sketch.write(_X, _Y, str(self.total), 36 if self.total < 10 else 32, finish.figure)
        elif self.mark is Mark.LANDED:
            sketch.disc(_X, _Y, 10, theme.panel)
            sketch.disc(_X, _Y, 8, theme.accent)
        elif self.mark is Mark.HITTER:
            _burst(sketch, theme, 16)


@dataclass(frozen=True, slots=True)
class Ghost:
    """A mark where `count` checkers left, or where one hit on its way past."""

    count: int = 1
    hit: bool = False

    size = (POINT, ROW)

    def paint(self, sketch: Sketch, theme: Theme) -> None:
        sketch.disc(_X, _Y, _RADIUS - 4, SHADOW, 0.1)
        sketch.ring(_X, _Y, _RADIUS - 1, 8, theme.panel, 0.8, dashes=8)
        sketch.ring(_X, _Y, _RADIUS - 2.5, 5, theme.accent, dashes=8)
        if self.hit:
            _burst(sketch, theme, 16)
        elif self.count > 1:
            sketch.disc(_X, _Y, _RADIUS - 10, theme.panel)
            sketch.write(_X, _Y, f"−{self.count}", 24, theme.accent)


@dataclass(frozen=True, slots=True)
class Slab:
    """A checker borne off, seen edge on."""

    color: Color
    landed: bool

    size = (POINT, SLAB)

    def paint(self, sketch: Sketch, theme: Theme) -> None:
        finish = theme.finishes[self.color]
        sketch.box((3, 0, POINT - 6, SLAB - 1), theme.accent if self.landed else finish.edge, 5)
        rim = 3 if self.landed else 1
        sketch.box((3 + rim, rim, POINT - 6 - 2 * rim, SLAB - 1 - 2 * rim), finish.shine, 4)
        sketch.box((3 + rim, rim + 2, POINT - 6 - 2 * rim, SLAB - 3 - 2 * rim), finish.body, 4)
        if self.landed:
            sketch.disc(_X, SLAB // 2, 3.5, finish.figure)


@dataclass(frozen=True, slots=True)
class Tally:
    """How many are borne off."""

    count: int

    size = (POINT, 42)

    def paint(self, sketch: Sketch, theme: Theme) -> None:
        sketch.write(_X, 21, str(self.count), 32, theme.text)


@dataclass(frozen=True, slots=True)
class Token:
    """The small checker beside a player's name."""

    color: Color

    size = (44, 44)

    def paint(self, sketch: Sketch, theme: Theme) -> None:
        sketch.disc(22, 22, 21, theme.muted)
        paint_checker(sketch, 22, 22, 19, theme.finishes[self.color])
