"""The one way to answer a position, typed or tapped, whoever asks."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress

from cachetools import LRUCache

from bot.backgammon.notation.moves import Doubt, move_alone
from bot.backgammon.rules import (
    Choice,
    Color,
    CubeAction,
    Illegal,
    Move,
    Play,
    Refusal,
    cube_choices,
)
from bot.chat.commands.own_turn import Turn
from bot.chat.delivery.boards import BoardPublisher
from bot.chat.framework.access import audience_of, keep_private, show_me_by, table_here
from bot.chat.framework.context import Context
from bot.chat.framework.errors import RefusalWithButtons
from bot.chat.framework.feature import AfterPlay, BeforePlay
from bot.chat.framework.post import Post, in_rows
from bot.chat.framework.question import Asker, NotAChoice, Question, Steps
from bot.chat.views.question import label_of
from bot.matches.core import Core
from bot.matches.model.access import Audience
from bot.matches.model.table import Table
from bot.matches.service.requests import DamagedMatch
from bot.runtime.i18n import Message

_MOST_BUTTONS = 25
_ROW = 5
_MOST_EARLIER_PARTS = 3
"""A double has four steps."""


class Answering:
    def __init__(
        self,
        core: Core,
        boards: BoardPublisher,
        askers: Sequence[Asker],
        before_play: Sequence[BeforePlay],
        after_play: Sequence[AfterPlay],
    ) -> None:
        self._core = core
        self._boards = boards
        self._askers = askers
        self._before_play = before_play
        self._after_play = after_play
        self._tapped: LRUCache[Hashable, Steps] = LRUCache(10_000)
        """By member and question, so that typing can finish a play that tapping began."""
        self._refused: LRUCache[Hashable, list[str]] = LRUCache(10_000)
        """A member's latest typed moves that were no play alone, and may be the start of one."""

    async def turn(self, ctx: Context) -> Turn:
        """Return the turn of the match that a button names, or else of the one in this channel."""
        return Turn(await table_here(ctx), self._boards, self._before_play, self._after_play)

    async def find(self, ctx: Context, kind: str, key: str) -> Question:
        for asker in self._askers:
            if kind in asker.kinds:
                return await asker.find(ctx, kind, key)
        raise Refusal(Message("That button does not work any more."))

    async def open_to(self, player_id: int, channel_id: int) -> list[Question]:
        """Return what the member's typing here could answer. Their match leads if it waits."""
        found = [await asker.open_to(player_id, channel_id) for asker in self._askers]
        questions = [question for question in found if question]
        with suppress(DamagedMatch):
            table = await self._core.matches.open_in(channel_id)
            if isinstance(table, Table):
                turn = Turn(table, self._boards, self._before_play, self._after_play)
                if turn.waits_for(player_id):
                    return [turn, *questions]
                if player_id in table.deciders(*Color):
                    return [*questions, turn]
        return questions

    async def draft(self, ctx: Context, question: Question, steps: Steps, die: int = 0) -> None:
        """Show a play that is half made."""
        self._tapped[_draft_key(ctx, question)] = steps
        await question.show(ctx, steps, die)

    async def answer(self, ctx: Context, question: Question, choice: Choice) -> None:
        await question.answer(ctx, choice)
        self._tapped.pop(_draft_key(ctx, question), None)
        self._refused.pop(_typing_key(ctx, question), None)

    async def move(
        self, ctx: Context, text: str, *, addressed: bool = True, sure: bool = True
    ) -> None:
        """Give a typed move to the question that it fits.

        Text that is not `addressed` to the bot may be chat. A move that is not `sure` to be
        meant is only offered as a button.
        """
        questions = await self.open_to(ctx.player.id, ctx.place.channel_id)
        if addressed and not questions:
            questions = [await self.turn(ctx)]
        readings: dict[Question, Play | Doubt] = {}
        refusals: dict[Question, Refusal] = {}
        for question in questions:
            taken = self._tapped.get(_draft_key(ctx, question), ())
            try:
                if reading := await question.read(ctx, text, taken, addressed=addressed):
                    readings[question] = reading
            except Refusal as refusal:
                refusals[question] = refusal
        if len(readings) > 1:
            raise _which_question(ctx, {q: _moves(each) for q, each in readings.items()})
        if readings:
            ((question, reading),) = readings.items()
            if isinstance(reading, Play) and sure:
                await self._typed(ctx, question, Move(reading.steps))
                return
            doubt = Doubt.confirming(reading) if isinstance(reading, Play) else reading
            raise _which_play(ctx, question, doubt)
        for question, why in refusals.items():
            if sure and isinstance(why, Illegal):
                await self._offer_with_earlier_parts(ctx, question, move_alone(text))
        if refusals:
            raise next(iter(refusals.values()))

    async def _offer_with_earlier_parts(self, ctx: Context, question: Question, part: str) -> None:
        """Offer the play that `part` completes, or else remember it.

        Such a play is never made without a tap, since any of its parts may be a date or a score.
        """
        key, taken = _typing_key(ctx, question), self._tapped.get(_draft_key(ctx, question), ())
        parts = [*self._refused.get(key, ()), part]
        self._refused[key] = parts[-_MOST_EARLIER_PARTS:]
        for count in range(2, len(parts) + 1):
            try:
                whole = await question.read(ctx, " ".join(parts[-count:]), taken, addressed=True)
            except Refusal:
                continue
            if whole:
                doubt = Doubt.confirming(whole) if isinstance(whole, Play) else whole
                raise _which_play(ctx, question, doubt)

    async def cube(self, ctx: Context, action: CubeAction) -> None:
        """Give a cube action to the question that it fits. A match's button names its own."""
        questions = []
        if ctx.match_id is None:
            questions = await self.open_to(ctx.player.id, ctx.place.channel_id)
        fitting = [each for each in questions if offers(each, action, ctx.player.id)]
        if len(fitting) > 1:
            raise _which_question(ctx, {question: [action] for question in fitting})
        if fitting:
            await self._typed(ctx, fitting[0], action)
        elif questions and not any(isinstance(each, Turn) for each in questions):
            raise NotAChoice
        else:
            await self.answer(ctx, await self.turn(ctx), action)

    async def hint(self, ctx: Context) -> bool:
        """Let the member's open question answer `/hint`. Return False if their match is meant."""
        questions = await self.open_to(ctx.player.id, ctx.place.channel_id)
        if ctx.match_id or not questions or isinstance(questions[0], Turn):
            return False
        if questions[0].is_secret:
            keep_private(ctx, "hint", None)
        await questions[0].hint(ctx)
        return True

    async def _typed(self, ctx: Context, question: Question, choice: Choice) -> None:
        if question.is_secret:
            if audience_of(ctx) is Audience.CHANNEL:
                raise show_me_by(lambda label: question.answer_button(label, choice, ctx.player.id))
            ctx.answer_privately()
        preferences = await ctx.core.settings.preferences(ctx.player.id)
        if isinstance(choice, Move) and preferences.confirm_moves:
            await question.show(ctx, choice.steps)
        else:
            await self.answer(ctx, question, choice)


def offers(question: Question, action: CubeAction, player_id: int) -> bool:
    """Return whether the question waits for this member to take such a cube action."""
    return question.waits_for(player_id) and action in cube_choices(question.match)


def _draft_key(ctx: Context, question: Question) -> Hashable:
    return question.draft_owner(ctx.player.id), question.kind, question.key


def _typing_key(ctx: Context, question: Question) -> Hashable:
    return ctx.player.id, question.kind, question.key


def _moves(reading: Play | Doubt) -> list[Choice]:
    plays = reading.plays if isinstance(reading, Doubt) else [reading]
    return [Move(play.steps) for play in plays]


def _which_question(ctx: Context, choices: Mapping[Question, Sequence[Choice]]) -> Refusal:
    def post(text: str) -> Post:
        rows = [
            [
                question.answer_button(f"{question.title}: {label_of(c)}", c, ctx.player.id)
                for c in each[:_ROW]
            ]
            for question, each in choices.items()
        ]
        return Post(text, rows=rows)

    return RefusalWithButtons(
        Message("Two positions here are waiting for you. Which one is that for?"), post
    )


def _which_play(ctx: Context, question: Question, doubt: Doubt) -> Refusal:
    buttons = [
        question.doubt_button(label_of(Move(play.steps)), play, doubt, ctx.player.id)
        for play in doubt.plays[:_MOST_BUTTONS]
    ]
    return RefusalWithButtons(doubt.message, lambda text: Post(text, rows=in_rows(buttons)))
