"""Carries a match on from an action to the next point at which somebody has a choice."""

from dataclasses import replace

from bot.backgammon.dice import DiceSource
from bot.backgammon.rules import Action, Color, Forfeit, Move, Phase, Roll, Stop, only_play
from bot.backgammon.rules.chouette import TEAM
from bot.matches.model import timing
from bot.matches.model.progress import Cause, Entry
from bot.matches.model.status import Status
from bot.matches.model.table import AutoRoll, Table
from bot.matches.service.preferences import StoredSettings


class AutoPlay:
    """Plays an action and whatever follows by itself. The caller stores the outcome."""

    def __init__(self, dice: DiceSource, settings: StoredSettings) -> None:
        self._dice = dice
        self._settings = settings

    def next_roll(self, table: Table, event_id: int) -> Roll:
        return Roll(self._dice.throw(table.seed.secret, table.progress.rolls + 1, event_id))

    async def as_preferred(self, table: Table) -> Table:
        """Switch on automatic rolls in a new match, for each player who has chosen them."""
        for color in Color:
            preferences = await self._settings.for_side(table.seats[color])
            if preferences.auto_roll and not table.chouette:
                table = with_auto_roll(table, color, AutoRoll.ON)
        return table

    async def play(self, table: Table, entry: Entry, at: float) -> tuple[Table, list[Entry]]:
        """Return the table and the entries after `entry`, made `at` a moment, and what follows."""
        new, entries = await self.play_on(_after(table, entry))
        if new.progress.has_just_stopped:  # no turn, so the clock and any request stand
            return new, [entry]
        clock, proposals = new.clock, new.proposals
        if new.is_open and clock:
            clock = timing.after_action(table, entry, new.match, at)
        if entry.cause is Cause.PLAYER and entry.color is not None:
            proposals = proposals.after_action(entry.color)
        new = replace(new, clock=clock, proposals=proposals)
        return timing.in_chouette(new, at), [entry, *entries]

    async def play_on(self, table: Table) -> tuple[Table, list[Entry]]:
        entries = []
        while entry := await self._next_entry(table):
            entries.append(entry)
            table = _after(table, entry)
        return timing.closed(table, Status.FINISHED) if table.match.over else table, entries

    async def _next_entry(self, table: Table) -> Entry | None:
        color, event_id = table.match.to_act, table.progress.event_id
        if table.chouette and table.chouette.is_deserted and not table.match.over:
            return Entry(Forfeit(TEAM), TEAM, Cause.AUTOMATIC, event_id)
        if kept := _kept_roll(table):
            return Entry(kept, color, Cause.KEPT, event_id)
        action = await self._automatic(table)
        return Entry(action, color, Cause.AUTOMATIC, event_id) if action else None

    async def _automatic(self, table: Table) -> Action | None:
        match, game = table.match, table.match.game
        if (chouette := table.chouette) and not match.over and game.phase is not Phase.TO_MOVE:
            if chouette.must_end(match):
                return Stop(None, at_once=True)
            if table.awaited_members:
                return None
            return chouette.decision(match) or self.next_roll(table, table.progress.event_id)
        if match.over or game.resignation or game.phase is Phase.DOUBLED:
            return None
        if game.phase is not Phase.TO_MOVE:
            has_choice = match.may_double and table.auto_roll[game.turn] is AutoRoll.OFF
            return None if has_choice else self.next_roll(table, table.progress.event_id)
        assert game.dice is not None
        steps = only_play(game.position, game.dice)
        if steps is None:
            return None
        if steps and not (await self._settings.for_side(table.seats[game.turn])).play_forced:
            return None
        return Move(steps)


def _kept_roll(table: Table) -> Roll | None:
    """Return the roll that is due again. Its player has seen it, and so may not double first."""
    kept, is_due = table.progress.kept_rolls, table.match.game.phase is Phase.TO_ROLL
    return Roll(kept[0]) if kept and is_due else None


def with_auto_roll(table: Table, color: Color, setting: AutoRoll) -> Table:
    black, white = (setting if each is color else table.auto_roll[each] for each in Color)
    return replace(table, auto_roll=(black, white))


def _after(table: Table, entry: Entry) -> Table:
    table = replace(table, progress=table.progress.after(entry))
    if table.chouette:
        event = table.progress.recent_events[-1]
        return table.with_chouette(table.chouette.after(event, table.version - 1))
    for color in Color:
        waived = table.auto_roll[color] is AutoRoll.UNTIL_OPEN
        if waived and not table.match.game.seen_by(color).is_shut_out:
            table = with_auto_roll(table, color, AutoRoll.OFF)
    return table
