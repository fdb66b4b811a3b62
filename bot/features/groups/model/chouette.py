"""The terms of a chouette, and who may join its card."""

from dataclasses import replace

from bot.backgammon.rules import Format, Refusal
from bot.backgammon.rules.chouette import FEWEST_TO_START, MOST_PLAYERS, TableFull
from bot.matches.model.conditions import MINUTE, Conditions
from bot.matches.model.seats import Seat, Team, chouette_sides
from bot.runtime.i18n import Message

USUAL_TURN = 3 * MINUTE
MOST_IN_AN_EVENING = 16
"""Those who have left keep their line on the board and the score sheet."""


def chouette_conditions(session: Conditions) -> Conditions:
    """Return a session's conditions as those of a chouette, or refuse if they cannot be."""
    terms = session.terms
    if terms.format is not Format.SESSION or not terms.cube or session.hints:
        raise Refusal(Message("A chouette is an open session with the cube, and without hints."))
    return replace(session, terms=replace(terms, chouette=True))


def joined(lineup: tuple[Team, Team], seat: Seat) -> tuple[Team, Team]:
    members = lineup[0].members
    if any(member.id == seat.id for member in members):
        raise Refusal(Message("That player has already joined."))
    if len(members) >= MOST_PLAYERS:
        raise TableFull
    return chouette_sides((*members, seat))


def ready(lineup: tuple[Team, Team]) -> tuple[Team, Team]:
    if len(lineup[0].members) < FEWEST_TO_START:
        raise Refusal(Message("A chouette needs three players. The computer can be one of them."))
    return lineup
