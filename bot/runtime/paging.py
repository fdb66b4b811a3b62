"""Cuts a list into pages."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")

_LAST_PAGE = 10**6
"""Keeps the offset of any page that is asked for within SQLite's integers."""


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    """From 0."""
    has_next: bool
    count: int | None = None
    """How many pages there are, if that is known."""


def page_of(items: Sequence[T], number: int, size: int) -> Page[T]:
    """Return the page of `items` that is nearest to `number`."""
    count = max(1, -(-len(items) // size))
    number = max(0, min(number, count - 1))
    return Page(items[number * size : (number + 1) * size], number, number + 1 < count, count)


async def read_page(
    read: Callable[[int, int], Awaitable[Sequence[T]]], number: int, size: int
) -> Page[T]:
    """Return one page of a list too long to count, from `read(skip, most)`.

    A page that has emptied since it was offered gives the first.
    """
    number = max(0, min(number, _LAST_PAGE))
    items = await read(number * size, size + 1)
    if number and not items:
        return await read_page(read, 0, size)
    return Page(items[:size], number, len(items) > size)
