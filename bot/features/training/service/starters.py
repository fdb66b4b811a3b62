"""The puzzles that ship with the bot, which `tools/starter_puzzles.py` finds."""

from functools import cache

from bot.backgammon.notation import read_id
from bot.backgammon.rules import BACKGAMMON, Match
from bot.runtime import resources


@cache
def starter_set() -> tuple[Match, ...]:
    text = (resources.folder("assets") / "puzzles" / "starter.txt").read_text("utf-8")
    return tuple(read_id(xgid, BACKGAMMON) for xgid in text.split())
