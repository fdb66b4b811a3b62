"""What is added to a card and a board for someone who has never played here."""

from dataclasses import replace

from bot.chat.framework.post import Button, Post
from bot.matches.core import Core
from bot.matches.model.challenge import Challenge
from bot.runtime.i18n import _


def course_button() -> Button:
    return Button.of(_("Learn in 5 minutes"), "learn", None)


def marks_button() -> Button:
    # Translators: a button that explains the rings and stars on the board.
    return Button.of(_("What are the marks?"), "rules", None, "marks")


async def welcome(core: Core, challenge: Challenge, card: Post) -> Post:
    """Puts what a new opponent needs between the card's heading and its terms."""
    opponent, server_id = challenge.opponent, challenge.place.server_id
    if opponent is None or not await core.newcomers.is_new(server_id, opponent.id):
        return card
    heading, terms = card.text.split("\n", 1)
    lines = [
        _(
            "New to backgammon? It is a race: bring your checkers round the board and take them "
            "off first. I roll the dice and offer only legal moves, which you tap."
        )
    ]
    if not challenge.conditions.hints:
        lines.append(
            _("For an unrated first game with hints, add `friendly:True` to `/challenge`.")
        )
    text = "\n".join([heading, *lines, "", terms])
    return replace(card, text=text, rows=[*card.rows, [course_button()]])
