"""Recording a match that was played on a real board."""

import re
from contextlib import suppress

import discord
from discord import ButtonStyle
from discord.app_commands import Range

from bot.backgammon.rules import VARIANTS, Refusal, Variant, variant_named
from bot.chat.commands.challenge import check_allowed
from bot.chat.commands.options import VariantKey
from bot.chat.delivery.real_boards import answer_with_result
from bot.chat.framework.access import actor_of
from bot.chat.framework.context import Context, MessageContext, player_of
from bot.chat.framework.markup import bold, mention, mentioned, relative, small
from bot.chat.framework.members import as_member
from bot.chat.framework.post import UNDELIVERED, Button, Post
from bot.chat.framework.routes import Cost, button, command, typed
from bot.features.club.model.reports import OPEN_FOR, Report
from bot.features.club.service.reports import Reports
from bot.matches.model.real_board import read_score
from bot.narration.terms import title
from bot.runtime.i18n import Message, _

_NAME_THEM = Message("Name your opponent. They must be a member of this server.")


@command("result", Cost.TABLE)
async def result(
    reports: Reports,
    ctx: Context,
    opponent: discord.User,
    score: Range[str, 1, 20],
    variant: VariantKey | None = None,
    player: discord.User | None = None,
) -> None:
    """Record a match that you played on a real board

    Args:
        opponent: Who you played. They must confirm the result
        score: Your points first, like 7-3. The winner's points are the length of the match
        variant: Backgammon, unless you choose another
        player: For moderators: record this member's match. Give their points first
    """
    await _report(reports, ctx, opponent, score, VARIANTS[variant] if variant else None, player)


async def _report(
    reports: Reports,
    ctx: Context,
    opponent: discord.abc.User,
    score: str,
    variant: Variant | None,
    player: discord.abc.User | None = None,
) -> None:
    one, other = [await as_member(ctx, user) for user in (player or ctx.member, opponent)]
    if not (one and other):
        raise Refusal(_NAME_THEM)
    await check_allowed(ctx)
    both = player_of(one), player_of(other)
    report = await reports.draft(ctx.place, both, read_score(score), variant)
    if player:
        await answer_with_result(ctx, await reports.record_for(actor_of(ctx), report, ctx.event_id))
        return
    outcome, replaced = await reports.report(report, ctx.event_id)
    if isinstance(outcome, Report):
        await _ask(reports, ctx, outcome)
    else:
        await answer_with_result(ctx, outcome)
    if replaced and replaced.message_id:
        with suppress(*UNDELIVERED):
            await ctx.app.channels.delete(replaced.result.place.channel_id, replaced.message_id)


@typed("result", Cost.TABLE)
async def typed_result(reports: Reports, ctx: MessageContext, text: str) -> None:
    """A score may hold spaces, as in `7 - 3`."""
    words = re.sub(r"(?i)\b(opponent|score|variant):", " ", text.replace(">", "> ")).lower().split()
    named = [user for word in words if (user := mentioned(ctx.message, word))]
    if len(named) != 1:
        raise Refusal(_NAME_THEM)
    variant = next(filter(None, map(variant_named, words)), None)
    rest = [w for w in words if not variant_named(w) and not mentioned(ctx.message, w)]
    await _report(reports, ctx, named[0], " ".join(rest), variant)


async def _ask(reports: Reports, ctx: Context, report: Report) -> None:
    rival, (own, theirs) = report.result.players[1], report.result.score
    question = _(
        "{opponent}, {name} reports that {winner} won {score} on a real board. Is that right?",
        opponent=mention(rival),
        name=bold(ctx.player.name),
        winner=bold(ctx.player.name if own > theirs else rival.name),
        score=f"{max(own, theirs)}–{min(own, theirs)}",
    )
    notes, lapses = [], relative(ctx.core.time.wall() + OPEN_FOR)
    if report.fixture_id:
        notes.append(_("🏆 This is the result of your tournament match."))
    elif number := await reports.recorded_lately(report):
        notes.append(
            _(
                "Match #{number} has the same result. Confirm only if this is another match.",
                number=number,
            )
        )
    if report.result.rated:
        terms = _("It is rated when you confirm it. If you do not, it expires {when}.", when=lapses)
    else:
        terms = _("It is unrated. If you do not confirm it, it expires {when}.", when=lapses)
    buttons = [
        Button.of(_("Confirm"), "confirm result", None, report.id, style=ButtonStyle.success),
        Button.of(_("Cancel"), "cancel result", None, report.id),
    ]
    pings = [rival.id] if (await ctx.core.settings.preferences(rival.id)).pings else []
    text = "\n".join([question, f"**{title(report.result.terms)}**", *notes, small(terms)])
    message_id = await ctx.reply(Post(text, rows=[buttons], pings=pings))
    await reports.asked_in(report.id, message_id)


@button("confirm result", Cost.TABLE)
async def confirm(reports: Reports, ctx: Context, report_id: int) -> None:
    here = ctx.place.channel_id
    await answer_with_result(ctx, await reports.confirm(report_id, here, ctx.player, ctx.event_id))


@button("cancel result", Cost.TABLE)
async def cancel(reports: Reports, ctx: Context, report_id: int) -> None:
    await reports.cancel(report_id, ctx.place.channel_id, ctx.player)
    text = _("{name} cancelled this result, so it does not count.", name=bold(ctx.player.name))
    await ctx.update(Post(text))
