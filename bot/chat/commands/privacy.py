"""Exporting and erasing one's own data."""

import gzip
from contextlib import suppress
from typing import Literal

from discord import ButtonStyle

from bot.chat.ask import Ask, MessageAsk
from bot.chat.post import NO_FILES, UNDELIVERED, Button, Post, Upload
from bot.chat.registry import Cost, button, command
from bot.rules import Refusal

_LARGEST_PLAIN_FILE = 5_000_000
_SUMMARY = (
    "**Your data**\n"
    "I keep your Discord ID and display name, your matches and ratings, your preferences, and "
    "files you upload for analysis. I keep no chat, and share nothing."
)
_WARNING = (
    "This erases you from every server where you have played with me, and it cannot be undone. "
    "Your open matches are resigned. Your opponents keep their results, against an anonymous "
    "player. Messages already posted in channels stay there."
)


@button("privacy")
@command("privacy")
async def privacy(ask: Ask, action: Literal["export", "erase"] | None = None) -> None:
    """Export or erase the data that is kept about you

    Args:
        action: Erasing asks you to confirm
    """
    # A typed request would be answered in public, so it gets the buttons, which answer privately.
    if action is None or isinstance(ask, MessageAsk):
        buttons = [
            Button.of("Export my data", "privacy", None, "export"),
            Button.of("Erase my data…", "privacy", None, "erase"),
        ]
        await ask.reply(Post(_SUMMARY, rows=[buttons]), private=True)
    elif action == "erase":
        style = ButtonStyle.danger
        confirm = Button.of("Erase everything", "erase", None, ask.player.id, style=style)
        await ask.reply(Post(_WARNING, rows=[[confirm]]), private=True)
    elif not ask.can_attach:
        raise Refusal(NO_FILES)
    else:
        await ask.defer(private=True)
        file = Upload("your-backgammon-data.json", await ask.service.privacy.export(ask.player.id))
        if len(file.data) > _LARGEST_PLAIN_FILE:
            packed = await ask.bot.throttle.one_at_a_time(gzip.compress, file.data)
            file = Upload(f"{file.name}.gz", packed)
        await ask.reply(Post("This is everything that I keep about you.", file), private=True)


@button("erase", Cost.PAGE)
async def erase(ask: Ask, owner: int) -> None:
    if owner != ask.player.id:
        raise Refusal("That button is someone else's.")
    closed = await ask.service.privacy.erase(ask.player.id, ask.event_id)
    with ask.bot.courier.taken_in_hand(*closed):
        with suppress(*UNDELIVERED):
            await ask.update(Post("Your data is erased."), private=True)
        for match_id in closed:
            await ask.bot.courier.show(await ask.service.tables.get(match_id))
