"""The messages about a match that has lost its channel."""

from discord import ButtonStyle

from bot.chat.framework.markup import mention, relative
from bot.chat.framework.post import Button, Post
from bot.matches.model.seats import is_voting
from bot.matches.model.table import Table
from bot.runtime.i18n import _


def carry_on_button(match_id: int) -> Button:
    label = _("Carry on #{number} here", number=match_id)
    return Button.of(label, "carry", None, match_id, style=ButtonStyle.primary)


def stranded_notice(table: Table, until: int, pings: list[int]) -> Post:
    if any(map(is_voting, table.seats)):
        text = _(
            "I can no longer use the channel of vote game #{number}. Any of its voters can "
            "continue it here, or with `/resume` in another channel. Otherwise it expires {when}.",
            number=table.id,
            when=relative(until),
        )
        return Post(text, rows=[[carry_on_button(table.id)]])
    text = _(
        "{name} and {opponent}, I can no longer use the channel of your match #{number}. Either "
        "of you can continue it here, or with `/resume` in another channel. Otherwise it expires "
        "{when}.",
        name=mention(table.seats[0]),
        opponent=mention(table.seats[1]),
        number=table.id,
        when=relative(until),
    )
    return Post(text, rows=[[carry_on_button(table.id)]], pings=pings)


def nameless_notice(until: int) -> Post:
    """Return the notice for a match that was private, which says nothing of whose it is."""
    text = _(
        "I can no longer use a channel in which a match was being played. If the match is yours, "
        "both of you can use `/resume` in another channel to continue it. Otherwise it expires "
        "{when}.",
        when=relative(until),
    )
    return Post(text)
