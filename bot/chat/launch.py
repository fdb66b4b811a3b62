"""Runs the bot until it is told to stop, and puts a failed start into plain words."""

import asyncio
import gc
import logging
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress

import aiohttp
import discord

from bot.chat.client import BackgammonBot
from bot.chat.connector import WholeUploads
from bot.chat.monitor import Monitor
from bot.runtime.errors import SetupError
from bot.runtime.settings import Settings

log = logging.getLogger(__name__)

_WRONG_TOKEN = (
    "Discord does not accept that token, so reset it on the Bot page of the developer portal "
    "and put the new one in DISCORD_TOKEN."
)
INTENT_IS_OFF = (
    "Message Content Intent is off in the developer portal, so switch it on there "
    "or set MESSAGE_CONTENT=auto."
)
_CLOSED_BECAUSE = {
    4004: _WRONG_TOKEN,
    4014: INTENT_IS_OFF,
    4011: "Discord needs more shards for this many servers, so leave SHARD_COUNT empty.",
}
_COMMIT_DELAY = 0.02
"""Seconds. On a busy bot, the record that a board was shown then joins the next move's commit."""
_COLLECT_AFTER = 2_000, 2, 1_500
"""Python's own thresholds would collect at every move. Every move waits during a collection, so
these let few survivors pile up in the young generations, and make a full one rare."""


class _WithoutToken(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def start_log(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutToken(settings.token))
    # The libraries stay at warnings, since their debug lines hold messages and dice seeds.
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("bot").setLevel(settings.log_level.upper())


def checked_token(settings: Settings) -> str:
    if not settings.token:
        raise SetupError(
            "DISCORD_TOKEN is not set, so put your bot's token from "
            "https://discord.com/developers/applications in the environment or in .env."
        )
    if not re.fullmatch("[!-~]+", settings.token):
        raise SetupError(_WRONG_TOKEN)
    return settings.token


def launch(bot: BackgammonBot, token: str) -> None:
    # A move takes the interpreter's lock dozens of times. Behind a thread that is busy with a
    # chart or a replay, it would wait the default 5 ms for each.
    sys.setswitchinterval(0.0002)
    gc.freeze()  # what is loaded by now stays, so no collection need pause to look through it
    gc.set_threshold(*_COLLECT_AFTER)
    with in_plain_words():
        asyncio.run(_run(bot, token))


@contextmanager
def in_plain_words() -> Iterator[None]:
    """Turns a failure to reach Discord into a `SetupError`."""
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(_WRONG_TOKEN) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise SetupError(_untrusted(error)) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound):
        raise SetupError(
            "Discord cannot be reached, so check this machine's network and try again."
        ) from None
    except (discord.HTTPException, discord.ConnectionClosed) as error:
        code = error.status if isinstance(error, discord.HTTPException) else error.code
        in_general = f"Discord turned the bot away (error {code}), so try again in a few minutes."
        raise SetupError(_CLOSED_BECAUSE.get(code, in_general)) from None


def _untrusted(error: aiohttp.ClientConnectorCertificateError) -> str:
    reason = getattr(error.certificate_error, "verify_message", "no reason is given")
    if "expired" in reason or "not yet valid" in reason:
        cure = "check this machine's date and time"
    elif sys.platform == "darwin":
        folder = "/Applications/Python {}.{}".format(*sys.version_info)
        cure = f"open {folder} and double-click Install Certificates.command"
    else:
        cure = "install or update the system's certificates (on Linux, ca-certificates)"
    return f"This Python does not trust Discord's certificate ({reason}), so {cure}."


async def _run(bot: BackgammonBot, token: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with bot, AsyncExitStack() as monitoring:
        await bot.core.open()  # first, so that a second copy leaves the first one's report alone
        bot.core.database.delay_commits(_COMMIT_DELAY)
        bot.http.connector = WholeUploads(limit=0)  # no limit, as in discord.py's connector
        await monitoring.enter_async_context(Monitor(bot).reporting())
        running = asyncio.create_task(bot.start(token))
        stopping = asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
            log.info("Stopping once the work in hand is done")
        finally:
            stopping.cancel()
            if not bot.is_ready():
                running.cancel()
                await asyncio.wait([running])
            await monitoring.aclose()  # while this process still holds the database
            await bot.close()
            running.cancel()
