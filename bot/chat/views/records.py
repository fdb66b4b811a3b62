"""Lines that the lists and records share."""

from collections.abc import Sequence

from bot.chat.framework.markup import bold_names
from bot.chat.framework.post import Button, pager
from bot.matches.model.records import Page
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.runtime.i18n import _


def match_heading(table: Table) -> str:
    black, white = bold_names(table)
    heading = _(
        "Match #{number}: {black} against {white}", number=table.id, black=black, white=white
    )
    return " · ".join([heading, voided()]) if table.status is Status.VOID else heading


def paged(heading: str, page: Page) -> str:
    if not (page.number or page.has_next):
        return heading
    return " · ".join([heading, _("page {page}", page=page.number + 1)])


def pager_of(verb: str, page: Page, *details: object) -> list[Sequence[Button]]:
    return pager(verb, page.number, page.number + 1 + page.has_next, *details)


def voided() -> str:
    # Translators: a moderator struck the match from the record.
    return _("**voided**")
