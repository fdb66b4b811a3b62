"""The one place where a request's outcome is sorted: done, a user's mistake, or a fault."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from cachetools import LRUCache

from bot.chat.ask import Ask, MessageAsk
from bot.chat.post import UNDELIVERED, Post
from bot.chat.text import link
from bot.chat.throttle import TooFast
from bot.rules import Refusal
from bot.service.tables import Stale

log = logging.getLogger(__name__)

_FAULT = "Something went wrong on my side. No match is lost, and `/board` shows where you stand."


class Choose(Refusal):
    """A refusal that comes with buttons."""

    def __init__(self, post: Post) -> None:
        super().__init__(post.text)
        self.post = post


class Boundary:
    def __init__(self) -> None:
        self._seen: LRUCache[int, bool] = LRUCache(10_000)
        self._in_hand: set[asyncio.Future[None]] = set()
        self._closing = False

    async def serve(self, ask: Ask, work: Callable[[], Awaitable[object]]) -> None:
        if ask.event_id in self._seen:
            return
        self._seen[ask.event_id] = True
        if self._closing:
            await _tell(ask, Post("I am restarting. Nothing changed, so try again in a minute."))
            return
        done = asyncio.get_running_loop().create_future()
        self._in_hand.add(done)
        try:
            await work()
        except Refusal as refusal:
            await _refuse(ask, refusal)
        except UNDELIVERED as error:
            log.warning("Could not answer in channel %s: %s", ask.place.channel_id, error)
        except Exception:
            log.exception("A request failed in channel %s", ask.place.channel_id)
            await _tell(ask, Post(_FAULT))
        finally:
            self._in_hand.discard(done)
            done.set_result(None)

    async def drain(self, seconds: float) -> None:
        """Turns new requests away, and waits for those in hand."""
        self._closing = True
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=seconds)


async def _refuse(ask: Ask, refusal: Refusal) -> None:
    if not ask.bot.throttle.refusals.take(ask.player.id):
        # An answer to a typed message would use up the channel's rate limit for everyone.
        if not isinstance(ask, MessageAsk):
            await _tell(ask, Post(str(TooFast())))
    elif isinstance(refusal, Choose):
        await _tell(ask, refusal.post)
    elif isinstance(refusal, Stale) and (
        table := await ask.service.tables.open_in(ask.place.channel_id)
    ):
        await _tell(ask, Post(f"{refusal} The live one: {link(table.place, table.message_id)}"))
    else:
        await _tell(ask, Post(str(refusal)))


async def _tell(ask: Ask, post: Post) -> None:
    try:
        await ask.reply(post, private=True)
    except UNDELIVERED as error:
        log.warning("Could not answer in channel %s: %s", ask.place.channel_id, error)
