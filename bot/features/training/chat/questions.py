"""Finds the drill, poll or lesson that a button names or that a member's typing answers."""

from contextlib import suppress

from bot.backgammon.rules import Refusal
from bot.chat.framework.context import Context
from bot.chat.framework.question import Question
from bot.features.coach.model.themes import THEME_OF
from bot.features.training.chat.learn import LessonQuestion
from bot.features.training.chat.quiz import DrillQuestion, PollQuestion
from bot.features.training.model.course import COURSE
from bot.features.training.service import Training
from bot.runtime.i18n import Message

_LONGEST_ID = 18


class TrainingAsker:
    kinds = ("drill", "poll", "lesson")

    def __init__(self, training: Training) -> None:
        self._training = training

    async def open_to(self, player_id: int, channel_id: int) -> Question | None:
        if asked := await self._training.questions.in_channel(player_id, channel_id):
            with suppress(Refusal):  # A drill may have gone since it was asked.
                return await self._load(asked.server_id, player_id, asked.kind, asked.key)
        return None

    async def find(self, ctx: Context, kind: str, key: str) -> Question:
        return await self._load(ctx.place.server_id, ctx.player.id, kind, key)

    async def _load(self, server_id: int, player_id: int, kind: str, key: str) -> Question:
        training = self._training
        number, _, word = key.partition(".")
        is_id = number.isdecimal() and len(number) <= _LONGEST_ID
        if kind == "lesson" and key in COURSE:
            return LessonQuestion(training, key)
        if kind == "poll" and is_id:
            return PollQuestion(training, await training.voting.get(int(number), server_id))
        if kind == "drill" and is_id:
            drill = await training.drills.get(int(number), server_id, player_id)
            return DrillQuestion(
                training, drill, next((t for t in THEME_OF.values() if t == word), None)
            )
        raise Refusal(Message("That button does not work any more."))
