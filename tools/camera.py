"""Photographs a simulated channel as a member sees it. It needs Chromium on PATH.

async with simulated_server() as (env, channel, (alice, bob)):
    await alice.slash(channel, "challenge", opponent=bob)
    Path("card.png").write_bytes(await photograph(env, channel, bob))
"""

import shutil
import sys
from typing import Any
from unittest.mock import patch

import simcord
from playwright.async_api import async_playwright
from simcord.preview import _snapshot

from tools.preview_window import LIKE_DISCORD, PHONE

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_STAY_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
)
_NO_TOOLS = """
#messages-sidebar, .message-context-actions, .attachment-media-actions,
.timeline-day-divider { display: none; }
"""
_ROOM_FOR_A_MESSAGE = 1400


async def photograph(
    env: simcord.Env, channel: Any, viewer: Any, *, last: int = 3, width: int = PHONE
) -> bytes:
    """Return a PNG of the last messages that `viewer` can see in a channel or a thread."""
    chromium = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if chromium is None:
        sys.exit("Screenshots need Chromium, and there is none on PATH.")
    with patch.object(_snapshot, "HISTORY_WINDOW_SIZE", last):
        async with (
            env.preview(channel, viewers=[viewer], layout="channel") as preview,
            async_playwright() as playwright,
        ):
            # With no message in focus, the window is the end of the channel.
            preview._python.target_id = preview._python.window_end_id = None
            browser = await playwright.chromium.launch(executable_path=chromium, args=_STAY_OFFLINE)
            page = await browser.new_page(
                viewport={"width": width, "height": last * _ROOM_FOR_A_MESSAGE},
                device_scale_factor=2,
                bypass_csp=True,
            )
            await page.goto(preview.url)
            await page.add_style_tag(content=LIKE_DISCORD + _NO_TOOLS)
            await page.wait_for_selector("#preview-app[aria-busy=false]", timeout=120_000)
            await page.locator(".attachment-image").evaluate_all(
                "images => Promise.all(images.map(image => image.decode()))"
            )
            return await page.locator("#channel-message-list").screenshot()
