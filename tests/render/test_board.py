import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import ImageChops

from bot.backgammon.rules import (
    BAR,
    HYPERGAMMON,
    Color,
    Cube,
    Format,
    Move,
    Phase,
    Resign,
    Step,
    Terms,
    Win,
    apply,
)
from bot.render import DEFAULT_THEME, THEMES, Scene, alt_text, board_png
from bot.render.board.layout import HALF, LANE, MIDDLE, POINT, ROW, ROWS, SLAB, Layout, stacked
from tests.render.scenes import START, cell, checker_in, inks, match, opened, picture, place

BLACK, WHITE = Color
CLASSIC = THEMES[DEFAULT_THEME]
RIGHT = Layout(home_on_right=True)


def scattered(chance):
    points = chance.sample(range(1, BAR), 24)
    mine, theirs = dict.fromkeys(points[:12], 1), {BAR - point: 1 for point in points[12:]}
    for side in (mine, theirs):
        for point in chance.choices(list(side), k=3):
            side[point] += 1
    return mine, theirs


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("viewer", Color)
def test_the_position_can_be_read_back_from_brightness_alone(theme, viewer):
    state = match(*scattered(random.Random(theme)))
    image = picture(state, theme=theme, viewer=viewer)
    seen = state.game.seen_by(viewer)
    for point in range(1, BAR):
        stack = [viewer] * seen.mine[point] + [viewer.opponent] * seen.opposing(point)
        drawn = [checker_in(place(image, point, row, viewer is BLACK)) for row in range(ROWS)]
        assert drawn == stack + [None] * (ROWS - len(stack))


@pytest.mark.parametrize(
    ("turn", "home", "on_right"),
    [(BLACK, "auto", True), (WHITE, "auto", False), (BLACK, "left", False), (WHITE, "right", True)],
)
def test_the_home_board_is_at_the_bottom_on_the_chosen_side(turn, home, on_right):
    image = picture(match({1: 1}, {6: 1}, turn=turn), home=home)
    corner = cell(image, 807 if on_right else 90, stacked(True, 0))
    assert checker_in(corner) is turn


def test_a_double_is_drawn_for_the_player_who_must_answer():
    doubled = match(phase=Phase.DOUBLED)
    assert picture(doubled) == picture(doubled, viewer=WHITE) != picture(doubled, viewer=BLACK)


def test_each_tall_stack_shows_its_own_count():
    tops = {place(picture(match({6: n})), 6, ROWS - 1).tobytes() for n in range(5, 16)}
    assert len(tops) == 11


def test_checkers_on_the_bar_wait_beside_the_board_they_enter():
    image = picture(match({25: 1}, {25: 2}))
    bodies = {finish.body: color for color, finish in zip(Color, CLASSIC.finishes, strict=True)}
    x = RIGHT.bar + POINT // 2
    far, near = (
        [bodies.get(image.getpixel((x, stacked(side, row) + ROW // 2))) for row in (4, 3, 2)]
        for side in (False, True)
    )
    assert (far, near) == ([BLACK, None, None], [WHITE, WHITE, None])


def test_a_tray_holds_one_slab_for_each_checker_off():
    image = picture(match({1: 6}))
    middles = [(RIGHT.tray + 10, stacked(True, n, SLAB, 4) + SLAB // 2) for n in range(15)]
    slabs = [image.getpixel(spot) == CLASSIC.finishes[BLACK].body for spot in middles]
    assert slabs == [True] * 9 + [False] * 6


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        (match(), "middle"),
        (match(cube=Cube(2, BLACK)), "near"),
        (match(cube=Cube(64, WHITE)), "far"),
        (match(phase=Phase.DOUBLED), None),
        (match(crawford=True), None),
        (match(terms=Terms(cube=False)), None),
        (match(terms=Terms(length=1)), None),
    ],
)
def test_where_the_cube_stands_on_the_bar(state, expected):
    image = picture(state, viewer=BLACK)
    places = {"far": stacked(False, 0), "middle": MIDDLE - ROW // 2, "near": stacked(True, 0)}
    ivory = CLASSIC.finishes[WHITE].body
    found = [name for name, y in places.items() if ivory in inks(cell(image, RIGHT.bar, y))]
    assert found == ([expected] if expected else [])


def test_the_last_play_marks_where_checkers_left_landed_and_hit():
    steps = (Step(13, 7, 6), Step(8, 5, 3, hit=True))
    before = match(theirs={20: 1, 6: 14}, dice=(6, 3))
    image = picture(apply(before, Move(steps)), viewer=BLACK, last_play=(BLACK, steps))
    cells = {(p, row): inks(place(image, p, row)) for p in range(1, BAR) for row in range(ROWS)}
    assert {at for at in cells if CLASSIC.accent in cells[at]} == {(13, 4), (7, 0), (8, 2), (5, 0)}
    assert {at for at in cells if CLASSIC.hit in cells[at]} == {(5, 0)}
    assert CLASSIC.hit in inks(cell(image, RIGHT.bar, stacked(True, 4)))


def test_a_hit_in_passing_is_marked_on_the_empty_point():
    steps = (Step(24, 18, 6, hit=True), Step(18, 13, 5))
    image = picture(match(theirs={7: 1, 6: 14}, dice=(6, 5)), draft=steps)
    assert CLASSIC.hit in inks(place(image, 18, 0))
    assert checker_in(place(image, 18, 0)) is None


def test_an_older_plays_marks_never_cover_a_checker():
    image = picture(match(), last_play=(WHITE, (Step(12, 8, 4),)))
    assert place(image, 13, 0) == place(picture(match()), 13, 0)


def test_a_draft_moves_checkers_and_dims_only_the_dice_it_used():
    state = match(dice=(3, 1))
    plain, drafted = picture(state), picture(state, draft=(Step(8, 5, 3),))
    assert CLASSIC.accent in inks(place(drafted, 5, 0))
    assert checker_in(place(drafted, 8, 2)) is None
    three, one = (
        [cell(image, x, MIDDLE - LANE // 2, HALF // 2, LANE) for image in (plain, drafted)]
        for x in (RIGHT.right_half, RIGHT.right_half + HALF // 2)
    )
    assert one[0] == one[1]
    ebony = CLASSIC.finishes[BLACK].body
    assert [ebony in inks(die) for die in three] == [True, False]


def test_every_fact_changes_the_picture_at_phone_size_without_colour():
    session = Terms(format=Format.SESSION, length=0)
    last_roll = match({1: 1}, dice=(2, 1))
    states = [
        match(),
        match(turn=WHITE),
        match(dice=(6, 5)),
        match(dice=(6, 4)),
        match(dice=(6, 6)),
        match(score=(1, 0)),
        match(score=(0, 1)),
        match(terms=Terms(length=9)),
        match(terms=Terms(length=7, cube=False)),
        match(crawford=True),
        match(cube=Cube(2, BLACK)),
        match(cube=Cube(4, BLACK)),
        match(phase=Phase.DOUBLED),
        match(phase=Phase.DOUBLED, cube=Cube(2, BLACK)),
        match(phase=Phase.OPENING),
        match(resignation=Resign(WHITE, Win.SINGLE)),
        match(resignation=Resign(WHITE, Win.GAMMON)),
        match(resignation=Resign(WHITE, Win.GAMMON), dice=(6, 5)),
        match(terms=session),
        match(terms=replace(session, jacoby=True)),
        match({6: 3}, {6: 3}, terms=Terms(HYPERGAMMON)),
        last_roll,
        apply(last_roll, Move((Step(1, 0, 2),))),
    ]
    small = [picture(state, viewer=BLACK).convert("L").reduce(3) for state in states]
    for (i, first), (j, second) in combinations(enumerate(small), 2):
        assert ImageChops.difference(first, second).getextrema()[1] > 80, (i, j)


@pytest.mark.parametrize("theme", THEMES)
def test_a_crowded_board_is_wide_enough_and_within_80_kb(theme):
    steps = (Step(13, 9, 4, True), Step(8, 4, 4, True), Step(6, 2, 4), Step(24, 20, 4))
    mine = {25: 1, 24: 1, 20: 1, 15: 2, 13: 3, 9: 1, 8: 2, 4: 1, 2: 1}
    theirs = {25: 3, 24: 1, 22: 2, 18: 3, 14: 1, 11: 2, 7: 1, 3: 1}
    state = match(
        mine,
        theirs,
        dice=(5, 5),
        terms=Terms(length=25),
        score=(18, 23),
        cube=Cube(16, WHITE),
        resignation=Resign(WHITE, Win.GAMMON),
    )
    names = ("鬱龘齉靈鷹灣鑽纜籲鬱饕餮" * 3, "Quixotic Wizard & Jumpy Fox 8@%")
    data = board_png(Scene(state, names, last_play=(BLACK, steps), theme=theme))
    assert len(data) <= 80_000
    assert opened(data).width >= 900


def test_a_gammon_in_a_one_point_match_looks_like_any_win():
    won = apply(match({1: 1}, dice=(2, 1), terms=Terms(length=1)), Move((Step(1, 0, 2),)))
    assert won.score == (3, 0)
    assert picture(won) == picture(replace(won, score=(1, 0)))
    assert "Final score 1–0." in alt_text(Scene(won))


@pytest.mark.parametrize(("home", "x"), [("right", 480), ("left", 96)])
def test_the_guide_marks_the_viewers_home_and_moves_no_checker(home, x):
    plain, guided = (picture(match(), home=home, guide=guide) for guide in (False, True))
    assert [image.getpixel((x, 796)) for image in (plain, guided)] == [
        CLASSIC.frame,
        CLASSIC.accent,
    ]
    for point in range(1, BAR):
        for row in range(ROWS - 1):
            cells = [place(image, point, row, home == "right") for image in (plain, guided)]
            assert checker_in(cells[0]) == checker_in(cells[1])


def test_edges_are_smooth():
    image = picture(match())
    assert len(inks(place(image, 3, 2))) == 4  # the felt, the point and two shades between
    assert len(inks(place(image, 6, 2))) >= 15


def test_a_tile_leaves_the_board_around_its_checker_untouched():
    for theme in THEMES:
        empty, full = (place(picture(match({3: n}), theme=theme), 3, 1) for n in (1, 2))
        for x, y in ((0, 0), (POINT - 6, 0), (0, ROW - 6), (POINT - 6, ROW - 6)):
            assert cell(empty, x, y, 6, 6) == cell(full, x, y, 6, 6)


def test_a_forgotten_theme_falls_back_to_the_default():
    assert picture(match(), theme="withdrawn") == picture(match())


def test_threads_draw_the_same_pictures_as_one():
    chance = random.Random(2)
    scenes = [
        Scene(match(scattered(chance)[0], {}), (f"Thread {n}", "张伟"), theme=theme)
        for n in range(12)
        for theme in THEMES
    ] + [Scene(match(START))] * 8
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(board_png, scenes))
    assert together == [board_png(scene) for scene in scenes]
