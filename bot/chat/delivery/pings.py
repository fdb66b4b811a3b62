"""Who needs a notification, and who is at the table and can see the board for themselves."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cachetools import LRUCache

from bot.matches.model.challenge import Challenge
from bot.matches.model.clock import State
from bot.matches.model.conditions import MINUTE
from bot.matches.model.table import Table
from bot.matches.service.store import PLAYERS_KEPT

AT_THE_TABLE = 5 * MINUTE
"""How long after their last action a player is taken to be watching."""
LONGEST_WAIT = 2 * MINUTE
"""How long a turn waits for such a player before they are pinged after all."""
SHORTEST_WAIT = 30
"""A ping replaces the board, which must not happen on every turn of a time scramble."""


class Pings(NamedTuple):
    now: Sequence[int]
    later: float | None = None
    """Seconds after which those left out are pinged, unless the match has moved on."""


class Presence:
    """Kept in memory only, since a restart costs each player no more than one ping."""

    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._monotonic = monotonic
        self._seen: LRUCache[tuple[int, int], float] = LRUCache(2 * PLAYERS_KEPT)

    def note(self, table: Table, player_id: int) -> None:
        """Note that the player is here. Their teammates then need no ping either."""
        if (color := table.color_of(player_id)) is not None:
            for member in table.deciders(color):
                self._seen[table.id, member] = self._monotonic()

    def idle_for(self, match_id: int, player_id: int) -> float:
        return self._monotonic() - self._seen.get((match_id, player_id), float("-inf"))

    def pings(
        self, item: Challenge | Table, called: Sequence[int], asker: int | None, *, urgent: bool
    ) -> Pings:
        """Return whom to ping. The board needs those `called`, and it answers `asker`."""
        if urgent or isinstance(item, Challenge) or _is_urgent(item):
            return Pings([player for player in called if player != asker])
        away = [player for player in called if self.idle_for(item.id, player) > AT_THE_TABLE]
        waits = item.is_open and item.computer is None and not item.is_paused
        if len(away) == len(called) or not waits:
            return Pings(away)
        return Pings(away, patience(item))


def patience(table: Table) -> float:
    """Return how long to wait before a ping. It is shorter if a match clock is running out."""
    clock = table.clock
    if clock and clock.control.bank:
        half = (clock.turn_left + clock.banks[clock.color]) / 2
        return min(LONGEST_WAIT, max(SHORTEST_WAIT, half))
    return LONGEST_WAIT


def _is_urgent(table: Table) -> bool:
    clock = table.clock
    if clock is None:
        return False
    is_called = clock.state in (State.CALLED, State.OVERDUE)
    return is_called or clock.is_nearly_out or clock.here is not None
