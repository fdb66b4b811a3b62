"""Going on holiday, and coming back."""

from discord import ButtonStyle, app_commands

from bot.chat.commands.options import moment_ahead
from bot.chat.framework.context import Context
from bot.chat.framework.markup import small
from bot.chat.framework.post import Button, Post
from bot.chat.framework.routes import button, command, typed
from bot.matches.model.conditions import DAY
from bot.runtime.i18n import _, ngettext


@typed("away", private=True)
@command("away", private=True)
async def away(ctx: Context, until: app_commands.Range[str, 1, 60] | None = None) -> None:
    """Stop your clocks in slow matches while you are on holiday

    Args:
        until: When you are back, like 14 March or 10 days. Leave it out to come back early
    """
    if until:
        await ctx.core.holidays.begin(ctx.player.id, await moment_ahead(ctx, until))
    await ctx.reply(await _absence_post(ctx))


@button("back", private=True, secret=False)
async def back(ctx: Context) -> None:
    await ctx.core.holidays.end(ctx.player.id)
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(await _absence_post(ctx))


async def _absence_post(ctx: Context) -> Post:
    until, allowance = await ctx.core.holidays.absence(ctx.player.id)
    left = _("You can be away for 30 days a year. Days left: {days}.", days=int(allowance // DAY))
    if until is None:
        text = _("You are not away. `/away until:` stops your clocks for a holiday.")
        return Post(f"{text}\n{small(left)}")
    lines = [
        _("🏖️ You are away until {date}.", date=f"<t:{round(until)}:f>"),
        _(
            "Your clock is stopped in matches with 12 hours a turn or more, on every server. "
            "Moving in one of them ends your holiday."
        ),
    ]
    if running := await ctx.core.holidays.count_unstopped(ctx.player.id):
        warning = ngettext(
            "⚠️ You can still lose {n} match on time. `/matches` shows when.",
            "⚠️ You can still lose {n} matches on time. `/matches` shows when.",
            running,
        )
        lines.append(warning)
    lines += [
        small(_("Tournaments, faster matches and overdue turns do not wait for you.")),
        small(left),
    ]
    rows = [[Button.of(_("I am back"), "back", None, style=ButtonStyle.success)]]
    return Post("\n".join(lines), rows=rows)
