"""When a player may take back their last move."""

from bot.backgammon.rules import Color, Move, Refusal
from bot.matches.model.progress import Cause, Entry
from bot.matches.model.seats import is_voting
from bot.matches.model.table import Table
from bot.runtime.i18n import Message


def why_no_undo(table: Table, color: Color) -> Message | None:
    if table.conditions.rated:
        return Message("This game is rated, so a move that is made cannot be taken back.")
    if table.conditions.refereed or table.chouette or is_voting(table.seats[color]):
        return Message("Moves cannot be taken back in a tournament, a chouette or a vote game.")
    if table.progress.last_move_of(color) is None:
        return Message(
            "You have no move to take back. "
            "You can undo only your last move, and not after a double or the end of a game."
        )
    return None


def take_back(table: Table, color: Color, event_id: int) -> Entry:
    """Return the line of the log that takes back the side's last move, or refuse."""
    if why := why_no_undo(table, color):
        raise Refusal(why)
    move = table.progress.last_move_of(color)
    assert move is not None
    return Entry(Move(move.turn.steps), color, Cause.TAKEN_BACK, event_id)
