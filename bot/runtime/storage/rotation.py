"""The bot's own backups: one a day, and none kept for long, since erased data lives on in them."""

import glob
import logging
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Self

from bot.runtime.errors import SetupError
from bot.runtime.settings import Settings
from bot.runtime.storage.backup import copy_database, kept_copy
from bot.runtime.storage.inspection import is_unused

log = logging.getLogger(__name__)


def day_of(time: float) -> date:
    return datetime.fromtimestamp(time, UTC).date()


@dataclass(frozen=True)
class DailyBackups:
    database: Path
    folder: Path
    days_kept: int
    """The most that any copy of the bot's own lasts."""
    makes_new: bool = True

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        days, daily = settings.days_copies_last, settings.backup_days > 0
        return cls(settings.database_path, settings.backups, days, daily)

    def existing(self) -> dict[date, Path]:
        """Oldest first."""
        pattern = f"{glob.escape(self.database.stem)}-daily-????-??-??.db"
        files = sorted(self.folder.glob(pattern.replace("?", "[0-9]")))
        return {date.fromisoformat(file.stem[-10:]): file for file in files}

    def rotate(self, now: float) -> None:
        """Makes today's if it is missing, and deletes the old. It blocks, so give it a thread."""
        today = day_of(now)
        try:
            # An empty database may stand where a lost one was, whose backups are all that is left.
            if is_unused(self.database):
                return
            if self.makes_new and today not in self.existing():
                self._back_up(today)
            spared = 0
        except (SetupError, OSError) as error:
            log.error("Today's backup failed, so the last good one is kept. %s", error)
            spared = 1
        self._delete_up_to(today - timedelta(self.days_kept), spared)

    def _back_up(self, today: date) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        target = self.folder / f"{self.database.stem}-daily-{today}.db"
        copy_database(self.database, target)
        log.info("Backed up the database to %s", target)

    def _delete_up_to(self, last_day: date, spared: int) -> None:
        daily = list(self.existing().items())
        old = [file for day, file in daily[: len(daily) - spared] if day <= last_day]
        kept = kept_copy(self.database, "")
        others = [
            *kept.parent.glob(f"{glob.escape(kept.name)}*"),
            *self.folder.glob(f"{glob.escape(self.database.stem)}-daily-*.part*"),  # of a crash
        ]
        old += [file for file in others if day_of(file.stat().st_mtime) <= last_day]
        for file in old:
            try:
                file.unlink()
            except OSError as error:
                log.error("The old backup %s could not be deleted: %s", file, error.strerror)
