"""What would you play? The club votes on a daily puzzle, or on any position."""

from typing import NamedTuple

from bot.backgammon.engine import Choice, Engine, Grade, Hint, grade, require_available
from bot.backgammon.rules import Match, Refusal
from bot.features.coach.service.coach import Coach
from bot.features.training.model.decision import has_choice, read_answer, write_answer
from bot.features.training.model.poll import Poll, Streak, Votes
from bot.features.training.service.calendar import PuzzleCalendar
from bot.features.training.store.polls import PollRows
from bot.matches.model.seats import Player
from bot.runtime.i18n import Message


class VoteResult(NamedTuple):
    hint: Hint
    grade: Grade | None
    """Of the player's first answer. None if they gave none."""
    votes: list[Votes]
    """Empty while a puzzle is open."""
    streak: Streak | None
    """Only while a puzzle is open."""


class Voting:
    def __init__(
        self, rows: PollRows, calendar: PuzzleCalendar, coach: Coach, engine: Engine
    ) -> None:
        self._rows = rows
        self._calendar = calendar
        self._coach = coach
        self._engine = engine

    async def poll_on(self, server_id: int, match: Match, player_id: int) -> Poll:
        """Return the server's one poll on this position, which is created if need be."""
        require_available(match.terms.variant)
        if not has_choice(match):
            raise Refusal(Message("There is nothing to decide in that position."))
        await self._coach.check_may_show(server_id, match, player_id)
        return await self._rows.find_or_add(server_id, match)

    async def get(self, poll_id: int, server_id: int) -> Poll:
        poll = await self._rows.get(poll_id)
        if poll is None or poll.server_id != server_id:
            raise Refusal(Message("That button does not work any more."))
        return poll

    async def is_closed(self, poll: Poll) -> bool:
        return poll.day is not None and poll.day < await self._calendar.today(poll.server_id)

    async def has_voted(self, poll: Poll, player_id: int) -> bool:
        return await self._rows.vote_of(poll.id, player_id) is not None

    async def vote(self, poll: Poll, player: Player, choice: Choice) -> VoteResult:
        """Grade an answer and record it.

        An answer to a closed puzzle is graded, and does not count.
        """
        is_closed = await self.is_closed(poll)
        graded = grade(poll.match, await self._engine.hint(poll.match, player.id), choice)
        if not is_closed:
            answer = write_answer(poll.match, choice)
            await self._rows.add_vote(poll, player, answer, right=graded.is_right)
        result = await self.result(poll, player.id)
        return result._replace(grade=result.grade or graded)

    async def result(self, poll: Poll, player_id: int) -> VoteResult:
        match = poll.match
        await self._coach.check_may_show(poll.server_id, match, player_id)
        hint = await self._engine.hint(match, player_id)
        answer = await self._rows.vote_of(poll.id, player_id)
        graded = None if answer is None else grade(match, hint, read_answer(match, answer))
        if poll.day is None or await self.is_closed(poll):
            return VoteResult(hint, graded, await self._rows.votes(poll.id), None)
        return VoteResult(hint, graded, [], await self._rows.streak(poll.server_id, player_id))
