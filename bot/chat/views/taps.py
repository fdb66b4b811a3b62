"""The buttons for tapping out a play, wherever one is asked for."""

import re
from collections.abc import Callable, Iterable, Sequence

from discord import ButtonStyle

from bot.backgammon.notation.moves import Tap, plan_taps, write_steps, write_unmistakable
from bot.backgammon.rules import Game, Step
from bot.chat.framework.post import Button, in_rows, within_limit
from bot.runtime.i18n import _, ngettext

Steps = tuple[Step, ...]

_WITH_DIE, _WITHOUT_DIE = 3, 4
"""How many move buttons fit across a phone. A longer row wraps, and leaves a gap."""
_MOVE_ROWS = 4
_ALIKE = re.compile(r"\b\w+/[\w*/]+\((?P<times>\d)\)")
_HIT_ON_THE_WAY = re.compile(r"\b\w+/(?P<point>\d+)\*/[\w*/]+")


def tap_view(
    game: Game,
    steps: Steps,
    die: int,
    draft: Callable[[str, Steps, int], Button],
    confirm: Callable[[str, Steps], Button],
    *,
    at_once: bool,
    extra: Sequence[Button] = (),
) -> tuple[str, list[Sequence[Button]]]:
    """Return a line about the `steps` so far, and the rows of buttons.

    With `at_once`, the last tap makes the play. `extra` buttons join the row of controls.
    """
    assert game.dice is not None
    plan = plan_taps(game.position, game.dice, steps, die)

    def button(tap: Tap) -> Button:
        made, emoji = steps + tap.steps, keycap(tap.steps[0].die) if len(tap.steps) == 1 else None
        if at_once and tap.finishes:
            return confirm(tap.label, made)._replace(emoji=emoji)
        return draft(tap.label, made, 0)._replace(style=ButtonStyle.primary, emoji=emoji)

    rows = _rows([[button(tap) for tap in group] for group in plan.groups])
    # One tap may have made several steps, and no play takes many, so this takes back all.
    controls = [draft(_("Undo"), (), 0)] if steps else []
    if plan.other_die:
        controls.append(draft(_("Play the {die} first", die=plan.other_die), steps, plan.other_die))
    if not rows:
        controls.insert(0, confirm(_("Confirm"), steps))
        play = write_unmistakable(steps)
        line = _("`{play}`. Nothing counts until you confirm.", play=play)
    else:
        line = _("`{steps}` so far.", steps=write_steps(steps)) if steps else ""
    return line, within_limit([*rows, *in_rows([*controls, *extra])])


def keycap(die: int) -> str:
    """Return the emoji of a die's number. The die-face characters are too small to read."""
    return f"{die}\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"


def _rows(groups: Sequence[Sequence[Button]]) -> list[Sequence[Button]]:
    """Start a row for each group, unless that takes more rows than the buttons would fill."""
    width = _WITH_DIE if groups and groups[0][0].emoji else _WITHOUT_DIE
    rows = [row for group in groups for row in in_rows(group, width)]
    if len(rows) <= _MOVE_ROWS:
        return rows
    return in_rows([button for group in groups for button in group], width)


def notation_note(labels: Iterable[str]) -> str | None:
    """Explain the first `(2)` and the first hit on the way among these plays."""
    text, notes = " ".join(labels), []
    if alike := _ALIKE.search(text):
        notes.append(
            ngettext(
                "`{play}` moves {n} checker the same way.",
                "`{play}` moves {n} checkers the same way.",
                int(alike["times"]),
                play=alike[0],
            )
        )
    if hit := _HIT_ON_THE_WAY.search(text):
        notes.append(
            _(
                "`{play}` is one checker that hits on point {point} and moves on.",
                play=hit[0],
                point=hit["point"],
            )
        )
    return " ".join(notes) or None
