"""Calls the players back after a break, since they cannot know that their clock runs again."""

import logging
from collections.abc import Mapping
from dataclasses import replace

from bot.matches.model import timing
from bot.matches.model.clock import LONGEST_NOTICE
from bot.matches.model.events import EventKind
from bot.matches.model.table import Table
from bot.matches.service.requests import DamagedMatch
from bot.matches.service.store import MatchStore
from bot.runtime.storage.database import StorageTrouble
from bot.runtime.uptime import Break, Uptime

log = logging.getLogger(__name__)


async def call_players_back(
    store: MatchStore, uptime: Uptime, breaks: Mapping[int | None, Break]
) -> None:
    """Call the players of live matches back after a break in service.

    `breaks` are by server, and None stands for all of them.
    """
    for match_id, server_id, deadline in await store.rows.clocks():
        own = [breaks[key] for key in (None, server_id) if key in breaks]
        if not own or (deadline is not None and deadline - uptime.now(server_id) > LONGEST_NOTICE):
            continue
        seconds, lossy = sum(each.seconds for each in own), any(each.lossy for each in own)
        try:
            async with store.locked_table(match_id) as table:
                new = timing.after_break(table, uptime.now(server_id), seconds, lossy=lossy)
                if new.clock != table.clock:
                    await store.save(table, new, kind=EventKind.INTERRUPTED)
        except DamagedMatch:
            pass
        except StorageTrouble:
            raise
        except Exception:
            # Every deadline waits for this round, so one match must not be able to fail it.
            log.exception("Could not call back the players of match %s", match_id)


async def replace_deleted_board(store: MatchStore, uptime: Uptime, match_id: int) -> None:
    """Stop a clock whose board is gone, until a new board has pinged the side on turn."""
    async with store.locked(match_id) as table:
        clock = table.clock if isinstance(table, Table) else None
        now = uptime.now(table.place.server_id)
        if clock and clock.is_running and not clock.is_out(now):
            assert isinstance(table, Table)
            stopped = replace(table, clock=clock.stopped(now))
            await store.save(table, stopped, kind=EventKind.RESUMED)
