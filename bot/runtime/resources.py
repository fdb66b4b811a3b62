"""Finds the files that ship with the bot."""

from pathlib import Path
from typing import Literal


def folder(name: Literal["assets", "migrations"]) -> Path:
    """A wheel holds these folders inside the package; a checkout holds them beside it."""
    package = Path(__file__).resolve().parents[1]
    inside = package / name
    return inside if inside.is_dir() else package.parent / name
