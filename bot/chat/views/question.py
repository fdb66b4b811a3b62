"""The buttons with which a question is answered."""

from collections.abc import Sequence

from bot.backgammon.notation.moves import write_unmistakable
from bot.backgammon.rules import Beaver, Choice, Double, Drop, Move, Take, cube_choices
from bot.chat.framework.post import Button
from bot.chat.framework.question import Question, Steps
from bot.chat.views.taps import tap_view
from bot.runtime.i18n import _


def question_rows(
    question: Question, steps: Steps = (), die: int = 0, *, at_once: bool
) -> tuple[str, list[Sequence[Button]]]:
    """Return a line about the steps so far, and the rows. `at_once`: the last tap answers."""
    match = question.match
    if match.game.dice is None:
        return "", [[question.answer_button(label_of(c), c) for c in cube_choices(match)]]

    def confirm(label: str, whole: Steps) -> Button:
        return question.answer_button(label, Move(whole))

    return tap_view(match.game, steps, die, question.draft_button, confirm, at_once=at_once)


def label_of(choice: Choice) -> str:
    match choice:
        case Move(steps):
            return write_unmistakable(steps)
        case Double():
            return _("Double")
        case Take():
            return _("Take")
        case Drop():
            return _("Drop")
        case Beaver():
            return _("Beaver")
    return _("No double")
