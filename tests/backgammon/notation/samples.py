"""The case files: a sample kept here, and the whole set where it lies beside the checkout."""

import json
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
SHARED = Path(__file__).parents[4] / "shared"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the reference data in ../shared is not beside this checkout"
)


def load(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


PLAYS = load(CASES / "plays.jsonl")
TYPED = load(CASES / "typed.jsonl")
