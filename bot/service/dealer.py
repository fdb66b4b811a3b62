"""Carries a match on from an action to the next point at which somebody has a choice."""

from dataclasses import replace

from bot import dice
from bot.rules import Action, Color, Move, Phase, Roll, only_play
from bot.service import timing
from bot.service.clock import Clock
from bot.storage.choices import Choices
from bot.storage.table import Cause, Entry, Status, Table


def next_roll(table: Table, event_id: int) -> Roll:
    return Roll(dice.throw(table.seed, table.rolls + 1, event_id))


class Dealer:
    """Nothing here is stored: the caller commits the table and the entries together."""

    def __init__(self, choices: Choices, clock: Clock) -> None:
        self._choices = choices
        self._clock = clock

    async def begin(self, table: Table, event_id: int) -> tuple[Table, list[Entry]]:
        table = replace(table, status=Status.PLAYING)
        return await self.deal(
            table, Entry(next_roll(table, event_id), None, Cause.PLAYER, event_id)
        )

    async def deal(self, table: Table, entry: Entry) -> tuple[Table, list[Entry]]:
        entries = [entry]
        table = table.after(entry)
        while True:
            if table.rolling_on is not None and not _shut_out(table, table.rolling_on):
                table = replace(table, rolling_on=None)
            action = await self._automatic(table)
            if action is None:
                break
            entries.append(Entry(action, table.match.to_act, Cause.AUTOMATIC, entry.event_id))
            table = table.after(entries[-1])
        if table.match.over:
            return timing.closed(table, Status.FINISHED), entries
        return timing.after_action(table, entry, self._clock.now()), entries

    async def _automatic(self, table: Table) -> Action | None:
        match, game = table.match, table.match.game
        if match.over or game.resignation or game.phase is Phase.DOUBLED:
            return None
        if game.phase is not Phase.TO_MOVE:
            has_choice = match.may_double and table.rolling_on is not game.turn
            return None if has_choice else next_roll(table, table.event_id)
        assert game.dice is not None
        steps = only_play(game.position, game.dice)
        if steps is None:
            return None
        if steps and not (await self._choices.preferences(table.player(game.turn).id)).play_forced:
            return None
        return Move(steps)


def _shut_out(table: Table, color: Color) -> bool:
    return table.match.game.seen_by(color).is_shut_out
