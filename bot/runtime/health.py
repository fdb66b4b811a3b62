"""How the running bot is doing. It says so in a file beside its database, for `doctor` to read."""

import json
import time
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from bot.runtime.storage.lock import is_in_use

REPORT_EVERY = 30
"""Seconds."""
_STALE_AFTER = 4 * REPORT_EVERY


class State(StrEnum):
    STARTING = auto()
    CONNECTED = auto()
    CUT_OFF = auto()
    CANNOT_SAVE = auto()
    STOPPED = auto()
    # The bot cannot report these two itself.
    DIED = auto()
    FROZEN = auto()


class Health(NamedTuple):
    state: State
    at: float | None = None
    """When the bot said so, in Unix time."""
    last_post: float | None = None
    heartbeat_error: str | None = None


_IN_WORDS = {
    State.STARTING: "It is starting, and is not connected to Discord yet.",
    State.CONNECTED: "It is running and connected to Discord.",
    State.CUT_OFF: "It is running, but has lost Discord and keeps trying. Its log says why.",
    State.CANNOT_SAVE: "It is running, but its database is full or locked. Its log says which.",
    State.STOPPED: "It is not running.",
    State.DIED: "It is not running: it crashed, was killed or lost power. Start it again.",
    State.FROZEN: "It is running, but is frozen or its disk is full. Check that, and restart it.",
}


def save_health(database: Path, health: Health) -> None:
    draft = Path(f"{_file(database)}.new")
    draft.touch(mode=0o600)
    draft.write_text(json.dumps(health), "utf-8")
    draft.replace(_file(database))


def read_health(database: Path) -> Health:
    """Return the bot's last report, corrected if the bot has died or frozen since."""
    try:
        state, *details = json.loads(_file(database).read_bytes())
        health = Health(State(state), *details)
    except (FileNotFoundError, NotADirectoryError, ValueError):  # a power cut can leave it empty
        return Health(State.STOPPED)
    if health.state is State.STOPPED:
        return health
    if not is_in_use(database):
        return health._replace(state=State.DIED)
    if time.time() - (health.at or 0) > _STALE_AFTER:
        return health._replace(state=State.FROZEN)
    return health


def describe(health: Health) -> str:
    if health.last_post is None:
        return f"{_IN_WORDS[health.state]} No post is on record."
    when = time.strftime("%Y-%m-%d at %H:%M %Z", time.localtime(health.last_post))
    return f"{_IN_WORDS[health.state]} It last posted on {when}."


def _file(database: Path) -> Path:
    return Path(f"{database.resolve()}.health")
