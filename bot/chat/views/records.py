"""Lines that the lists and records share."""

from collections.abc import Sequence

from bot.chat.framework.markup import bold, bold_names
from bot.chat.framework.post import Button, pager
from bot.domain.records import Page
from bot.domain.seats import Player
from bot.domain.status import Status
from bot.domain.table import Table
from bot.i18n import _, ngettext
from bot.service.records import INACTIVE_AFTER_DAYS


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


def set_aside_note(player: Player) -> str:
    return ngettext(
        "{name} is not listed after {n} day without play, and returns with the next result.",
        "{name} is not listed after {n} days without play, and returns with the next result.",
        INACTIVE_AFTER_DAYS,
        name=bold(player.name),
    )
