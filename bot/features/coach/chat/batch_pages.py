"""The messages about several files that were uploaded together."""

from collections import Counter
from collections.abc import Sequence

from bot.backgammon.rules import Color
from bot.chat.framework.markup import LONGEST_MESSAGE, bold, length, one_line, plain, small
from bot.chat.framework.post import Button, Post, in_rows
from bot.features.coach.model.analysis import Analysis
from bot.features.coach.narration.coaching import pr_text
from bot.features.coach.service.coach import Coach, Skipped
from bot.runtime.i18n import _, ngettext

_NAME_WIDTH = 12
_NAMES_OFFERED = 5


async def batch_post(
    coach: Coach, batch_id: int, analyses: Sequence[Analysis], troubles: Sequence[str] = ()
) -> Post:
    """Return a line and a button for each match, and buttons for the commonest names."""
    done = [(analysis, analysis.review) for analysis in analyses if analysis.review]
    lines = [ngettext("**Analysis of {n} match**", "**Analysis of {n} matches**", len(done))]
    opening, counts = [], Counter[str]()
    claiming: dict[str, Button] = {}
    for place, (analysis, review) in enumerate(done, start=1):
        names = (await coach.subject(analysis)).names
        sides = (f"{plain(names[c][:_NAME_WIDTH])} {pr_text(review.players[c].pr)}" for c in Color)
        lines.append(f"`{place}` {' · '.join(sides)}")
        opening.append(Button.of(str(place), "open analysis", None, analysis.id))
        for color, name in zip(Color, names, strict=True):
            label = _("I was {name}", name=one_line(name))
            claim = Button.of(label, "myside", None, analysis.id, int(color), batch_id)
            claiming.setdefault(name.casefold(), claim)
            counts[name.casefold()] += 1
    if troubles:
        count = len(troubles)
        lines += [ngettext("I left out {n} file.", "I left out {n} files.", count), troubles[0]]
    if done:
        key = _(
            "Each figure is a PR, and lower is better. Press a number to open that analysis. "
            "Press your name to count these matches in your private record."
        )
        lines.append(small(key))
    commonest = [claiming[name] for name, _count in counts.most_common(_NAMES_OFFERED)]
    return Post("\n".join(lines), rows=[*in_rows(opening), commonest])


def skipped_post(skipped: Sequence[Skipped]) -> Post:
    """Name each file that could not be read, with the reasons that fit in the message."""
    heading = ngettext("I left out {n} file.", "I left out {n} files.", len(skipped))
    lines = [f"- {bold(name)}" for name, _why in skipped]
    for place, (_name, why) in enumerate(skipped):
        if length("\n".join([heading, *lines, f": {why}"])) < LONGEST_MESSAGE:
            lines[place] += f": {why}"
    return Post("\n".join([heading, *lines]))
