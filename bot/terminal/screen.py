"""What the terminal shows of a table."""

from collections.abc import Sequence
from pathlib import Path

from bot.backgammon.rules import Event
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.narration.scenes import scene_of
from bot.narration.standing import prompt, result_lines
from bot.narration.story import tell
from bot.narration.terms import level_at, term_lines, title
from bot.render import Scene, board_png, board_text


def say(*lines: str) -> None:
    """Print lines without the Markdown that they carry for Discord."""
    print("\n".join(lines).replace("`/", "`").replace("**", "").replace("`", ""), flush=True)


class Screen:
    def __init__(self, picture: Path) -> None:
        self._picture: Path | None = picture

    def introduce(self, table: Table) -> None:
        say(title(table.terms), *term_lines(table.conditions, level_at(table)))
        say(f"Dice hash: {table.seed.fingerprint}")
        say(f"Each board is also drawn in {self._picture}. Type help for the commands.")

    def show(self, table: Table, events: Sequence[Event]) -> None:
        scene = scene_of(table)
        self._draw(scene)
        say("", *tell(events, table.names), "", board_text(scene), "")
        if table.to_act is not None and not table.awaits_computer:
            say(prompt(table.match, table.names[table.to_act]))
        elif not table.is_open:
            if table.status is Status.FINISHED:
                say(*result_lines(table, table.names))
            say(
                f"Dice seed: {table.seed.secret.hex()}",
                "Type new, analyze, export, verify or quit.",
            )

    def _draw(self, scene: Scene) -> None:
        try:
            if self._picture:
                self._picture.write_bytes(board_png(scene))
        except OSError as error:
            say(f"Playing on without pictures: {self._picture} ({error.strerror}).")
            self._picture = None
