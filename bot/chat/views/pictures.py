"""Boards for messages, drawn in the viewer's own style."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from typing import Any

from bot.chat.framework.markup import code_block, small
from bot.chat.framework.post import NO_FILES, Post, Upload
from bot.matches.model.preferences import Preferences
from bot.render import DEFAULT_THEME, THEMES, Scene, alt_text, board_png, board_text

_BOARDS = ThreadPoolExecutor(1, "boards")
"""No board queues behind a chart or a GIF. More threads would only contend for the interpreter."""


def styled(scene: Scene, preferences: Preferences, **changes: Any) -> Scene:
    """Return the scene in a player's style, and with any other changes."""
    theme = preferences.theme if preferences.theme in THEMES else DEFAULT_THEME
    return replace(scene, theme=theme, home=preferences.home, **changes)


def text_board(scene: Scene) -> str:
    return f"{code_block(board_text(scene))}\n{small(str(NO_FILES))}"


async def picture(scene: Scene, *, quickly: bool = False) -> Upload:
    """Draw the board. A quick one is drawn here, since the trip to a thread would cost more."""
    if quickly:
        drawn = board_png(scene, quickly=True)
    else:
        drawn = await asyncio.wrap_future(_BOARDS.submit(copy_context().run, board_png, scene))
    return Upload("board.png", drawn, alt_text(scene))


async def with_board(post: Post, scene: Scene, *, can_attach: bool) -> Post:
    if can_attach:
        return replace(post, file=await picture(scene))
    return replace(post, text=f"{post.text}\n{text_board(scene)}")
