"""Dice that anyone can check afterwards. `docs/dice.md` gives the method and its limits."""

import hashlib
import hmac
import secrets
from typing import Protocol

from bot.backgammon.rules import Dice

_FAIR_BYTES = 252
"""The largest multiple of six that a byte holds. Larger bytes would favour the low faces."""
_TIE_BREAKS = 12


class DiceSource(Protocol):
    """Where seeds and rolls come from. This module is the real source, and tests pass others."""

    def new_seed(self) -> bytes: ...

    def throw(self, seed: bytes, number: int, event_id: int) -> Dice: ...


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def fingerprint(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def throw(seed: bytes, number: int, event_id: int) -> Dice:
    """Roll `number` of a match, counted from 1, after the player's action `event_id`."""
    faces: list[int] = []
    message = f"{number}:{event_id}".encode()
    while len(faces) < 2:
        message = hmac.digest(seed, message, "sha256")
        faces += [byte % 6 + 1 for byte in message if byte < _FAIR_BYTES]
    return Dice(faces[0], faces[1])


def order(seed: bytes, players: int, event_id: int) -> list[int]:
    """Return a chouette's players by number, from the highest throw down. Ties throw again."""

    def throws(player: int) -> list[int]:
        # Negative numbers leave the match's own rolls as they are.
        numbers = range(-1 - player, -1 - _TIE_BREAKS * players, -players)
        return [sum(throw(seed, number, event_id)) for number in numbers]

    return sorted(range(players), key=throws, reverse=True)
