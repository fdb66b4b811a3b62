"""The loop that reads the player's lines."""

import asyncio
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TextIO

from bot.backgammon.rules import Ambiguous, Refusal
from bot.matches.core import Core
from bot.terminal.commands import Commands, TableCommand
from bot.terminal.screen import Screen, say


def play_in_terminal(
    core: Core, more: Mapping[str, TableCommand], terms: Sequence[str], picture: Path, lines: TextIO
) -> None:
    """Waiting for a line happens outside the event loop, so Ctrl+C always works."""
    if isinstance(lines, io.TextIOWrapper):
        lines.reconfigure(errors="replace")
    commands = Commands(core, Screen(picture), more)
    with asyncio.Runner() as runner:
        try:
            runner.run(core.open())
            runner.run(commands.sit_down(terms))
            while True:
                if lines.isatty():
                    print("> ", end="", flush=True)
                line = lines.readline()
                if not line or line.strip().lower().lstrip("/!") in ("quit", "exit", "q"):
                    break
                try:
                    runner.run(commands.follow(line))
                except Ambiguous as doubt:
                    say(str(doubt), *(f"  {play}" for play in doubt.candidates))
                except Refusal as refusal:
                    say(str(refusal))
        finally:
            runner.run(core.close())
    if commands.table.is_open:
        say("The match is saved. Play again to carry on with it.")
