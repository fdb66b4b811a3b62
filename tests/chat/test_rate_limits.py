import asyncio
import gc
import weakref

from bot.chat.framework.rate_limits import within


class Refused(Exception):
    pass


async def test_a_failed_request_is_freed_without_a_garbage_collection():
    async def request():
        raise Refused

    gc.disable()
    try:
        try:
            await within(60, request())
        except Refused as error:
            kept = weakref.ref(error)
        await asyncio.sleep(0)
        assert kept() is None
    finally:
        gc.enable()
