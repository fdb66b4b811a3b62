"""Lines that the lists and records share."""

from bot.chat.framework.markup import bold_names
from bot.matches.model.challenge import FROM_POSITION
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.narration.terms import title
from bot.runtime.i18n import _


def match_heading(table: Table) -> str:
    black, white = bold_names(table)
    heading = _(
        "Match #{number}: {black} against {white}", number=table.id, black=black, white=white
    )
    if table.chouette:
        heading = f"{title(table.terms)} · #{table.id}"
    if table.origin == FROM_POSITION:
        heading += " · " + _("from a pasted position")
    return " · ".join([heading, voided()]) if table.status is Status.VOID else heading


def voided() -> str:
    # Translators: a moderator struck the match from the record.
    return _("**voided**")
