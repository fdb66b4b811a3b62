"""The course. Each exercise is a question, and the last one solved is remembered."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.backgammon.engine import why_unavailable
from bot.backgammon.rules import BACKGAMMON, Choice, Level, Move, Refusal
from bot.chat.commands.answering import Answering
from bot.chat.commands.challenge import challenge
from bot.chat.framework.context import Context
from bot.chat.framework.markup import small
from bot.chat.framework.post import Button, Post
from bot.chat.framework.question import Steps
from bot.chat.framework.routes import Cost, button, command
from bot.chat.views.pictures import styled, with_board
from bot.chat.views.question import question_rows
from bot.features.training.chat.computer_game import refuse_second_game
from bot.features.training.chat.quiz import TrainingQuestion, show
from bot.features.training.model.course import COURSE, LEARNER
from bot.features.training.service import Training
from bot.narration.terms import level_at
from bot.render import Scene
from bot.runtime.i18n import Message, _

_ORDER = list(COURSE)
_END = "end"


class LessonQuestion(TrainingQuestion):
    def __init__(self, training: Training, key: str) -> None:
        self._exercise = COURSE[key]
        super().__init__(training, "lesson", key, self._exercise.match, Message("Lesson"))

    async def show(self, ctx: Context, steps: Steps = (), die: int = 0) -> None:
        await self.keep_open(ctx)
        _so_far, rows = question_rows(self, steps, die, at_once=True)
        await self._show_page(ctx, str(self._exercise.task), steps, rows)

    async def answer(self, ctx: Context, choice: Choice) -> None:
        """Judge an answer to the lesson.

        After a wrong answer the lesson stays open, so that another can be typed.
        """
        if self._exercise.is_right(choice):
            await self.training.course.solve(ctx.player.id, self.key)
            await self.dismiss(ctx)
            text = f"✅ **{_('Right!')}** {self._exercise.if_right}"
            onward = _to(_("Next ▶"), _after(self.key), ButtonStyle.success)
        else:
            text = f"❌ **{_('Not quite.')}** {self._exercise.if_wrong}"
            onward = _to(_("Try again"), self.key)
        steps = choice.steps if isinstance(choice, Move) else ()
        await self._show_page(ctx, text, steps, [[onward]])

    async def _show_page(
        self, ctx: Context, text: str, steps: Steps, rows: Sequence[Sequence[Button]]
    ) -> None:
        heading = small(f"{self._exercise.chapter} · {_ORDER.index(self.key) + 1}/{len(_ORDER)}")
        scene = Scene(self.match, viewer=LEARNER, draft=steps, guide=True)
        scene = styled(scene, await ctx.core.settings.preferences(ctx.player.id))
        post = Post(f"{heading}\n{text}", rows=rows)
        await show(ctx, await with_board(post, scene, can_attach=ctx.can_attach))


@button("learn", private=True, secret=False)
@command("learn", private=True)
async def learn(answering: Answering, training: Training, ctx: Context) -> None:
    """Learn to play in five minutes, by tapping moves on the board"""
    solved = await training.course.last_solved(ctx.player.id)
    await exercise(answering, training, ctx, _after(solved) if solved in COURSE else _ORDER[0])


@button("exercise", Cost.PAGE, private=True, secret=False)
async def exercise(answering: Answering, training: Training, ctx: Context, key: str) -> None:
    if key == _END:
        await show(ctx, _end())
    elif key in COURSE:
        await answering.draft(ctx, LessonQuestion(training, key), ())
    else:
        raise Refusal(Message("That button does not work any more."))


@button("first-game")
async def first_game(ctx: Context) -> None:
    await refuse_second_game(ctx, lambda table: level_at(table) is Level.BEGINNER)
    await challenge(ctx, level="beginner", format="single", cube=False)
    await ctx.core.settings.change_preferences(ctx.player.id, tutor=True)


def _after(key: str) -> str:
    return [*_ORDER, _END][_ORDER.index(key) + 1]


def _to(label: str, key: str, style: ButtonStyle = ButtonStyle.primary) -> Button:
    return Button.of(label, "exercise", None, key, style=style)


def _end() -> Post:
    lines = ["🎓 " + _("**You can play backgammon.** `/challenge` a friend whenever you like.")]
    buttons = [
        Button.of(_("First strategy"), "rules", None, "strategy"),
        _to(_("Start again"), _ORDER[0], style=ButtonStyle.secondary),
    ]
    if why_unavailable(BACKGAMMON) is None:
        lines.append(
            _("Or try a game against me here first. I play gently, and warn you before a blunder.")
        )
        play = Button.of(_("Play the computer"), "first-game", None, style=ButtonStyle.success)
        buttons.insert(0, play)
    return Post("\n".join(lines), rows=[buttons])
