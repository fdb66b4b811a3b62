"""The script that installs and starts the bot, and the version that it then reports."""

import re

from bot import __version__
from tools.start import PROJECT, installs


def test_on_musl_everything_is_installed_but_the_engine():
    requirements, project = installs("test", is_musl=True)
    names = {re.match(r"[\w.-]+", each)[0] for each in requirements}
    assert {"discord.py", "numpy", "pytest"} <= names and "bgsage" not in names
    assert project == ["--no-deps", "-e", "."]


def test_the_changelog_begins_with_this_version():
    changelog = (PROJECT / "CHANGELOG.md").read_text("utf-8")
    assert re.search(r"^## (\d\S*)", changelog, re.MULTILINE)[1] == __version__
