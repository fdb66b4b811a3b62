"""Where a match is played."""

from typing import NamedTuple

TERMINAL = 0
"""Stands in for a server's ID."""


class Place(NamedTuple):
    server_id: int
    channel_id: int
    parent_id: int | None = None
    """The channel that holds the thread."""
    private: bool = False
