"""A person's request about a match, and the refusals that a front end may add advice to."""

from typing import NamedTuple

from bot.backgammon.rules import Color, Refusal
from bot.matches.model.challenge import Challenge
from bot.matches.model.seats import Player, is_voting
from bot.matches.model.table import Table
from bot.runtime.i18n import Message


class Request(NamedTuple):
    player: Player
    event_id: int
    match_id: int
    version: int | None = None
    """The board they were looking at, where that matters."""
    received_at: float | None = None
    """When Discord had it, on the server's uptime. None means now."""


class NoSuchMatch(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("There is no such match here."))


class DamagedMatch(Refusal):
    def __init__(self, match_id: int) -> None:
        super().__init__(
            Message(
                "The record of match #{number} is damaged, so I cannot open it.", number=match_id
            )
        )


class OnlyAResult(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Message("That match was played on a real board, so I have only its result.")
        )


class NotPlaying(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("You are not playing in this match."))


class MatchOver(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("That match is over."))


class Stale(Refusal):
    """The request was meant for a board that has since changed."""

    def __init__(self) -> None:
        super().__init__(Message("That board is out of date."))


def begun(item: Challenge | Table) -> Table:
    if isinstance(item, Table):
        return item
    if item.is_open:
        raise Refusal(Message("The challenge here has not been accepted yet."))
    raise Refusal(Message("That match never began."))


def seat_of(table: Table, request: Request) -> Color:
    """Return the colour for which the requester may act, as `side_in` does. A voter may not."""
    color = side_in(table, request)
    if is_voting(table.seats[color]):
        on_turn(table, color)
        raise Refusal(Message("This game is played by vote, so nobody can do that alone."))
    return color


def side_in(table: Table, request: Request) -> Color:
    """Return the requester's colour. Refuse if they do not play here, or saw an older board."""
    color = table.color_of(request.player.id)
    if color is None and table.is_open and table.involves(request.player.id):
        raise Refusal(Message("Only the box and the captain can do that."))
    if color is None:
        raise NotPlaying
    if not table.is_open:
        raise MatchOver
    if not table.is_current(request.version):
        raise Stale
    return color


def on_turn(table: Table, color: Color) -> None:
    if table.to_act is not color:
        raise Refusal(Message("It is not your turn."))
