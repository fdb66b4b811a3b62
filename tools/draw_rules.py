"""Draws the boards of docs/rules.md. Run with `python -m tools.draw_rules`."""

from pathlib import Path

from bot.backgammon.rules import BACKGAMMON, HYPERGAMMON, Game, Match, Phase, Terms, Variant
from bot.narration.lessons import LESSONS
from bot.render import Scene, board_png

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def set_up(variant: Variant) -> Scene:
    return Scene(Match(Terms(variant, length=5), Game(variant.start, phase=Phase.TO_ROLL)))


def main() -> None:
    page = (IMAGES.parent / "rules.md").read_text("utf-8")
    scenes = {key: lesson.scene for key, lesson in LESSONS.items() if f"rules-{key}.png" in page}
    scenes |= {"start": set_up(BACKGAMMON), "hypergammon": set_up(HYPERGAMMON)}
    for name, scene in scenes.items():
        path = IMAGES / f"rules-{name}.png"
        path.write_bytes(board_png(scene))
        print(path.name)


if __name__ == "__main__":
    main()
