"""The scheduler's sleep, on discord.py's own timer, which simulators of Discord can skip."""

from collections.abc import Callable

from discord.ext import tasks

from bot.runtime.alarm import Timer


def call_later(seconds: float, callback: Callable[[], None]) -> Timer:
    @tasks.loop(seconds=seconds, count=2)
    async def timer() -> None:
        if timer.current_loop:  # the first round comes at once
            timer.stop()
            callback()

    timer.start()
    return timer
