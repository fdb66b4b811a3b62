"""The proof that a match's dice came from its seed."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bot.backgammon import dice
from bot.backgammon.rules import Refusal, Roll
from bot.matches.model.place import TERMINAL
from bot.matches.model.progress import Entry
from bot.matches.model.table import Table
from bot.runtime.i18n import Message

_DISCORD_EPOCH = datetime(2015, 1, 1, tzinfo=UTC)


class Proof(NamedTuple):
    seed_fits: bool
    rolls: int
    wrong: list[int]
    """The numbers of the rolls that the seed does not give."""
    file: bytes


def prove(table: Table, log: Sequence[Entry]) -> Proof:
    if table.is_open:
        raise Refusal(
            Message("The dice can be checked only when the match is over. Ask again then.")
        )
    if not table.progress.rolls:
        raise Refusal(Message("No dice were rolled in that match."))
    throws = (entry for entry in log if entry.is_throw)
    rolls = [(e.event_id, e.action.dice) for e in throws if isinstance(e.action, Roll)]
    lines = [
        json.dumps({"n": n, "event": str(event), "time": _time(table, event), "dice": shown})
        for n, (event, shown) in enumerate(rolls, 1)
    ]
    file = (
        f'{{"format": 1, "match": {table.id},\n"seed": "{table.seed.secret.hex()}",\n'
        f'"sha256": "{table.seed.fingerprint}",\n"rolls": [\n' + ",\n".join(lines) + "\n]}\n"
    )
    wrong = [
        n
        for n, (event, shown) in enumerate(rolls, 1)
        if dice.throw(table.seed.secret, n, event) != shown
    ]
    return Proof(
        dice.fingerprint(table.seed.secret) == table.seed.fingerprint,
        len(rolls),
        wrong,
        file.encode(),
    )


def _time(table: Table, event_id: int) -> str | None:
    """Return the moment that Discord encodes in an event's ID. The terminal's IDs have none."""
    if table.place.server_id == TERMINAL:
        return None
    moment = _DISCORD_EPOCH + timedelta(milliseconds=event_id >> 22)
    return moment.isoformat(timespec="milliseconds")
