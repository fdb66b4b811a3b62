"""An earlier commit, ready to run beside this code."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.loopback.process import CHECKOUT

RELEASE = "4af8594"


def _requirements(checkout: Path) -> set[str]:
    project = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]
    return {re.split(r"[^\w.-]", line)[0] for line in project["dependencies"]}


def check_out(commit: str, folder: Path) -> Path:
    """Unpack a commit in `folder`, with the libraries that it needs and this code does not."""
    archive, checkout = folder / "release.tar", folder / commit
    subprocess.run(["git", "archive", "-o", archive, commit], cwd=CHECKOUT, check=True)
    shutil.unpack_archive(archive, checkout)
    if missing := _requirements(checkout) - _requirements(CHECKOUT):
        install = [sys.executable, "-m", "pip", "install", "-qq", "--target", "."]
        subprocess.run([*install, "-c", "constraints.txt", *missing], cwd=checkout, check=True)
    return checkout
