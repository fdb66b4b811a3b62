"""Sets up .venv, then runs the bot or its tests. It needs only Python, on any system.

py tools/start.py              runs the bot
py tools/start.py doctor       runs any other command of the bot
py tools/start.py test         runs the tests
py tools/start.py install X    only installs the bot, or the extra X of pyproject.toml
"""

import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
VENV = PROJECT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
OLDEST_PYTHON = (3, 11)


def install(extra: str) -> None:
    """Install the bot with an extra, unless that was done since its requirements last changed."""
    stamp = VENV / f"has-{extra}"
    changed = max((PROJECT / n).stat().st_mtime for n in ("pyproject.toml", "constraints.txt"))
    if stamp.exists() and stamp.stat().st_mtime >= changed:
        return
    if not any(SCRIPTS.glob("pip*")):
        if sys.version_info < OLDEST_PYTHON:
            sys.exit(
                f"This is Python {sys.version.split()[0]}, and the bot needs 3.11 or newer. "
                "Name a newer one, as in: python3.12 tools/start.py, or make PYTHON=python3.12"
            )
        _run(sys.executable, "-m", "venv", str(VENV))
    print("Installing into .venv, which takes a minute.", flush=True)
    pip = PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
    for arguments in installs(extra, is_musl="musl" in str(sysconfig.get_config_var("SOABI"))):
        _run(*pip, "-c", "constraints.txt", *arguments)
    stamp.touch()


def installs(extra: str, *, is_musl: bool) -> list[list[str]]:
    """Return the arguments of each `pip install`.

    bgsage has no wheel for musl, as on Alpine, and pyproject.toml has no way to say so.
    """
    if not is_musl:
        return [["-e", "." if extra == "bot" else f".[{extra}]"]]
    import tomllib  # here, so that an older Python gets as far as being told that it is too old

    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    return [[each for each in wanted if not each.startswith("bgsage")], ["--no-deps", "-e", "."]]


def _run(*command: str) -> None:
    if status := subprocess.call(command):
        sys.exit(status)


def _become(*command: str) -> None:
    """Hand over to a command, so that it gets Ctrl+C and a service manager's signals."""
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows sends Ctrl+C to the command too
    _run(*command)


def main(words: list[str]) -> None:
    os.chdir(PROJECT)  # .env and the database are found here, wherever a start comes from
    if words[:1] == ["install"]:
        install(words[1] if words[1:] else "bot")
    elif words[:1] == ["test"]:
        install("test")
        # Without saved bytecode, each process that the tests start compiles the bot again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        _become(PYTHON, "-m", "pytest", "-n", "auto", "-m", "not long", *words[1:])
    else:
        install("bot")
        _become(PYTHON, "-m", "bot", *words)


if __name__ == "__main__":
    main(sys.argv[1:])
