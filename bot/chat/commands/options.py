"""Choices that several commands offer."""

from typing import Literal

VariantKey = Literal["backgammon", "nackgammon", "hypergammon"]
