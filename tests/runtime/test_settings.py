from pathlib import Path

import pytest

from bot.runtime.errors import SetupError
from bot.runtime.settings import Settings, load_settings, save_token

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_env_reads_the_same_however_it_was_saved(home, encoding, newline):
    lines = ["DISCORD_TOKEN = 'a.b.c' ", "# café", "DATABASE_PATH=données.db", "LOG_LEVEL=DEBUG"]
    (home / ".env").write_bytes(newline.join(lines).encode(encoding))
    settings = load_settings()
    assert (settings.token, settings.log_level) == ("a.b.c", "debug")
    assert settings.database_path == Path("données.db")


def test_the_example_lists_every_setting_with_its_default(home):
    text = EXAMPLE.read_text()
    assert [name for name in Settings.model_fields if f"\n{name.upper()}=" not in text] == []
    (home / ".env").write_text(text)
    assert load_settings() == Settings()


def test_the_environment_wins_unless_it_is_blank(home, monkeypatch):
    (home / ".env").write_text("DISCORD_TOKEN=file\nSHARD_COUNT=2")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("SHARD_COUNT", "3")
    assert (load_settings().token, load_settings().shard_count) == ("file", 3)


@pytest.mark.parametrize(
    "line", ["SHARD_COUNT=secret", "SHARD_COUNT=0", "LOG_LEVEL=secret", "DATABASE_PATH=:memory:"]
)
def test_a_bad_setting_is_named_and_never_quoted(home, line):
    (home / ".env").write_text(line)
    with pytest.raises(SetupError, match=f"The setting {line.split('=')[0]} is wrong") as error:
        load_settings()
    assert "secret" not in str(error.value)


def test_a_saved_token_is_private_and_keeps_the_other_settings(home):
    (home / ".env").write_text("DISCORD_TOKEN=\nSHARD_COUNT=2", encoding="utf-16")
    save_token("a.b.c")
    assert (home / ".env").read_text() == "SHARD_COUNT=2\nDISCORD_TOKEN=a.b.c\n"
    assert (home / ".env").stat().st_mode & 0o777 == 0o600
    assert "a.b.c" not in repr(load_settings())


def test_the_quotes_that_docker_leaves_on_are_dropped(home, monkeypatch):
    quoted = {"DISCORD_TOKEN": '"a.b.c"', "BACKUP_DAYS": "'3'", "HEARTBEAT_URL": '""'}
    for name, value in quoted.items():
        monkeypatch.setenv(name, value)
    settings = load_settings()
    assert (settings.token, settings.backup_days, settings.heartbeat_url) == ("a.b.c", 3, None)
