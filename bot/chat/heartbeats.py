"""Tells up to which moment everything that Discord sent over a connection has arrived."""

import asyncio
import json
import math
import time
from collections import deque
from typing import Any

from discord.gateway import DiscordWebSocket

_LONGEST_ACK = 100
"""Characters. A longer frame is an event, and is not parsed twice."""


class Heartbeats:
    """Pairs one socket's heartbeats with their ACKs. Frames keep their order, however late."""

    def __init__(self, socket: DiscordWebSocket) -> None:
        self.heard_at = time.monotonic()
        """When the last frame came."""
        self.caught_up_to = -math.inf
        """When the last heartbeat that has been answered was sent."""
        # The first went out with HELLO, and its ACK may come before the events that were missed.
        self._unanswered = deque([-math.inf])
        self._answered = asyncio.Event()
        self._send = socket.send_heartbeat
        socket.send_heartbeat = self.send  # type: ignore[method-assign]
        socket.log_receive = self._note_frame  # type: ignore[method-assign, assignment]

    @property
    def are_answered(self) -> bool:
        return not self._unanswered

    async def send(self, data: Any) -> None:
        self._unanswered.append(time.monotonic())
        await self._send(data)

    async def wait_for(self, moment: float) -> None:
        """Wait for the ACK of a heartbeat that was sent at `moment` or later."""
        while self.caught_up_to < moment:
            self._answered.clear()
            await self._answered.wait()

    def _note_frame(self, frame: str) -> None:
        self.heard_at = time.monotonic()
        code = json.loads(frame).get("op") if len(frame) < _LONGEST_ACK else None
        if code == DiscordWebSocket.HEARTBEAT:  # discord.py answers this with one of its own
            self._unanswered.append(self.heard_at)
        elif code == DiscordWebSocket.HEARTBEAT_ACK and self._unanswered:
            self.caught_up_to = self._unanswered.popleft()
            self._answered.set()
