"""A drill or a poll as a private question, and what its answer brings."""

from dataclasses import replace
from typing import Literal

from discord import ButtonStyle

from bot.backgammon.engine import Choice
from bot.backgammon.notation.moves import encode_steps
from bot.backgammon.rules import Beaver, Double, Drop, Move, Take
from bot.chat.framework.markup import relative, small
from bot.chat.framework.post import Button, Post
from bot.features.coach.chat.decision import Given, decision_post
from bot.features.coach.narration.coaching import question
from bot.features.training.chat.puzzle_cards import streak_line, streaks_button, vote_lines
from bot.features.training.model.decision import cube_choices, write_answer
from bot.features.training.model.drill import Drill
from bot.features.training.model.poll import Poll
from bot.features.training.service.drills import DrillResult
from bot.features.training.service.voting import VoteResult
from bot.render import Scene
from bot.runtime.i18n import _

Quiz = Drill | Poll
Kind = Literal["drill", "poll"]


def kind_of(quiz: Quiz) -> Kind:
    return "drill" if isinstance(quiz, Drill) else "poll"


def question_line(quiz: Quiz) -> str:
    if isinstance(quiz, Drill):
        # Translators: one of your own past mistakes, asked again for practice.
        title = _("Drill")
    else:
        title = _("What would you play?") if quiz.day is None else _("Puzzle of the day")
    return f"**{title}** · {question(quiz.match.game)}"


def answer_button(label: str, quiz: Quiz, choice: Choice, player_id: int) -> Button:
    """It names its player, since the answer to a typed message is there for anyone to click."""
    is_play = isinstance(choice, Move)
    code = (
        encode_steps(choice.steps) if isinstance(choice, Move) else write_answer(quiz.match, choice)
    )
    style = ButtonStyle.success if is_play else ButtonStyle.primary
    return Button.of(label, "answer", None, kind_of(quiz), quiz.id, code, player_id, style=style)


def cube_row(quiz: Quiz, player_id: int) -> list[Button]:
    labels: dict[Choice, str] = {
        None: _("No double"),
        Double(): _("Double"),
        Take(): _("Take"),
        Drop(): _("Drop"),
        Beaver(): _("Beaver"),
    }
    return [answer_button(labels[each], quiz, each, player_id) for each in cube_choices(quiz.match)]


def drill_button(label: str) -> Button:
    return Button.of(label, "drill", None, style=ButtonStyle.primary)


async def drill_result(scene: Scene, result: DrillResult) -> Post:
    post = await decision_post(scene, result.hint, Given(result.grade.made))
    note = (
        _("You have answered this one already, so its schedule stands.")
        if result.due_at is None
        else _("I will ask this one again {when}.", when=relative(result.due_at))
    )
    return _with(post, [small(note)], [drill_button(_("Next ▶"))])


async def vote_result(scene: Scene, result: VoteResult, heading: str = "") -> Post:
    given = Given(result.grade.made) if result.grade else None
    post = await decision_post(scene, result.hint, given, heading)
    if result.streak is None:
        return _with(post, vote_lines(scene.match, result.votes), [])
    lines = [f"🔥 {streak_line(result.streak)}", small(_("Tomorrow shows how the club voted."))]
    return _with(post, lines, [streaks_button()])


def _with(post: Post, lines: list[str], buttons: list[Button]) -> Post:
    row = [*buttons, *(button for row in post.rows for button in row)]
    return replace(post, text="\n".join([post.text, *lines]), rows=[row] if row else [])
