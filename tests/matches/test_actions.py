"""Stored logs must open in every later release, so their spelling is pinned here."""

import pytest

from bot.backgammon.rules import (
    Accept,
    Beaver,
    Color,
    Dice,
    Double,
    Drop,
    Forfeit,
    Move,
    Refuse,
    Resign,
    Roll,
    Step,
    Stop,
    Take,
    Win,
)
from bot.matches.store.actions import decode, encode


@pytest.mark.parametrize(
    ("action", "kind", "detail"),
    [
        (Roll(Dice(1, 3)), "roll", "13"),
        (Move(()), "move", ""),
        (Move((Step(25, 22, 3, True), Step(2, 0, 6))), "move", "25/22/3* 2/0/6"),
        (Double(), "double", ""),
        (Take(), "take", ""),
        (Drop(), "drop", ""),
        (Beaver(), "beaver", ""),
        (Resign(Color.WHITE, Win.GAMMON), "resign", "2"),
        (Accept(), "accept", ""),
        (Refuse(), "refuse", ""),
        (Forfeit(Color.WHITE), "forfeit", ""),
        (Forfeit(Color.WHITE, on_time=True), "forfeit", "on time"),
        (Stop(Color.WHITE), "stop", "last game"),
        (Stop(Color.WHITE, at_once=True), "stop", "at once"),
    ],
)
def test_the_spelling_of_each_action(action, kind, detail):
    assert encode(action) == (kind, detail)
    assert decode(kind, detail, Color.WHITE) == action
