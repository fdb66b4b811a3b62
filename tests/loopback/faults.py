"""Answers that go wrong on request, and answers that are held back."""

import asyncio
import json
from collections import Counter, defaultdict, deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from aiohttp import web


class Fault(NamedTuple):
    status: int
    code: int = 0


FORBIDDEN = Fault(403, 50013)
UNKNOWN_CHANNEL = Fault(404, 10003)
EXPIRED = Fault(404, 10062)
RATE_LIMITED = Fault(429)
SERVER_ERROR = Fault(500)
UNAVAILABLE = Fault(503)


def answer(body: object, status: int = 200) -> web.Response:
    # discord.py takes a charset to mean plain text, and a 429 without Via to mean a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def refuse(fault: Fault) -> web.Response:
    return answer({"message": "Refused", "code": fault.code, "retry_after": 0.05}, fault.status)


class Faults:
    """A route goes by the name of its handler in `Rest`, such as "reply" or "send"."""

    def __init__(self) -> None:
        self.calls: Counter[str] = Counter()
        self._due: dict[str, deque[Fault]] = defaultdict(deque)
        self._gates: dict[str, asyncio.Event] = {}

    def inject(self, route: str, *faults: Fault) -> None:
        """The next calls get these answers, one each."""
        self._due[route].extend(faults)

    @contextmanager
    def holding(self, route: str) -> Iterator[None]:
        """Calls wait until the block ends, and come to nothing if the bot has died by then."""
        self._gates[route] = asyncio.Event()
        try:
            yield
        finally:
            self._gates.pop(route).set()

    @web.middleware
    async def middleware(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        route = request.match_info.route.name or "unknown"
        try:
            await request.read()
        except ConnectionError:
            return refuse(UNAVAILABLE)
        self.calls[route] += 1
        if gate := self._gates.get(route):
            await gate.wait()
            if request.transport is None:
                return refuse(UNAVAILABLE)
        if self._due[route]:
            return refuse(self._due[route].popleft())
        return await handler(request)
