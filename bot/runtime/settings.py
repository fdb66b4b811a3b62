"""The host's settings, from the environment or a `.env` file in the working directory."""

import io
import os
import re
from pathlib import Path
from typing import Annotated, Literal

from dotenv import dotenv_values
from pydantic import (
    BeforeValidator,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.runtime.encoding import decode_text
from bot.runtime.errors import SetupError

ENV_FILE = Path(".env")
_BACKUP_DAYS = 7
_AnyCase = BeforeValidator(str.lower)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True, frozen=True)

    discord_token: SecretStr = SecretStr("")
    database_path: Path = Path("data/backgammon.db")
    message_content: Annotated[Literal["auto", "on", "off"], _AnyCase] = "auto"
    shard_count: int | None = Field(default=None, ge=1)
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _AnyCase] = "info"
    host_contact: str = Field(default="", max_length=200)
    backup_days: int = Field(default=_BACKUP_DAYS, ge=0, le=365)
    backup_folder: Path | None = None
    heartbeat_url: HttpUrl | None = Field(default=None, repr=False)

    @field_validator("*", mode="before")
    @classmethod
    def _without_quotes(cls, value: object, info: ValidationInfo) -> object:
        """Drop the quotes round a value, which Docker's `--env-file` leaves on."""
        if isinstance(value, str) and (quoted := re.fullmatch(r"([\"'])(.*)\1", value.strip())):
            return quoted[2] or cls.model_fields[str(info.field_name)].default
        return value

    @field_validator("database_path")
    @classmethod
    def _a_real_file(cls, path: Path) -> Path:
        if str(path) == ":memory:":
            raise ValueError("it must name a file")
        return path.expanduser()

    @property
    def backups(self) -> Path:
        return (self.backup_folder or self.database_path.parent / "backups").expanduser()

    @property
    def days_copies_last(self) -> int:
        """Return the most days for which any copy is kept.

        Copies from before an upgrade or a restore expire even when there are no daily ones.
        """
        return self.backup_days or _BACKUP_DAYS

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip()


def load_settings() -> Settings:
    """Read the settings from the environment and `.env`.

    The environment wins over the file, and an empty value counts as unset.
    """
    saved = dotenv_values(stream=io.StringIO(_env_text()), interpolate=False)
    values = {
        key.lower(): value
        for key, value in saved.items()
        if value and key.lower() in Settings.model_fields and not os.environ.get(key.upper())
    }
    try:
        return Settings(**values)  # type: ignore[arg-type]
    except ValidationError as error:
        # Pydantic's own text quotes the value, which could be a token on the wrong line.
        problem = error.errors()[0]
        reason = problem["msg"].removeprefix("Value error, ").replace("Input", "it")
        name = str(problem["loc"][0]).upper()
        raise SetupError(f"The setting {name} is wrong: {reason}.") from None


def save_token(token: str) -> None:
    """Writes the token to `.env`, readable by its owner alone, and keeps the other lines."""
    is_token = re.compile(r"\s*(export\s+)?DISCORD_TOKEN\s*=", re.IGNORECASE).match
    lines = [line for line in _env_text().splitlines() if not is_token(line)]
    draft = ENV_FILE.with_name(".env.new")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        draft.write_text("\n".join([*lines, f"DISCORD_TOKEN={token}", ""]), encoding="utf-8")
        draft.replace(ENV_FILE)
    except OSError as error:
        raise SetupError(f"The token could not be saved to .env: {error.strerror}.") from None


def _env_text() -> str:
    """Return the text of `.env`, which Notepad and PowerShell may save with a BOM or as UTF-16."""
    try:
        data = ENV_FILE.read_bytes()
    except (FileNotFoundError, IsADirectoryError):
        return ""
    except OSError as error:
        raise SetupError(f"The file .env cannot be read: {error.strerror}.") from None
    # Nearly every such file is plain ASCII, which need not cost the bot the detector's memory.
    plain = data.isascii() and b"\0" not in data
    return re.sub(r"\r\n?", "\n", data.decode() if plain else decode_text(data))
