"""The course. An answer in the making lives in the buttons, and only what is solved is stored."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.backgammon.engine import why_unavailable
from bot.backgammon.notation.moves import decode_steps, encode_steps
from bot.backgammon.rules import (
    BACKGAMMON,
    Action,
    Dice,
    Double,
    Drop,
    Move,
    Phase,
    Refusal,
    Roll,
    Take,
    next_steps,
)
from bot.chat.commands.challenge import challenge
from bot.chat.framework.context import Context
from bot.chat.framework.markup import small
from bot.chat.framework.post import Button, Post
from bot.chat.framework.routes import Cost, button, command
from bot.chat.views.pictures import styled, with_board
from bot.chat.views.taps import Steps, tap_view
from bot.features.training.chat.computer_game import refuse_second_game
from bot.features.training.model.course import COURSE, LEARNER
from bot.features.training.service import Training
from bot.render import Scene
from bot.runtime.i18n import Message, _

_ORDER = list(COURSE)
_END = "end"
_CUBE_ANSWERS: dict[str, Action] = {
    "roll": Roll(Dice(2, 1)),  # any dice would do: they are never shown
    "double": Double(),
    "take": Take(),
    "drop": Drop(),
}


@button("learn", private=True)
@command("learn", private=True)
async def learn(training: Training, ctx: Context) -> None:
    """Learn to play in five minutes, by tapping moves on the board"""
    solved = await training.course.last_solved(ctx.player.id)
    await ctx.reply(
        await _page(training, ctx, _after(solved) if solved in COURSE else _ORDER[0], "")
    )


@button("exercise", Cost.PAGE, private=True)
async def exercise(training: Training, ctx: Context, key: str, code: str = "") -> None:
    """`code` is a cube action, or the steps tapped so far."""
    post = await _page(training, ctx, key, code)
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)


@button("first-game", Cost.TABLE)
async def first_game(ctx: Context) -> None:
    settings = ctx.core.settings
    await refuse_second_game(ctx)
    await challenge(ctx, level="beginner", format="single", cube=False)
    preferences = await settings.preferences(ctx.player.id)
    await settings.set_preferences(ctx.player.id, preferences._replace(tutor=True))


def _after(key: str) -> str:
    return [*_ORDER, _END][_ORDER.index(key) + 1]


def _to(label: str, key: str, code: str = "", style: ButtonStyle = ButtonStyle.primary) -> Button:
    return Button.of(label, "exercise", None, key, code, style=style)


async def _page(training: Training, ctx: Context, key: str, code: str) -> Post:
    if key == _END:
        return _end()
    if key not in COURSE:
        raise Refusal(Message("That button does not work any more."))
    task = COURSE[key]
    game = task.match.game
    steps: Steps = ()
    if game.dice:
        steps = decode_steps(code, game.position, game.dice)
        rows = _step_rows(key, steps)
        answer: Action | None = None if next_steps(game.position, game.dice, steps) else Move(steps)
    else:
        rows, answer = [_cube_row(key)], _CUBE_ANSWERS.get(code)

    if answer is None:
        text = str(task.task)
    elif task.is_right(answer):
        await training.course.solve(ctx.player.id, key)
        text = f"✅ **{_('Right!')}** {task.if_right}"
        rows = [[_to(_("Next ▶"), _after(key), style=ButtonStyle.success)]]
    else:
        text = f"❌ **{_('Not quite.')}** {task.if_wrong}"
        rows = [[_to(_("Try again"), key)]]
    heading = small(f"{task.chapter} · {_ORDER.index(key) + 1}/{len(_ORDER)}")
    scene = Scene(task.match, viewer=LEARNER, draft=steps, guide=True)
    scene = styled(scene, await ctx.core.settings.preferences(ctx.player.id))
    return await with_board(Post(f"{heading}\n{text}", rows=rows), scene, can_attach=ctx.can_attach)


def _step_rows(key: str, steps: Steps) -> Sequence[Sequence[Button]]:
    def tap(label: str, so_far: Steps, _die: int = 0) -> Button:
        return _to(label, key, encode_steps(so_far), ButtonStyle.secondary)

    def answer(label: str, whole: Steps) -> Button:
        return _to(label, key, encode_steps(whole))

    return tap_view(COURSE[key].match.game, steps, 0, tap, answer, at_once=True)[1]


def _cube_row(key: str) -> list[Button]:
    if COURSE[key].match.game.phase is Phase.DOUBLED:
        return [_to(_("Take"), key, "take"), _to(_("Drop"), key, "drop")]
    return [_to(_("Roll"), key, "roll"), _to(_("Double"), key, "double")]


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
