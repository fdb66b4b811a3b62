"""Answering a drill or a poll, by tapping or typing as in a match."""

from collections.abc import Sequence

from bot.backgammon.engine import Choice
from bot.backgammon.notation.moves import (
    Question,
    decode_steps,
    detect_decision,
    encode_steps,
    read_typed,
    read_unaddressed,
    write_unmistakable,
)
from bot.backgammon.rules import Game, Illegal, Match, Move, Play, Refusal
from bot.chat.framework.app import App
from bot.chat.framework.context import Context, MessageContext
from bot.chat.framework.errors import RefusalWithButtons
from bot.chat.framework.markup import small
from bot.chat.framework.post import Button, Post, in_rows
from bot.chat.framework.routes import Cost, button
from bot.chat.views.pictures import styled, with_board
from bot.chat.views.taps import Steps, tap_view
from bot.features.training.chat.questions import (
    Kind,
    Quiz,
    answer_button,
    cube_row,
    drill_result,
    kind_of,
    question_line,
    vote_result,
)
from bot.features.training.model.decision import CUBE_ANSWERS
from bot.features.training.model.drill import Drill
from bot.features.training.model.poll import Poll
from bot.features.training.service import Asked, Training
from bot.render import Scene
from bot.runtime.i18n import Message, _

_MOST_BUTTONS = 25


async def open_question(training: Training, app: App, user_id: int, channel_id: int) -> Quiz | None:
    """What the person's typing here answers. Their own match always comes first."""
    asked = training.asked.get(user_id)
    if asked is None or asked.channel_id != channel_id or await _plays_in(app, user_id, channel_id):
        return None
    return asked.quiz


async def _plays_in(app: App, user_id: int, channel_id: int) -> bool:
    matches = app.core.matches
    match_id = await matches.open_id_in(channel_id)
    return match_id is not None and (await matches.header(match_id)).involves(user_id)


async def show(ctx: Context, post: Post) -> None:
    """A private message moves on in place, and a public one stays as it is."""
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)


async def ask(
    training: Training, ctx: Context, quiz: Quiz, steps: Steps = (), die: int = 0, note: str = ""
) -> None:
    """A poll that the person can no longer vote in is explained instead."""
    if isinstance(quiz, Poll) and (heading := await _why_no_vote(training, ctx, quiz)):
        result = await training.voting.result(quiz, ctx.player.id)
        await show(ctx, await vote_result(await _scene(ctx, quiz), result, heading))
        return
    training.asked[ctx.player.id] = Asked(ctx.place.channel_id, quiz)
    preferences = await ctx.core.settings.preferences(ctx.player.id)

    def draft(label: str, steps: Steps, die: int) -> Button:
        return Button.of(label, "draft", None, kind_of(quiz), quiz.id, encode_steps(steps), die)

    def confirm(label: str, steps: Steps) -> Button:
        return answer_button(label, quiz, Move(steps), ctx.player.id)

    game, line, rows = quiz.match.game, "", [cube_row(quiz, ctx.player.id)]
    if game.dice:
        at_once = not preferences.confirm_taps
        line, rows = tap_view(game, steps, die, draft, confirm, at_once=at_once)
        if await _plays_in(ctx.app, ctx.player.id, ctx.place.channel_id):
            note += " " + _("Tap your play: what you type here goes to your match.")
        else:
            note += " " + _("Tap your play, or type it with `/move`.")
    lines = [question_line(quiz), line or (note and small(note.strip()))]
    scene = styled(Scene(quiz.match, draft=steps), preferences)
    post = Post("\n".join(lines), rows=rows)
    await show(ctx, await with_board(post, scene, can_attach=ctx.can_attach))


@button("draft", Cost.PAGE, private=True)
async def tap(
    training: Training, ctx: Context, kind: Kind, quiz_id: int, code: str, die: int
) -> None:
    quiz = await _load(training, ctx, kind, quiz_id)
    choice = _decoded(quiz.match, code)
    await ask(training, ctx, quiz, choice.steps if isinstance(choice, Move) else (), die)


@button("answer", private=True)
async def answer(
    training: Training, ctx: Context, kind: Kind, quiz_id: int, code: str, player_id: int
) -> None:
    if player_id != ctx.player.id:
        raise Refusal(Message("That button is for someone else."))
    quiz = await _load(training, ctx, kind, quiz_id)
    await _answer(training, ctx, quiz, _decoded(quiz.match, code))


async def answer_typed(
    training: Training, ctx: Context, text: str, *, addressed: bool = True
) -> bool:
    """False if the text is no answer to an open question, and so is the caller's to deal with."""
    quiz = await open_question(training, ctx.app, ctx.player.id, ctx.place.channel_id)
    if quiz is None:
        return False
    game, word = quiz.match.game, detect_decision(text)
    choice: Choice
    if game.dice and not word:
        read = read_typed if addressed else read_unaddressed
        play = read(text, game.position, game.dice, game.turn)
        if play is None:
            return False
        if isinstance(play, Question):
            raise _which(play.message, quiz, play.plays, ctx.player.id)
        choice = Move(play.steps)
    elif not game.dice and word:
        choice = CUBE_ANSWERS["no double" if word == "roll" else word]
    elif addressed:
        raise _not_a_choice()
    else:
        return False
    if isinstance(ctx, MessageContext):
        raise RefusalWithButtons(
            Message("That is not for everyone here to see."),
            lambda text: Post(
                text, rows=[[answer_button(_("Show me"), quiz, choice, ctx.player.id)]]
            ),
        )
    ctx.answer_privately()
    if (
        isinstance(choice, Move)
        and (await ctx.core.settings.preferences(ctx.player.id)).confirm_moves
    ):
        await ask(training, ctx, quiz, choice.steps)
    else:
        await _answer(training, ctx, quiz, choice)
    return True


async def _answer(training: Training, ctx: Context, quiz: Quiz, choice: Choice) -> None:
    scene = await _scene(ctx, quiz)
    if isinstance(quiz, Drill):
        post = await drill_result(scene, await training.drills.answer(quiz, choice))
    else:
        heading = await _why_no_vote(training, ctx, quiz)
        post = await vote_result(
            scene, await training.voting.vote(quiz, ctx.player, choice), heading
        )
    training.asked.pop(ctx.player.id, None)
    await show(ctx, post)


async def _load(training: Training, ctx: Context, kind: Kind, quiz_id: int) -> Quiz:
    server_id = ctx.place.server_id
    if kind == "drill":
        return await training.drills.get(quiz_id, server_id, ctx.player.id)
    return await training.voting.get(quiz_id, server_id)


async def _scene(ctx: Context, quiz: Quiz) -> Scene:
    return styled(Scene(quiz.match), await ctx.core.settings.preferences(ctx.player.id))


def _decoded(match: Match, code: str) -> Choice:
    game = match.game
    if game.dice:
        return Move(decode_steps(code, game.position, game.dice))
    if code not in CUBE_ANSWERS:
        raise _not_a_choice()
    return CUBE_ANSWERS[code]


def _which(
    message: Message, quiz: Quiz, plays: Sequence[Play], player_id: int
) -> RefusalWithButtons:
    buttons = [
        answer_button(write_unmistakable(play.steps), quiz, Move(play.steps), player_id)
        for play in plays[:_MOST_BUTTONS]
    ]
    return RefusalWithButtons(message, lambda text: Post(text, rows=in_rows(buttons)))


async def _why_no_vote(training: Training, ctx: Context, poll: Poll) -> str:
    voting = training.voting
    if await voting.is_closed(poll):
        return _("This puzzle has closed.")
    if await voting.has_voted(poll, ctx.player.id):
        return _("Your first answer is the one that counts.")
    return ""


def _not_a_choice() -> Illegal:
    return Illegal(Message("That is not one of the choices in this position."))


class OpenQuestions:
    """Lets a person answer their open drill or poll by typing."""

    def __init__(self, app: App, training: Training) -> None:
        self._app = app
        self._training = training

    async def game_asked(self, user_id: int, channel_id: int) -> Game | None:
        quiz = await open_question(self._training, self._app, user_id, channel_id)
        return quiz.match.game if quiz else None

    async def answer(self, ctx: Context, text: str, *, addressed: bool) -> bool:
        return await answer_typed(self._training, ctx, text, addressed=addressed)
