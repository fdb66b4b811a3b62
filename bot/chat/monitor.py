"""Reports the running bot's health: to a file, and to the heartbeat address if one is set."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiohttp

from bot.chat.client import BackgammonBot
from bot.runtime.alarm import STORAGE
from bot.runtime.health import REPORT_EVERY, Health, State, read_health, save_health

log = logging.getLogger(__name__)

HEARTBEAT_EVERY = 60
_HEARTBEAT_PATIENCE = aiohttp.ClientTimeout(total=10)
_LONGEST_SILENCE = 90
"""Seconds. Discord answers a connection that works about every 41."""
_CHANGES = ("on_ready", "on_shard_ready", "on_shard_resumed", "on_shard_disconnect")


class Monitor:
    """Make it before the bot logs in, so that it sees the bot's requests."""

    def __init__(self, bot: BackgammonBot) -> None:
        self._bot = bot
        self._database = bot.core.database
        self._last_post: float | None = None
        self._heartbeat_error: str | None = None
        self._has_news = asyncio.Event()
        self._reported = Health(State.STOPPED)
        assert bot.http.http_trace
        bot.http.http_trace.on_request_end.append(self._note_request)
        for event in _CHANGES:
            bot.add_listener(self._note_change, event)

    @asynccontextmanager
    async def reporting(self) -> AsyncIterator[None]:
        """Report until the block ends. Enter it only once this process holds the database."""
        with suppress(OSError):
            self._last_post = read_health(self._database.path).last_post
        tasks = [asyncio.create_task(self._keep_reporting())]
        if address := self._bot.settings.heartbeat_url:
            tasks.append(asyncio.create_task(self._keep_beating(str(address))))
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            self._report(State.STOPPED)

    def _state(self) -> State:
        bot = self._bot
        if not bot.is_ready():
            return State.STARTING
        for number, shard in bot.shards.items():
            if shard.is_closed() or bot.silence(number).seconds > _LONGEST_SILENCE:
                return State.CUT_OFF
        return State.CANNOT_SAVE if bot.core.uptime.is_halted_by(STORAGE) else State.CONNECTED

    async def _keep_reporting(self) -> None:
        while True:
            self._has_news.clear()
            self._report(self._state())
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_news.wait(), REPORT_EVERY)

    def _report(self, state: State) -> None:
        self._reported = Health(state, time.time(), self._last_post, self._heartbeat_error)
        with suppress(OSError):  # whoever reads the file sees that it has gone stale
            save_health(self._database.path, self._reported)

    async def _keep_beating(self, address: str) -> None:
        """Call the address only while all is well, so that silence raises the alarm."""
        await self._bot.wait_until_ready()
        while True:
            if self._state() is State.CONNECTED:
                error = await _call(address)
                if error and not self._heartbeat_error:
                    log.warning("The heartbeat failed (%s), so check HEARTBEAT_URL.", error)
                self._heartbeat_error = error
                self._has_news.set()
            await asyncio.sleep(HEARTBEAT_EVERY)

    async def _note_change(self, *_: object) -> None:
        self._has_news.set()

    async def _note_request(
        self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        if ended.method in ("POST", "PATCH") and ended.response.ok:
            self._last_post = time.time()
            if self._last_post - (self._reported.last_post or 0) > REPORT_EVERY:
                self._has_news.set()


async def _call(address: str) -> str | None:
    """Send an empty GET. Return what went wrong, without the address, which is often a secret."""
    try:
        async with aiohttp.request(
            "GET", address, allow_redirects=False, timeout=_HEARTBEAT_PATIENCE
        ) as response:
            return None if response.status < 300 else f"the answer was HTTP {response.status}"
    except (aiohttp.ClientError, OSError) as error:
        return f"no answer, {type(error).__name__}"
