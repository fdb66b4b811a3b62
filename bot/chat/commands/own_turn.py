"""A player's turn in their match, as a question."""

from collections.abc import Hashable, Sequence
from datetime import timedelta

from discord import ButtonStyle
from discord.utils import snowflake_time

from bot.backgammon.notation.moves import (
    Doubt,
    Resemblance,
    encode_choice,
    encode_steps,
    read_move,
    resemblance,
)
from bot.backgammon.rules import Choice, Color, Play
from bot.chat.commands.next_match import point_to_next_match
from bot.chat.delivery.boards import BoardPublisher, played
from bot.chat.framework.access import request_at
from bot.chat.framework.context import Context
from bot.chat.framework.feature import AfterPlay, BeforePlay
from bot.chat.framework.post import Button
from bot.chat.framework.question import ANYONE, Question, Steps
from bot.chat.views.board_post import draft_post
from bot.chat.views.prompts import Draft
from bot.matches.model.progress import Cause
from bot.matches.model.table import Table
from bot.matches.service.play import roll_to_play
from bot.matches.service.requests import seat_of
from bot.runtime.i18n import Message

_TIME_TO_TYPE = timedelta(seconds=15)


class Turn(Question):
    """A match as a question to a member. The match itself refuses an answer out of turn."""

    def __init__(
        self,
        table: Table,
        boards: BoardPublisher,
        before_play: Sequence[BeforePlay],
        after_play: Sequence[AfterPlay],
    ) -> None:
        key = table.id, table.current_versions[0]
        super().__init__("turn", key, table.match, Message("My match"))
        self.table = table
        self._boards = boards
        self._before_play = before_play
        self._after_play = after_play

    def waits_for(self, player_id: int) -> bool:
        table = self.table
        if table.member_number(player_id) in table.awaited_members:
            return True
        is_on_turn = table.to_act is not None and player_id in table.deciders(table.to_act)
        return is_on_turn and not table.match.game.resignation

    def draft_owner(self, player_id: int) -> Hashable:
        """Return the member's colour, since teammates tap on one board."""
        return self.table.color_of(player_id)

    async def show(self, ctx: Context, steps: Steps = (), die: int = 0) -> None:
        # Play is never refused, so someone who taps without end gets a cheaper board instead.
        draft = Draft(steps, die, in_text=not ctx.app.throttle.drafts.take(ctx.player.id))
        if ctx.clicked is None:
            await self.preview(ctx, draft)
            return
        async with ctx.core.taps.answering(self.table, ctx.received_at):
            if not await self._boards.show_draft(ctx, self.table, draft):
                await self.preview(ctx, draft)

    async def preview(self, ctx: Context, draft: Draft) -> None:
        """Show the draft on a private board of its own."""
        ctx.answer_privately()
        post = await draft_post(ctx.core, self.table, draft, ctx.can_attach)
        await (ctx.update if ctx.clicked_in_private else ctx.reply)(post)

    async def answer(self, ctx: Context, choice: Choice) -> None:
        turns, request = ctx.core.turns, request_at(ctx, self.table)
        if choice is None:
            table = await turns.roll(request)
        else:
            for step_in in self._before_play:
                if await step_in(ctx, self.table, choice):
                    return
            table = await turns.decide(request, choice)
        await played(ctx, table)
        for follow in self._after_play:
            await follow(ctx, self.table, choice)
        await point_to_next_match(ctx, table)

    async def read(
        self, ctx: Context, text: str, taken: Steps, *, addressed: bool
    ) -> Play | Doubt | None:
        table = self.table
        has_roll = self.waits_for(ctx.player.id) and table.match.game.dice
        if not (addressed or has_roll or resemblance(text) is Resemblance.MOVE):
            return None
        color = seat_of(table, request_at(ctx, table))
        board = *roll_to_play(table, color), color, taken
        read = read_move(text, *board, addressed=addressed)
        if isinstance(read, Doubt) and read.counting_up and await ctx.core.boards.counts_up(table):
            read = read_move(text, *board, addressed=addressed, counts_up=True)
        if isinstance(read, Play) and await self._may_have_crossed(ctx, color, taken):
            return Doubt.confirming(read)
        return read

    async def _may_have_crossed(self, ctx: Context, color: Color, taken: Steps) -> bool:
        """Tell whether a teammate may have changed the draft or the roll while this was typed."""
        progress = self.table.progress
        if len(self.table.deciders(color)) < 2:
            return False
        is_straight_back = progress.last_actor is color and not progress.has_just_rolled
        since = snowflake_time(ctx.event_id) - snowflake_time(progress.event_id)
        if taken or not is_straight_back or since > _TIME_TO_TYPE:
            return bool(taken)
        log = await ctx.core.matches.log(self.table)
        last = next(entry for entry in reversed(log) if entry.cause is Cause.PLAYER)
        return last.member != self.table.member_number(ctx.player.id)

    def answer_button(self, label: str, choice: Choice, only_for: int = ANYONE) -> Button:
        """Return a button that works only for the player on turn, and only on this board."""
        code, style = encode_choice(choice), ButtonStyle.success
        return Button.of(label, "meant", self.table, code, style=style)

    def doubt_button(self, label: str, play: Play, doubt: Doubt, only_for: int) -> Button:
        details = encode_steps(play.steps), doubt.counting_up
        return Button.of(label, "play", self.table, *details, style=ButtonStyle.success)
