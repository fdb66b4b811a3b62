"""A drill and a poll as questions, and what answering them brings."""

from dataclasses import replace

from discord import ButtonStyle

from bot.backgammon.rules import Choice, Match
from bot.chat.framework.context import Context
from bot.chat.framework.markup import relative, small
from bot.chat.framework.post import Button, Post
from bot.chat.framework.question import Question, Steps
from bot.chat.views.pictures import styled, with_board
from bot.chat.views.question import question_rows
from bot.features.coach.chat.decision import Given, decision_post
from bot.features.coach.model.themes import Theme
from bot.features.training.chat.puzzle_cards import (
    question_line,
    streak_line,
    streaks_button,
    vote_lines,
)
from bot.features.training.model.drill import Drill
from bot.features.training.model.poll import Poll
from bot.features.training.service import Training
from bot.features.training.service.drills import DrillResult
from bot.features.training.service.voting import VoteResult
from bot.render import Scene
from bot.runtime.i18n import Message, _


async def show(ctx: Context, post: Post) -> None:
    """Replace the private message that was clicked. A public one stays, and gets a reply."""
    await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)


class TrainingQuestion(Question):
    """A question that can be answered by typing from when it is shown until it is answered."""

    def __init__(
        self, training: Training, kind: str, key: object, match: Match, title: Message
    ) -> None:
        super().__init__(kind, key, match, title)
        self.training = training

    async def keep_open(self, ctx: Context) -> None:
        await self.training.questions.open(ctx.player.id, ctx.place, self.kind, self.key)

    async def dismiss(self, ctx: Context) -> None:
        await self.training.questions.close(ctx.player.id, self.kind, self.key)


class _Quiz(TrainingQuestion):
    is_secret = True

    async def show(self, ctx: Context, steps: Steps = (), die: int = 0, note: str = "") -> None:
        await self.keep_open(ctx)
        preferences = await ctx.core.settings.preferences(ctx.player.id)
        line, rows = question_rows(self, steps, die, at_once=not preferences.confirm_taps)
        if self.match.game.dice:
            note += " " + _("Tap your play, or type it with `/move`.")
        lines = [question_line(self.title, self.match), line or (note and small(note.strip()))]
        scene = styled(Scene(self.match, draft=steps), preferences)
        post = Post("\n".join(lines), rows=rows)
        await show(ctx, await with_board(post, scene, can_attach=ctx.can_attach))

    async def _explain(
        self, ctx: Context, result: DrillResult | VoteResult, heading: str = ""
    ) -> Post:
        scene = styled(Scene(self.match), await ctx.core.settings.preferences(ctx.player.id))
        given = Given(result.grade.made) if result.grade else None
        return await decision_post(scene, result.hint, given, heading)

    async def _finish(
        self, ctx: Context, post: Post, lines: list[str], buttons: list[Button]
    ) -> None:
        await self.dismiss(ctx)
        row = [*buttons, *(button for row in post.rows for button in row)]
        await show(ctx, replace(post, text="\n".join([post.text, *lines]), rows=[row]))


class DrillQuestion(_Quiz):
    def __init__(self, training: Training, drill: Drill, theme: Theme | None) -> None:
        """`theme` is the one being practised, which the next drill keeps to."""
        key = f"{drill.id}.{theme}" if theme else drill.id
        # Translators: one of your own past mistakes, asked again for practice.
        super().__init__(training, "drill", key, drill.match, Message("Drill"))
        self._drill = drill
        self._theme = [theme] if theme else []

    async def answer(self, ctx: Context, choice: Choice) -> None:
        await self._show_result(ctx, await self.training.drills.answer(self._drill, choice))

    async def hint(self, ctx: Context) -> None:
        await self._show_result(ctx, await self.training.drills.give_up(self._drill))

    async def _show_result(self, ctx: Context, result: DrillResult) -> None:
        note = (
            _(
                "You have answered this one already, so this answer does not change when it comes "
                "back."
            )
            if result.due_at is None
            else _("I will ask this one again {when}.", when=relative(result.due_at))
        )
        post = await self._explain(ctx, result)
        onward = Button.of(_("Next ▶"), "drill", None, *self._theme, style=ButtonStyle.primary)
        await self._finish(ctx, post, [small(note)], [onward])


class PollQuestion(_Quiz):
    def __init__(self, training: Training, poll: Poll) -> None:
        is_puzzle = poll.day is not None
        title = Message("Puzzle of the day") if is_puzzle else Message("What would you play?")
        super().__init__(training, "poll", poll.id, poll.match, title)
        self._poll = poll

    async def show(self, ctx: Context, steps: Steps = (), die: int = 0, note: str = "") -> None:
        """Explain the poll instead, if the member can no longer vote in it."""
        if heading := await self._why_no_vote(ctx):
            result = await self.training.voting.result(self._poll, ctx.player.id)
            await self._show_result(ctx, result, heading)
        else:
            await super().show(ctx, steps, die, note)

    async def answer(self, ctx: Context, choice: Choice) -> None:
        heading = await self._why_no_vote(ctx)
        result = await self.training.voting.vote(self._poll, ctx.player, choice)
        await self._show_result(ctx, result, heading)

    async def _why_no_vote(self, ctx: Context) -> str:
        voting = self.training.voting
        if await voting.is_closed(self._poll):
            return _("This puzzle has closed.")
        if await voting.has_voted(self._poll, ctx.player.id):
            return _("Your first answer is the one that counts.")
        return ""

    async def _show_result(self, ctx: Context, result: VoteResult, heading: str) -> None:
        post = await self._explain(ctx, result, heading)
        if result.streak is None:
            await self._finish(ctx, post, vote_lines(self.match, result.votes), [])
            return
        lines = [
            f"🔥 {streak_line(result.streak)}",
            small(_("Tomorrow you can see how the club voted.")),
        ]
        await self._finish(ctx, post, lines, [streaks_button()])
