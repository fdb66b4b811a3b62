from bot.backgammon.rules import Color, Step
from bot.render.board.checkers import Checker, Ghost, Mark
from bot.render.board.stacks import Trace, moved_stack

BLACK = Color.BLACK
PLAIN = Checker(BLACK)


def test_a_checker_that_moves_twice_marks_only_its_ends():
    trace = Trace.of([Step(24, 18, 6), Step(18, 13, 5)])
    assert (trace.left, trace.landed) == ({24: 1}, {13: 1})


def test_a_full_stack_gives_up_a_place_to_show_what_left():
    trace = Trace.of([Step(6, 4, 2)] * 2)
    assert moved_stack(BLACK, 5, 5, 6, trace) == (*[PLAIN] * 3, Checker(BLACK, total=5), Ghost(2))


def test_pointing_on_a_blot_marks_one_hit_and_one_landing():
    trace = Trace.of([Step(8, 5, 3, hit=True), Step(6, 5, 1)])
    assert [c.mark for c in moved_stack(BLACK, 2, 5, 5, trace)] == [Mark.HITTER, Mark.LANDED]
