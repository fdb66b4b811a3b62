"""Answers that go wrong on request, and answers that are held back."""

import asyncio
import json
import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from aiohttp import web


class Fault(NamedTuple):
    status: int
    code: int = 0
    retry_after: float = 0.05
    is_global: bool = False


FORBIDDEN = Fault(403, 50013)
NO_ACCESS = Fault(403, 50001)
UPLOADS_LIMITED = Fault(403, 400001)
UNKNOWN_CHANNEL = Fault(404, 10003)
UNKNOWN_MESSAGE = Fault(404, 10008)
UNKNOWN_WEBHOOK = Fault(404, 10015)
EXPIRED = Fault(404, 10062)
INVALID = Fault(400, 50035)
NAME_BLOCKED = Fault(400, 200001)
TOO_MANY_THREADS = Fault(400, 160006)
RATE_LIMITED = Fault(429)
SERVER_ERROR = Fault(500)
UNAVAILABLE = Fault(503)


class Refused(Exception):
    """Raised anywhere in a handler, to answer with that fault."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def answer(body: object, status: int = 200) -> web.Response:
    # discord.py takes a charset to mean plain text, and a 429 without Via to mean a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def refuse(fault: Fault) -> web.Response:
    body = {"message": "Refused", "code": fault.code}
    if fault.status != 429:
        return answer(body, fault.status)
    response = answer(body | {"retry_after": fault.retry_after, "global": fault.is_global}, 429)
    response.headers["Retry-After"] = str(math.ceil(fault.retry_after))
    response.headers["X-RateLimit-Scope"] = "global" if fault.is_global else "user"
    if fault.is_global:
        response.headers["X-RateLimit-Global"] = "true"
    return response


class Faults:
    """A route goes by the name of its handler in `Rest`, such as "reply" or "send"."""

    def __init__(self) -> None:
        self.calls: Counter[str] = Counter()
        self._due: dict[str, deque[Fault]] = defaultdict(deque)
        self._gates: dict[str, asyncio.Event] = {}

    def inject(self, route: str, *faults: Fault) -> None:
        """Give the next calls these answers, one each."""
        self._due[route].extend(faults)

    @contextmanager
    def holding(self, route: str) -> Iterator[None]:
        """Make calls wait until the block ends. They come to nothing if the bot dies first."""
        self._gates[route] = asyncio.Event()
        try:
            yield
        finally:
            self._gates.pop(route).set()

    async def meet(self, route: str, request: web.Request) -> None:
        """Hold the request or refuse it, if a test has asked for that."""
        self.calls[route] += 1
        if gate := self._gates.get(route):
            await gate.wait()
            if request.transport is None:
                raise Refused(UNAVAILABLE)
        if self._due[route]:
            raise Refused(self._due[route].popleft())
