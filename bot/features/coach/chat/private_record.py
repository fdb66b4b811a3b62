"""A player's private record: claiming uploads, the list of them, and the report of weaknesses."""

import asyncio

from discord import ButtonStyle

from bot.backgammon.rules import VARIANTS, Color, Refusal, Variant
from bot.chat.commands.options import VariantKey
from bot.chat.framework.access import actor_of
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold, relative, small
from bot.chat.framework.pager import paged, pager
from bot.chat.framework.post import Button, Post, Upload
from bot.chat.framework.routes import Cost, button
from bot.features.coach.model.analysis import Analysis
from bot.features.coach.narration.coaching import pr_text
from bot.features.coach.narration.weaknesses import THEME_NAMES, report_lines, report_notes
from bot.features.coach.service.coach import Coach
from bot.features.coach.service.private_record import PrivateRecord
from bot.matches.service.requests import NoSuchMatch
from bot.render import pr_chart
from bot.runtime.i18n import Message, _, ngettext
from bot.runtime.paging import page_of

_UPLOADS_A_PAGE = 5


def weaknesses_button(variant: Variant) -> Button:
    return Button.of(_("My weaknesses"), "weaknesses", None, variant.key)


async def pr_upload(prs: list[float]) -> Upload:
    first, last = pr_text(prs[0]), pr_text(prs[-1])
    alt = _("The PR of each analysed match, from {first} to {last}.", first=first, last=last)
    return Upload("pr.png", await asyncio.to_thread(pr_chart, prs), alt)


@button("weaknesses", private=True)
async def weaknesses(record: PrivateRecord, ctx: Context, variant: VariantKey) -> None:
    report = await record.report(ctx.place.server_id, ctx.player.id, VARIANTS[variant])
    heading = " · ".join([_("**Your weaknesses**"), str(VARIANTS[variant].name)])
    lines = [heading, *report_lines(report), *map(small, report_notes(report))]
    practise = [
        Button.of(
            _("Drill: {theme}", theme=THEME_NAMES[theme]),
            "drill",
            None,
            theme,
            style=ButtonStyle.primary,
        )
        for theme, _share in report.to_practise
    ]
    prs = [match.pr for match in report.matches if match.pr is not None]
    chart = await pr_upload(prs) if report.trend and len(prs) > 1 else None
    uploads = Button.of(_("My uploads"), "uploads", None, 0)
    await ctx.reply(Post("\n".join(lines), chart, [practise, [uploads]]))


@button("myside", private=True)
async def claim(
    record: PrivateRecord, coach: Coach, ctx: Context, review_id: int, side: int, batch_id: int = 0
) -> None:
    """Claim one side of an upload, or with a batch every side in it that has the same name."""
    actor = actor_of(ctx)
    analysis = await coach.analysis_to_read(actor, review_id)
    if not (analysis.file and analysis.review) or side not in tuple(Color):
        raise NoSuchMatch
    name, sides = (await coach.subject(analysis)).names[side], [(analysis, Color(side))]
    await ctx.defer()
    if batch_id:
        sides = await _sides_named(coach, await coach.batch_to_read(actor, batch_id), name)
    counted: dict[int, int] = {}
    for each, color in sides:
        if each.review and (counts_as := await record.claim(each, ctx.player.id, color)):
            counted[counts_as] = sum(m.color is color for m in each.review.mistakes)
    if not counted:
        raise Refusal(Message("You played that here, so it counts in your record already."))
    mistakes = sum(counted.values())
    lines = [
        ngettext(
            "You were {name}, with {n} mistake to drill.",
            "You were {name}, with {n} mistakes to drill.",
            mistakes,
            name=bold(name),
        ),
        ngettext(
            "{n} match now counts in your private record.",
            "{n} matches now count in your private record.",
            len(counted),
        ),
    ]
    row = [weaknesses_button((await coach.game(analysis, 0)).start.terms.variant)]
    if mistakes:
        row.insert(0, Button.of(_("Drill"), "drill", None, style=ButtonStyle.primary))
    if not batch_id:
        row.append(Button.of(_("Replay"), "refile", None, review_id, side))
    await ctx.reply(Post("\n".join(lines), rows=[row]))


async def _sides_named(
    coach: Coach, analyses: list[Analysis], name: str
) -> list[tuple[Analysis, Color]]:
    sides = []
    for analysis in analyses:
        names = [each.casefold() for each in (await coach.subject(analysis)).names]
        if analysis.review and name.casefold() in names:
            sides.append((analysis, Color(names.index(name.casefold()))))
    return sides


@button("uploads", Cost.PAGE, private=True)
async def uploads(record: PrivateRecord, coach: Coach, ctx: Context, number: int) -> None:
    claims = await record.claims(ctx.place.server_id, ctx.player.id)
    page = page_of(claims, number, _UPLOADS_A_PAGE)
    lines, opening, removing = [paged(_("**Your uploads**"), page)], [], []
    for place, (review_id, color, at) in enumerate(page.items, page.number * _UPLOADS_A_PAGE + 1):
        if (analysis := await coach.analysis(review_id)) is None:
            continue
        names = [bold(name) for name in (await coach.subject(analysis)).names]
        sides = _("{name} vs {opponent}", name=names[color], opponent=names[color.opponent])
        pr = pr_text(analysis.review.players[color].pr if analysis.review else None)
        lines.append(
            " · ".join([f"`{place}` {sides}", f"PR {pr}", *([relative(at)] if at else [])])
        )
        opening.append(Button.of(str(place), "open analysis", None, review_id))
        label = _("Remove {number}", number=place)
        removing.append(Button.of(label, "remove upload", None, review_id, page.number))
    if claims:
        lines.append(small(_("Press a number to open that analysis.")))
    else:
        lines.append(_("None yet. Upload a match with `/analyze`, and say which player you were."))
    rows = [opening, removing, *pager(page, "uploads", None)]
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(Post("\n".join(lines), rows=rows))


@button("remove upload", Cost.PAGE, private=True)
async def remove_upload(
    record: PrivateRecord,
    coach: Coach,
    ctx: Context,
    review_id: int,
    page: int,
    sure: bool = False,
) -> None:
    if sure:
        await record.remove(ctx.player.id, review_id)
        await uploads(record, coach, ctx, page)
        return
    analysis = await coach.analysis_to_read(actor_of(ctx), review_id)
    black, white = map(bold, (await coach.subject(analysis)).names)
    text = _(
        "Remove {black} against {white} from your record? This also removes its drills.",
        black=black,
        white=white,
    )
    row = [
        Button.of(
            _("Remove it"), "remove upload", None, review_id, page, True, style=ButtonStyle.danger
        ),
        Button.of(_("Keep it"), "uploads", None, page),
    ]
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(Post(text, rows=[row]))
