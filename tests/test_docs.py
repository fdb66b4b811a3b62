"""The manual's examples run, its links lead somewhere, and it names the commands there are."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot import app, cli
from bot.backgammon import dice
from bot.runtime.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = {
    page: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
MANUAL = "\n".join(PAGES.values())


def blocks(kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)


def examples():
    """Each command with the output shown for it. Those that set up a machine are left out."""
    for block in blocks("console"):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, output = example.partition("\n")
            yield pytest.param(command, output, id=command[:30])
    for line in "".join(blocks("sh")).splitlines():
        if re.match(r"(\w+=\S+ )?(\.venv/bin/)?backgammon-bot ", line):
            yield pytest.param(line, "...", id=line[:30])


@pytest.fixture
def files(home):
    """Those that the examples name."""
    shutil.copytree(ROOT / "docs", home / "docs", ignore=shutil.ignore_patterns("images"))
    (home / "match.mat").write_text(next(text for text in blocks("text") if "point match" in text))
    seed = bytes(range(32))
    rolls = [{"event": n, "dice": dice.throw(seed, n, n)} for n in range(1, 98)]
    proof = {"seed": seed.hex(), "sha256": dice.fingerprint(seed), "rolls": rolls}
    (home / "match-1-dice.json").write_text(json.dumps(proof))
    (home / "data/backups").mkdir(parents=True)
    backup = home / "data/backups/backgammon-daily-2026-03-14.db"
    shutil.copy(ROOT / "tests/chat/releases/fc62b03.db", backup)


@pytest.mark.parametrize(("command", "shown"), list(examples()))
@pytest.mark.long
def test_an_example_prints_what_the_manual_shows(files, command, shown):
    words = shlex.split(command, comments=True)
    settings = dict([words.pop(0).split("=")]) if "=" in words[0] else {}
    program = [sys.executable] if words[0] == "python3" else [sys.executable, "-m", "bot"]
    done = subprocess.run(
        [*program, *words[1:]],
        env={**os.environ, "PYTHONPATH": str(ROOT), **settings},
        input="",
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    pieces = re.split(r"\.\.\.|…", without_last_digits(shown))
    assert re.fullmatch(
        "(?s)" + ".+".join(map(re.escape, pieces)), without_last_digits(done.stdout)
    )


def without_last_digits(text):
    """The engine's figures may round the other way on another processor."""
    return re.sub(r"(\d\.\d*)\d", r"\1", text).strip()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page, text in PAGES.items():
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', text):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_manual_names_each_slash_command_and_no_other(home):
    tree = app.create_bot().tree
    named = set(re.findall(r"`/([a-z]+)[ `]", MANUAL)) - {"off", "command"}
    assert named == {command.name for command in tree.get_commands()}


def test_the_reference_has_each_subcommand_and_setting():
    reference = PAGES[ROOT / "docs" / "reference.md"]
    assert set(re.findall(r"^\| `backgammon-bot (\w+)", reference, re.MULTILINE)) == {*cli.COMMANDS}
    settings = re.findall(r"^\| `([A-Z_]+)` \|", reference, re.MULTILINE)
    assert set(settings) == {name.upper() for name in Settings.model_fields}
