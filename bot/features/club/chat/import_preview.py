"""Shows what the bot understood of a file, or which rows it could not read."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.framework.markup import bold, length, mention, plain, small
from bot.chat.framework.post import Button, Post, Upload
from bot.features.club.model.imports import Draft
from bot.features.club.model.sheet import BadRows, ListedRating, PastResult
from bot.runtime.i18n import _, ngettext

_ROOM = 1700
_EXAMPLES = 3


def contents(ratings: int, results: int) -> str:
    if ratings:
        return ngettext("{n:,} rating", "{n:,} ratings", ratings)
    return ngettext("{n:,} result", "{n:,} results", results)


def preview(draft: Draft) -> Post:
    sheet = draft.sheet
    found = contents(len(sheet.ratings), len(draft.results))
    lines = ["**" + _("Import {contents}?", contents=found) + "**"]
    if sheet.ratings:
        lines += map(_rating, sheet.ratings[:_EXAMPLES])
        lines.append(
            small(
                _(
                    "These are starting ratings. "
                    "Matches on this server, past and future, change them."
                )
            )
        )
    else:
        ends = {result.row: result for result in (sheet.results[0], sheet.results[-1])}
        lines += map(_result, ends.values())
        lines.append(
            small(
                _(
                    "These are the oldest and the newest result in the file. "
                    "I rate results in order of date."
                )
            )
        )
    if known := len(sheet.results) - len(draft.results):
        lines.append(
            ngettext(
                "I will skip {n:,} result that this server already has.",
                "I will skip {n:,} results that this server already has.",
                known,
            )
        )
    if draft.counts_twice:
        lines.append(
            _(
                "⚠️ This server would have both a ranking list and past results. "
                "If the list's ratings already include those results, they will count twice."
            )
        )
    buttons = [
        Button.of(_("Confirm"), "confirm import", None, draft.id, style=ButtonStyle.success),
        Button.of(_("Cancel"), "cancel import", None, draft.id),
    ]
    names = [(name, draft.players[name]) for name in sheet.names.values() if name in draft.players]
    guests = [(name, player) for name, player in names if player.id < 0]
    members = [(name, player) for name, player in names if player.id > 0]
    shown, whole = [], []
    for heading, group in (
        (_("Guests (not found on this server): {n}", n=len(guests)), guests),
        (_("Members: {n}", n=len(members)), members),
    ):
        shown += ["", f"**{heading}**"] * bool(group)
        shown += [plain(name) + f" → {mention(who)}" * (who.id > 0) for name, who in group]
        whole += [heading, *(name + f" → {who.name}" * (who.id > 0) for name, who in group), ""]
    text, file = _fitted(lines, shown, "names.txt", whole)
    return Post(text, file, [buttons])


def bad_rows(refusal: BadRows) -> Post:
    lines = refusal.lines()
    return Post(*_fitted([str(refusal)], lines, "rows.txt", lines))


def _rating(listed: ListedRating) -> str:
    rating = _(
        "{name}: rating {rating:.1f}, experience {experience}",
        name=bold(listed.names[0]),
        rating=listed.rating.value,
        experience=listed.rating.experience,
    )
    return f"{rating} · {listed.variant.name}"


def _result(result: PastResult) -> str:
    winner, loser = map(bold, result.names)
    score = "{}–{}".format(*result.score)
    outcome = _("{name} beat {opponent} {score}", name=winner, opponent=loser, score=score)
    return f"<t:{result.played_at.timestamp():.0f}:D>: {outcome} · {result.variant.name}"


def _fitted(
    top: Sequence[str], lines: Sequence[str], file_name: str, whole: Sequence[str]
) -> tuple[str, Upload | None]:
    """Return the lines that fit in a message, with a file of them all if some do not."""
    text = "\n".join(top)
    for line in lines:
        if length(f"{text}\n{line}") > _ROOM:
            file = Upload(file_name, "\n".join(whole).encode("utf-8-sig"))
            return f"{text}\n{small(_('The file below has the whole list.'))}", file
        text += f"\n{line}"
    return text, None
