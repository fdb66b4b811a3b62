"""The clock's rules, as plain functions of the time."""

from types import SimpleNamespace

import pytest

from bot.backgammon.notation import read_play
from bot.backgammon.rules import (
    Color,
    Dice,
    Double,
    Format,
    Match,
    Move,
    Roll,
    Stop,
    Take,
    Terms,
    apply,
)
from bot.matches.model import timing
from bot.matches.model.clock import TIME_TO_RETURN, Clock, State
from bot.matches.model.conditions import DAY, TimeControl
from bot.matches.model.progress import Cause, Entry

BLACK, WHITE = Color
TWO_MINUTES, BANK_AND_DELAY = TimeControl(120), TimeControl(12, 300)


class Timed:
    """A session in which White is to roll or double, shown at second 0."""

    def __init__(self, control):
        self.match = apply(Match.start(Terms(format=Format.SESSION, length=0)), Roll(Dice(3, 1)))
        self.match = apply(self.match, self.move("8/5 6/5"))
        self.clock = Clock.new(control, WHITE, 0).shown(0)

    def move(self, text):
        game = self.match.game
        return Move(read_play(text, game.position, game.dice, game.turn).steps)

    def act(self, at, color, action, shown_after=0):
        table = SimpleNamespace(clock=self.clock, match=self.match, computer=None, chouette=None)
        self.match = apply(self.match, action)
        entry = Entry(action, color, Cause.PLAYER, 1)
        self.clock = timing.after_action(table, entry, self.match, at)
        self.clock = self.clock.shown(at + shown_after)
        return self.clock.color, self.clock.deadline(at + shown_after)


def test_rolling_is_part_of_the_turn_and_moving_ends_it():
    table = Timed(TWO_MINUTES)
    assert table.act(100, WHITE, Roll(Dice(4, 2))) == (WHITE, 120)
    assert table.act(110, WHITE, table.move("8/4 6/4")) == (BLACK, 230)


def test_a_double_and_its_answer_each_start_a_turn():
    table = Timed(TWO_MINUTES)
    assert table.act(100, WHITE, Double()) == (BLACK, 220)
    assert table.act(200, BLACK, Take()) == (WHITE, 320)


def test_time_between_an_action_and_its_board_is_nobodys():
    assert Timed(TWO_MINUTES).act(100, WHITE, Roll(Dice(4, 2)), shown_after=500) == (WHITE, 620)


@pytest.mark.parametrize("color", Color)
def test_saying_stop_changes_no_deadline(color):
    assert Timed(TWO_MINUTES).act(100, color, Stop(color)) == (WHITE, 120)


def test_a_late_move_owes_nothing_on_the_next_turn():
    table = Timed(TWO_MINUTES)
    table.act(500, WHITE, Double())
    assert table.act(510, BLACK, Take()) == (WHITE, 630)


@pytest.mark.parametrize(("roll_at", "move_at", "bank"), [(2, 5, 300), (8, 12, 300), (8, 42, 270)])
def test_the_bank_runs_only_after_the_delay_and_unused_delay_is_lost(roll_at, move_at, bank):
    table = Timed(BANK_AND_DELAY)
    table.act(roll_at, WHITE, Roll(Dice(4, 2)))
    assert table.act(move_at, WHITE, table.move("8/4 6/4")) == (BLACK, move_at + 312)
    assert table.clock.banks == (300, bank)


def test_a_pause_keeps_the_banks_and_lasts_until_both_are_back():
    paused = Timed(BANK_AND_DELAY).clock.held(State.PAUSED, 62, DAY)
    assert (paused.shown(70), paused.is_out(10**9)) == (paused, False)
    one = paused.arrived(BLACK, 1000)
    assert (one.state, one.until) == (State.PAUSED, DAY)
    assert one.arrived(WHITE, 1100).shown(1101).deadline(1101) == 1101 + 12 + 250


def test_a_player_who_is_called_again_and_again_hoards_no_time():
    clock = Timed(BANK_AND_DELAY).clock
    for now in range(5):
        clock = clock.called(now).shown(now)
    assert (clock.turn_left, clock.banks) == (12 + TIME_TO_RETURN, (300, 300))


def test_an_action_received_before_its_board_was_shown_costs_nothing():
    assert Clock.new(TWO_MINUTES, BLACK, 0).shown(50).stopped(49).turn_left == 120
