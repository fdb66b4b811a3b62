"""What the cards of all group games share."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.chat.framework.markup import bold
from bot.chat.framework.post import Button, Post
from bot.chat.views.cards import hash_note, terms_text
from bot.matches.model.challenge import Challenge
from bot.matches.model.seats import Team, name_of
from bot.matches.model.table import Table
from bot.runtime.i18n import _


def lobby_card(
    card: Challenge, usual: Post, lines: Sequence[str], joining: Sequence[Button], start_verb: str
) -> Post:
    """Return an open card: the `lines` above its terms, and Start and Leave below `joining`."""
    # Translators: a button that begins a match once everyone has joined.
    start = Button.of(_("Start"), start_verb, card, style=ButtonStyle.success)
    # Translators: a button that takes you off the list of players.
    leave = Button.of(_("Leave"), "withdraw", card)
    text = "\n".join([*lines, "", terms_text(card), hash_note(card.seed)])
    return Post(text, rows=[joining, [start, leave]], footer=usual.footer)


def member_list(team: Team) -> str:
    return ", ".join(bold(name_of(member)) for member in team.members) or _("nobody yet")


def with_own_rematch(table: Table, result: Post, verb: str) -> Post:
    """Lead the Rematch button of a result to `verb`, since the usual one is for two players."""
    usual, own = (Button.of("", each, table).custom_id for each in ("rematch", verb))
    rows = [
        [each._replace(custom_id=own) if each.custom_id == usual else each for each in row]
        for row in result.rows
    ]
    return replace(result, rows=rows)
