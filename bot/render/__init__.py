"""Turns a scene into a picture or text. Everything here is safe to call from any thread."""

from bot.render.board.animation import game_gif
from bot.render.board.comparison import side_by_side_png
from bot.render.board.picture import board_png
from bot.render.charts.chances import chances_chart
from bot.render.charts.dice import dice_chart
from bot.render.charts.match_equities import match_equity_chart
from bot.render.charts.progress import pr_chart, rating_chart
from bot.render.scene import Scene
from bot.render.text.alt import alt_text
from bot.render.text.diagram import board_text
from bot.render.themes import DEFAULT_THEME, THEMES, Theme

__all__ = [
    "DEFAULT_THEME",
    "THEMES",
    "Scene",
    "Theme",
    "alt_text",
    "board_png",
    "board_text",
    "chances_chart",
    "dice_chart",
    "game_gif",
    "match_equity_chart",
    "pr_chart",
    "rating_chart",
    "side_by_side_png",
]
