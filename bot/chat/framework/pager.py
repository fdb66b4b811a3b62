"""The heading and the buttons of a list that has several pages."""

from collections.abc import Sequence
from typing import Any

from bot.chat.framework.post import About, Button
from bot.runtime.i18n import _
from bot.runtime.paging import Page


def pager(page: Page[Any], verb: str, about: About, *details: object) -> list[Sequence[Button]]:
    """Return the row that turns the page, if there are others. `verb` gets the number first."""
    if not (page.number or page.has_next):
        return []

    def turn(label: str, step: int, possible: bool) -> Button:
        return Button.of(label, verb, about, page.number + step, *details, disabled=not possible)

    return [[turn(_("◀ Previous"), -1, page.number > 0), turn(_("Next ▶"), 1, page.has_next)]]


def paged(heading: str, page: Page[Any]) -> str:
    """Return the heading with the page's number, if there are others."""
    if not (page.number or page.has_next):
        return heading
    if page.count is None:
        return " · ".join([heading, _("page {page}", page=page.number + 1)])
    where = _("page {page} of {pages}", page=page.number + 1, pages=page.count)
    return " · ".join([heading, where])
