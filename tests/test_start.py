"""The script that installs and starts the bot, and the version that it then reports."""

import plistlib
import re

from bot import __version__
from bot.cli import COMMANDS
from tools.start import PROJECT, installs


def test_on_musl_everything_is_installed_but_the_engine():
    requirements, project = installs("test", is_musl=True)
    names = {re.match(r"[\w.-]+", each)[0] for each in requirements}
    assert {"discord.py", "numpy", "pytest"} <= names and "bgsage" not in names
    assert project == ["--no-deps", "-e", "."]


def test_the_changelog_begins_with_this_version():
    changelog = (PROJECT / "CHANGELOG.md").read_text("utf-8")
    assert re.search(r"^## (\d\S*)", changelog, re.MULTILINE)[1] == __version__


def test_the_launch_agent_for_macos_names_the_script():
    agent = (PROJECT / "deploy/backgammon-bot.plist").read_text("utf-8")
    _, script, command = plistlib.loads(agent.encode())["ProgramArguments"]
    assert (PROJECT / script.removeprefix("FOLDER/")).is_file() and command in COMMANDS
