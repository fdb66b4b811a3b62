"""Draws the pictures in the docs: `python tools/draw_boards.py`."""

import io
from dataclasses import replace
from pathlib import Path

from PIL import Image

from bot.backgammon.rules import (
    Color,
    Cube,
    Dice,
    Game,
    Match,
    Move,
    Phase,
    Position,
    Roll,
    Step,
    Terms,
    apply,
)
from bot.render import THEMES, Scene, board_png

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
GAP = 24


def middle_game() -> Scene:
    """White has just hit, and Black must enter."""
    white = {24: 1, 21: 2, 13: 3, 8: 3, 7: 1, 6: 5}
    black = {24: 1, 20: 1, 13: 3, 8: 2, 6: 4, 5: 2, 7: 2}
    game = Game(
        Position.of(white, black), Color.WHITE, Phase.TO_MOVE, Dice(6, 3), Cube(2, Color.BLACK)
    )
    steps = (Step(13, 7, 6), Step(8, 5, 3, hit=True))
    match = apply(Match(Terms(length=7), game, score=(2, 4)), Move(steps))
    return Scene(
        apply(match, Roll(Dice(5, 3))), ("Marguerite", "Kenji"), None, (Color.WHITE, steps)
    )


def themes(scene: Scene) -> Image.Image:
    """Every theme at half size, two abreast, with its label in place of a name."""
    boards = [
        Image.open(io.BytesIO(board_png(replace(scene, theme=key, names=("Black", theme.label)))))
        for key, theme in THEMES.items()
    ]
    width, height = boards[0].width + GAP, boards[0].height + GAP
    sheet = Image.new("RGBA", (2 * width - GAP, (len(boards) + 1) // 2 * height - GAP))
    for index, board in enumerate(boards):
        sheet.paste(board.convert("RGBA"), (index % 2 * width, index // 2 * height))
    return sheet.reduce(2)


def main() -> None:
    IMAGES.mkdir(parents=True, exist_ok=True)
    scene = middle_game()
    (IMAGES / "board.png").write_bytes(board_png(scene))
    themes(scene).save(IMAGES / "themes.png", optimize=True)


if __name__ == "__main__":
    main()
