"""The board in characters, 37 columns wide so that a phone need not wrap it."""

import textwrap
from unicodedata import east_asian_width

from bot.backgammon.rules import BAR, OFF, Color, Position, Side, pip_count
from bot.render.scene import Scene
from bot.render.text import captions
from bot.render.text.alt import cube_sentence, roster_lines, terms_sentence, turn_sentence
from bot.runtime.i18n import _

_WIDTH = 37
_ROWS = 5
_SYMBOLS = {Color.BLACK: "X", Color.WHITE: "O"}


def board_text(scene: Scene) -> str:
    position, seat = scene.position, scene.seat
    far, near = list(range(13, BAR)), list(range(12, OFF, -1))
    if not scene.home_on_right:
        far, near = far[::-1], near[::-1]
    edge = _row(["--"] * 12, "-").replace("|", "+")
    lines = [
        *_player(scene, seat.opponent, position.theirs),
        _row([str(point) for point in far]),
        edge,
        *_half(position, seat, far),
        _row([""] * 12),
        *reversed(_half(position, seat, near)),
        edge,
        _row([str(point) for point in near]),
        *_player(scene, seat, position.mine),
        *_wrapped(f"{terms_sentence(scene)} {cube_sentence(scene)}"),
        *_wrapped(turn_sentence(scene)),
        *roster_lines(scene),
    ]
    return "\n".join(line.rstrip() for line in lines)


def _wrapped(text: str) -> list[str]:
    """A Japanese character takes two columns."""
    wide = any(east_asian_width(character) == "W" for character in text)
    return textwrap.wrap(text, _WIDTH // 2 if wide else _WIDTH)


def _row(cells: list[str], gap: str = " ") -> str:
    halves = (gap.join(cell.rjust(2) for cell in half) for half in (cells[:6], cells[6:]))
    return f"{gap}|{gap}".join(halves)


def _half(position: Position, seat: Color, points: list[int]) -> list[str]:
    columns = [_column(position, seat, point) for point in points]
    return [_row(list(cells)) for cells in zip(*columns, strict=True)]


def _column(position: Position, seat: Color, point: int) -> list[str]:
    color = seat if position.mine[point] else seat.opponent
    count = position.mine[point] or position.opposing(point)
    cells = [_SYMBOLS[color]] * count or ["."]
    if count > _ROWS:
        cells[_ROWS - 1 :] = [str(count)]
    return cells + [""] * (_ROWS - len(cells))


def _player(scene: Scene, color: Color, side: Side) -> list[str]:
    score, pips = captions.score(scene.match)[color], pip_count(side)
    # Translators: under a board drawn in characters, in about 34 columns.
    standing = _("{color}  score {score}  pips {pips}", color=color.label, score=score, pips=pips)
    # Translators: "bar 2" is two checkers on the bar, and "off 5" five borne off.
    away = [_("bar {count}", count=side[BAR])] if side[BAR] else []
    away += [_("off {count}", count=side[OFF])] if side[OFF] else []
    lines = [f"{_SYMBOLS[color]} {standing}"]
    return [*lines, "  " + "  ".join(away)] if away else lines
