"""Holds a database to what the channels were shown, and to what it held before."""

import re
import shutil
import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import closing
from pathlib import Path

from bot.backgammon import dice
from bot.backgammon.rules import Roll
from bot.chat.framework.markup import bold_names
from bot.chat.views.board_post import teammate
from bot.matches.model.challenge import Challenge
from bot.matches.model.progress import Progress
from bot.matches.model.table import Table
from bot.matches.store.matches import Matches, Unreadable
from bot.narration.standing import prompt
from bot.narration.story import tell
from bot.runtime.storage.database import Database
from tests.fresh_ratings import wrong_ratings
from tests.loopback.channels import Shown

_LINES_ALWAYS_TOLD = 10
"""A long run of forced turns is cut from the top to fit one message."""


class Audit:
    def __init__(self) -> None:
        self._actions: set[tuple[object, ...]] = set()

    async def problems(self, path: Path, shown: Sequence[Shown]) -> list[str]:
        """Works on a copy, which leaves the recovery of the real files to the bot."""
        with tempfile.TemporaryDirectory() as folder:
            database = Database(Path(folder, "copy.db"))
            for suffix in ("", "-wal"):
                if Path(f"{path}{suffix}").exists():  # noqa: ASYNC240  (nothing else is running)
                    shutil.copyfile(f"{path}{suffix}", f"{database.path}{suffix}")
            await database.open()
            try:
                checks = (
                    _damage(database),
                    self._rewritten(database),
                    _unlike_the_channel(Matches(database), shown),
                )
                found = [problem for check in checks async for problem in check]
                with closing(sqlite3.connect(database.path)) as connection:
                    return [*found, *wrong_ratings(connection)]
            finally:
                await database.close()

    async def _rewritten(self, database: Database) -> AsyncIterator[str]:
        actions = {tuple(row) for row in await database.rows("SELECT * FROM actions")}
        for action in self._actions - actions:
            yield f"An action is gone or changed: {action}"
        self._actions = actions


async def _damage(database: Database) -> AsyncIterator[str]:
    for (finding,) in await database.rows("PRAGMA integrity_check"):
        if finding != "ok":
            yield f"The file is damaged: {finding}"
    for row in await database.rows("PRAGMA foreign_key_check"):
        yield f"A row has lost its match: {tuple(row)}"


async def _unlike_the_channel(matches: Matches, shown: Sequence[Shown]) -> AsyncIterator[str]:
    boards: dict[int, list[Shown]] = defaultdict(list)
    for message in shown:
        # A voter's receipt is no board, and nor is the question whether a teammate resigns too.
        is_question = "Do not resign" in message.buttons and not message.has_file
        if message.board and not (message.private or is_question):
            boards[message.board[0]].append(message)
    for match_id, messages in boards.items():
        try:
            last = await matches.load(match_id)
        except Unreadable:
            last = None
        if last is None:
            yield f"Match {match_id} was shown and is lost"
            continue
        told = [[dice.fingerprint(last.seed.secret)]]
        if not isinstance(last, Challenge):
            progress = Progress(last.start, 0)
            for entry in await matches.log(match_id):
                progress = progress.after(entry)
                lines = _told(progress, last)
                # A chouette's names and cubes change beside the log, which fixes only its plays.
                told.append(re.findall("`.+?`", " ".join(lines)) if last.chouette else lines)
                due = Roll(dice.throw(last.seed.secret, progress.rolls, entry.event_id))
                if isinstance(entry.action, Roll) and entry.action != due:
                    yield f"Roll {progress.rolls} of match {match_id} does not come from its seed"
        for message in messages:
            version = message.board[1]
            if version >= len(told):
                yield f"Action {version} of match {match_id} was shown and is lost"
            elif not all(line in message.text for line in told[version]):
                yield f"Action {version} of match {match_id} was shown otherwise: {message.text}"


def _told(progress: Progress, table: Table) -> list[str]:
    member = teammate(table, progress.news_by)
    story = tell(progress.news, bold_names(table), member)[-_LINES_ALWAYS_TOLD:]
    return story if progress.match.over else [*story, prompt(progress.match, "")]
