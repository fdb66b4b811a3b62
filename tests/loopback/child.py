"""`python -m tests.loopback.child PORT MODULE ARGUMENT...` runs a module against the stand-in."""

import os
import runpy
import sys
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.state import ConnectionState

from bot.chat import reconnect
from bot.features.groups.model import votes

HOST = "127.0.0.1"


def keep_to(port: int, event: str, arguments: tuple[Any, ...]) -> None:
    """An audit hook, so that it also holds for addresses the bot is given, as for resuming."""
    if event == "socket.connect":
        address = arguments[1]
    elif event == "socket.getaddrinfo":
        address = arguments[:2]
    else:
        return
    if address != (HOST, port):
        raise PermissionError(f"{address} is not the loopback server")


def _shorten_waits() -> None:
    """The stand-in needs no pause between shards, for more servers, or after a failure."""
    set_up = ConnectionState.__init__

    def impatient(self: ConnectionState, **options: Any) -> None:
        set_up(self, **options, guild_ready_timeout=0.05)

    async def at_once(*_: object, **__: object) -> None:
        return

    ConnectionState.__init__ = impatient
    discord.Client.before_identify_hook = at_once
    pause_after = reconnect.pause_after
    reconnect.pause_after = lambda tries: pause_after(tries) / 1000
    reconnect.TIME_TO_ANSWER = float(os.environ.get("TIME_TO_ANSWER", "1"))
    votes.PACES["live"] = 1  # or no vote would close between two kills


def main() -> None:
    port = int(sys.argv[1])
    sys.addaudithook(lambda event, arguments: keep_to(port, event, arguments))
    Route.BASE = f"http://{HOST}:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")
    _shorten_waits()
    del sys.argv[:2]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
