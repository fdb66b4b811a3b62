"""Lines that the lists and records share."""

from bot.chat.framework.markup import bold_names
from bot.domain.status import Status
from bot.domain.table import Table
from bot.i18n import _


def match_heading(table: Table) -> str:
    black, white = bold_names(table)
    heading = _(
        "Match #{number}: {black} against {white}", number=table.id, black=black, white=white
    )
    # Translators: a moderator struck the match from the record.
    return " · ".join([heading, _("**voided**")]) if table.status is Status.VOID else heading


def paged(heading: str, page: int, pages: int) -> str:
    if pages < 2:
        return heading
    return " · ".join([heading, _("page {page} of {pages}", page=page + 1, pages=pages)])
