"""Exporting and erasing one's own data."""

import gzip
from typing import Literal

from discord import ButtonStyle

from bot.backgammon.rules import Refusal
from bot.chat.framework.access import keep_private
from bot.chat.framework.context import Context
from bot.chat.framework.post import NO_FILES, Button, Post, Upload
from bot.chat.framework.routes import Cost, button, command
from bot.features.privacy.service import Privacy
from bot.runtime.i18n import Message, _, ngettext
from bot.runtime.settings import Settings

_LARGEST_PLAIN_FILE = 5_000_000


@button("privacy", private=True)
@command("privacy", private=True)
async def privacy(
    privacy: Privacy, ctx: Context, action: Literal["export", "erase"] | None = None
) -> None:
    """Export or erase the data that is kept about you

    Args:
        action: Export or erase. I ask you to confirm before I erase
    """
    if action is None:
        buttons = [
            Button.of(_("Export my data"), "privacy", None, "export"),
            Button.of(_("Erase my data…"), "privacy", None, "erase"),
        ]
        await ctx.reply(Post(_summary(ctx.app.settings), rows=[buttons]))
        return
    keep_private(ctx, "privacy", None, action)
    if action == "erase":
        style = ButtonStyle.danger
        confirm = Button.of(_("Erase everything"), "erase", None, ctx.player.id, style=style)
        warning = _(
            "This erases you from every server where you have played with me, and it cannot be "
            "undone. Your open matches are resigned. Your opponents keep their results, against "
            "an anonymous player. Messages already posted in channels stay there."
        )
        await ctx.reply(Post(warning, rows=[[confirm]]))
    elif not ctx.can_attach:
        raise Refusal(NO_FILES)
    else:
        await ctx.defer()
        file = Upload("your-backgammon-data.json", await privacy.export(ctx.player.id))
        if len(file.data) > _LARGEST_PLAIN_FILE:
            packed = await ctx.app.throttle.one_at_a_time(gzip.compress, file.data)
            file = Upload(f"{file.name}.gz", packed)
        await ctx.reply(Post(_("This is everything that I keep about you."), file))


def _summary(settings: Settings) -> str:
    lines = [
        _("**Your data**"),
        _(
            "I keep your Discord ID and display name, your matches, ratings and progress, your "
            "preferences, and files you upload for analysis. I keep no chat, and share nothing."
        ),
        ngettext(
            "What you erase is gone from my backups within {n} day.",
            "What you erase is gone from my backups within {n} days.",
            settings.days_copies_last,
        ),
    ]
    if settings.host_contact:
        lines.append(_("To reach my host: {contact}", contact=settings.host_contact))
    return "\n".join(lines)


@button("erase", Cost.PAGE, private=True)
async def erase(privacy: Privacy, ctx: Context, owner: int) -> None:
    if owner != ctx.player.id:
        raise Refusal(Message("That button is someone else's."))
    await privacy.erase(ctx.player.id, ctx.event_id)
    await ctx.update(Post(_("Your data is erased.")))
