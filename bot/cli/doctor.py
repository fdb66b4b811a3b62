"""`backgammon-bot doctor`: checks the set-up, changes nothing, and says what to put right."""

import argparse
import asyncio
import os
import shlex
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bot.backgammon.engine import Engine, why_unavailable
from bot.backgammon.notation import read_id
from bot.backgammon.rules import BACKGAMMON, Refusal
from bot.chat import checkup
from bot.chat.checkup import Finding
from bot.cli.run import empty_database
from bot.runtime.errors import SetupError
from bot.runtime.health import State, describe, read_health
from bot.runtime.settings import ENV_FILE, Settings, load_settings
from bot.runtime.storage.backup import files_of, room_to_copy
from bot.runtime.storage.inspection import check, is_unused, matches_by_server
from bot.runtime.storage.rotation import DailyBackups, day_of
from bot.runtime.storage.schema import require_recent_sqlite

_OPENING_31 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Run it in the bot's folder, as the bot's user. It exits with 1 if a line says FIX."
    )


def run(args: argparse.Namespace) -> int:
    problems, is_up = 0, False
    for verdict, subject, text in _findings():
        print(f"{verdict:<5} {subject}: {text}", flush=True)
        problems += verdict == "FIX"
        is_up |= (verdict, subject) == ("ok", "Bot")
    if problems:
        print(f"\nThings to fix: {problems}.")
    else:
        print("\nAll is well." if is_up else "\nThe set-up is sound, but the bot is not up.")
    return 1 if problems else 0


def _findings() -> Iterator[Finding]:
    try:
        settings = load_settings()
    except SetupError as error:
        yield Finding("FIX", "Settings", f"{error} The other checks need it put right first.")
        return
    yield from _running(settings)
    source = ENV_FILE.absolute() if ENV_FILE.is_file() else "the environment, as there is no .env"
    yield Finding("ok", "Settings", f"Read from {source}.")
    if not settings.host_contact:
        text = "Set HOST_CONTACT, so that players can report a problem, as Discord's terms ask."
        yield Finding("note", "Settings", text)
    try:
        portal = checkup.ask_discord(settings)
    except SetupError as error:
        yield Finding("FIX", "Discord", str(error))
    else:
        yield from checkup.findings(portal, settings)
        yield from _left_behind(settings, {server.id for server in portal.servers})
    for subject, examine in _CHECKS.items():
        try:
            yield Finding("ok", subject, examine(settings))
        except _Note as note:
            yield Finding("note", subject, str(note))
        except (SetupError, OSError) as error:
            yield Finding("FIX", subject, str(error))


def _running(settings: Settings) -> Iterator[Finding]:
    try:
        health = read_health(settings.database_path)
    except OSError as error:
        yield Finding("FIX", "Bot", f"{error}, so run this as the bot's user.")
        return
    if health.state in (State.STOPPED, State.STARTING):
        yield Finding("note", "Bot", describe(health))
    elif health.state is not State.CONNECTED:
        yield Finding("FIX", "Bot", describe(health))
    else:
        yield Finding("ok", "Bot", describe(health))
        if why := health.heartbeat_error:
            yield Finding("FIX", "Heartbeat", f"It failed ({why}), so check HEARTBEAT_URL.")


def _left_behind(settings: Settings, joined: set[int]) -> Iterator[Finding]:
    with suppress(SetupError):  # the database has a line of its own
        for server_id in sorted(matches_by_server(settings.database_path).keys() - joined):
            yield Finding(
                "note",
                "Servers",
                f"The bot is no longer in server {server_id}. Unless it will be invited back, "
                f"delete its data with `backgammon-bot forget {server_id}`.",
            )


class _Note(Exception):
    """Worth knowing, though the bot works."""


def _database(settings: Settings) -> str:
    require_recent_sqlite()
    path = settings.database_path.absolute()
    if path.is_dir() or not (os.access(_nearest(path), os.W_OK) and _can_add_files(path.parent)):
        raise SetupError(f"This user cannot write {path}, so check DATABASE_PATH and its owner.")
    if is_unused(path):
        raise _Note(empty_database(settings))
    check(path)
    return f"{path} is sound. Matches in it: {sum(matches_by_server(path).values()):,}."


def _files(settings: Settings) -> str:
    if sys.platform == "win32":
        raise _Note("Keep .env and the database in a folder that only you can open.")
    backups = DailyBackups.from_settings(settings).existing().values()
    files = [ENV_FILE, *files_of(settings.database_path)[:3], *backups]
    if exposed := [str(file) for file in files if file.is_file() and file.stat().st_mode & 0o077]:
        raise SetupError(f"Other users can read secrets, so run: chmod 600 {shlex.join(exposed)}")
    return "Only their owner can read the token, the database and the backups."


def _disk(settings: Settings) -> str:
    needed = room_to_copy(settings.database_path)
    folders = [_nearest(settings.database_path.parent), _nearest(settings.backups)]
    free, folder = min((shutil.disk_usage(folder).free, folder) for folder in folders)
    if free < needed:
        raise SetupError(
            f"Only {free / 1e6:,.0f} MB is free in {folder}. "
            f"Free some space, since play and a backup need {needed / 1e6:,.0f} MB."
        )
    return f"{free / 1e6:,.0f} MB is free."


def _backups(settings: Settings) -> str:
    if not settings.backup_days:
        raise _Note("BACKUP_DAYS is 0, so make your own with `backgammon-bot backup FILE`.")
    if not _can_add_files(settings.backups):
        raise SetupError(f"This user cannot write in {settings.backups}, so check BACKUP_FOLDER.")
    backups = DailyBackups.from_settings(settings).existing()
    if not backups:
        raise _Note("There is none yet. The bot makes one a day, once a match has been played.")
    day = max(backups)
    check(backups[day])
    if (age := (day_of(time.time()) - day).days) > 1:
        raise SetupError(
            f"The last is {age} days old. Start the bot, or if it is running, "
            "look in its log for why backups fail."
        )
    return f"The last, {backups[day]}, is sound. Keep a copy on another machine."


def _engine(_: Settings) -> str:
    if why := why_unavailable(BACKGAMMON):
        if sys.version_info >= (3, 15):
            why += " There is none for Python 3.15 or later, so install the bot with Python 3.14."
        raise _Note(f'{why} "The engine" in docs/hosting.md says what can be done.')
    try:
        asyncio.run(_try_engine())
    except Refusal as error:
        raise SetupError(f"{error} Install the bot again, to replace bgsage.") from error
    return "The computer and the coach work."


async def _try_engine() -> None:
    engine = Engine(quick=True)
    try:
        await engine.hint(read_id(_OPENING_31, BACKGAMMON), user=0)
    finally:
        await engine.close()


def _nearest(path: Path) -> Path:
    """Itself, or the folder in which it would be made."""
    return next(one for one in (path, *path.absolute().parents) if one.exists())


def _can_add_files(folder: Path) -> bool:
    return _nearest(folder).is_dir() and os.access(_nearest(folder), os.W_OK)


_CHECKS = {
    "Database": _database,
    "Files": _files,
    "Disk": _disk,
    "Backups": _backups,
    "Engine": _engine,
}
