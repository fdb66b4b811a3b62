"""Runs the bot as on a machine of 512 MB, with idle workers ending sooner, for `small_club`."""

import sys

from bot.backgammon.engine.worker import machine, supervisor
from bot.cli import main

if __name__ == "__main__":
    machine._memory_limits = lambda: [512 * 2**20]
    supervisor.IDLE_SECONDS = 10
    sys.exit(main())
