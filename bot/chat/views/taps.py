"""The buttons for tapping out a play, wherever one is asked for."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.backgammon.notation.moves import plan_taps, write_steps, write_unmistakable
from bot.backgammon.rules import Game, Step
from bot.chat.framework.post import Button
from bot.runtime.i18n import _

Steps = tuple[Step, ...]


def tap_view(
    game: Game,
    steps: Steps,
    die: int,
    draft: Callable[[str, Steps, int], Button],
    confirm: Callable[[str, Steps], Button],
    *,
    at_once: bool,
    extra: Sequence[Button] = (),
) -> tuple[str, list[list[Button]]]:
    """Return a line about the `steps` so far, and the rows of buttons.

    With `at_once`, the last tap makes the play. `extra` buttons join the row of controls.
    """
    assert game.dice is not None
    plan = plan_taps(game.position, game.dice, steps, die)
    rows = [
        [
            confirm(tap.label, steps + tap.steps)
            if at_once and tap.finishes
            else draft(tap.label, steps + tap.steps, 0)._replace(style=ButtonStyle.primary)
            for tap in row
        ]
        for row in plan.rows
    ]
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
    controls += extra
    return line, [*rows, controls] if controls else rows
