"""The clock's rules, as plain functions of the time."""

import pytest

from bot.backgammon.notation import read_play
from bot.backgammon.rules import (
    Color,
    Dice,
    Double,
    Format,
    Match,
    Move,
    Refuse,
    Resign,
    Roll,
    Stop,
    Take,
    Terms,
    Win,
    apply,
)
from bot.matches.model import timing
from bot.matches.model.clock import LONGEST_PAUSE, NOTICE_TO_RESUME, Clock
from bot.matches.model.conditions import TimeControl
from bot.matches.model.progress import Cause, Entry

BLACK, WHITE = Color
TWO_MINUTES, BANK_AND_DELAY = TimeControl(120), TimeControl(12, 300)


class Timed:
    """A session in which White is to roll or double, shown at second 0."""

    def __init__(self, control):
        self.match = apply(Match.start(Terms(format=Format.SESSION, length=0)), Roll(Dice(3, 1)))
        self.match = apply(self.match, self.move("8/5 6/5"))
        self.clock = Clock.new(control, WHITE, 0).started(0)

    def move(self, text):
        game = self.match.game
        return Move(read_play(text, game.position, game.dice, game.turn).steps)

    def act(self, at, color, action, shown_after=0):
        before, self.match = self.match, apply(self.match, action)
        entry = Entry(action, color, Cause.PLAYER, 1)
        self.clock = timing.after_action(self.clock, before, entry, self.match, at)
        self.clock = self.clock.started(at + shown_after)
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


def test_a_refused_resignation_leaves_the_time_that_was_left():
    table = Timed(TWO_MINUTES)
    assert table.act(100, WHITE, Resign(WHITE, Win.SINGLE)) == (BLACK, 220)
    assert table.act(200, BLACK, Refuse()) == (WHITE, 220)


def test_an_overdue_player_stays_on_the_clock_through_their_offer():
    table = Timed(TWO_MINUTES)
    assert table.act(130, WHITE, Resign(WHITE, Win.SINGLE)) == (WHITE, 120)
    assert table.act(900, BLACK, Refuse()) == (WHITE, 120)


def test_an_offer_out_of_turn_cannot_run_the_other_player_out_of_time():
    table = Timed(TWO_MINUTES)
    assert table.act(119, BLACK, Resign(BLACK, Win.SINGLE)) == (WHITE, 239)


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


def test_a_pause_keeps_the_banks_and_ends_when_both_are_back():
    paused = Timed(BANK_AND_DELAY).clock.paused(62)
    assert (paused.pause.until, paused.is_out(10**9)) == (62 + LONGEST_PAUSE, False)
    assert paused.started(70) == paused
    one = paused.player_back(BLACK, 1000)
    assert one.pause.until == 1000 + NOTICE_TO_RESUME
    assert one.player_back(BLACK, 5000) == one
    assert one.player_back(WHITE, 2000).started(2001).deadline(2001) == 2001 + 12 + 250


def test_an_action_received_before_its_board_was_shown_costs_nothing():
    assert Clock.new(TWO_MINUTES, BLACK, 0).started(50).stopped(49).turn_left == 120
