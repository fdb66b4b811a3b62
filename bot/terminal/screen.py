"""What the terminal shows of a table."""

from collections.abc import Sequence
from pathlib import Path

from bot.narration.standing import prompt, result_lines
from bot.narration.story import tell
from bot.narration.terms import term_lines, title
from bot.render import Scene, board_png, board_text
from bot.rules import Event
from bot.storage.table import Status, Table


def say(*lines: str) -> None:
    """The wording is shared with Discord, whose marks mean nothing here."""
    print("\n".join(lines).replace("`/", "`").replace("**", "").replace("`", ""), flush=True)


class Screen:
    def __init__(self, picture: Path) -> None:
        self._picture: Path | None = picture

    def introduce(self, table: Table) -> None:
        say(title(table.offer.terms), *term_lines(table.offer), f"Dice hash: {table.fingerprint}")
        say(f"Each board is also drawn in {self._picture}. Type help for the commands.")

    def show(self, table: Table, news: Sequence[Event]) -> None:
        scene = Scene(table.match, table.names, table.viewer, table.last_play)
        self._draw(scene)
        say("", *tell(news, table.names), "", board_text(scene), "")
        if table.to_act is not None and not table.awaits_computer:
            say(f"{table.names[table.to_act]}, {prompt(table.match)}")
        elif not table.is_open:
            if table.status is Status.FINISHED:
                say(*result_lines(table, table.names))
            say(f"Dice seed: {table.seed.hex()}", "Type new, analyze, export, verify or quit.")

    def _draw(self, scene: Scene) -> None:
        try:
            if self._picture:
                self._picture.write_bytes(board_png(scene))
        except OSError as error:
            say(f"Playing on without pictures: {self._picture} ({error.strerror}).")
            self._picture = None
