import numpy as np
import pytest

pytest.importorskip("numba")

from bot.backgammon.engine.hypergammon import columns
from bot.backgammon.engine.hypergammon.placements import numbers
from bot.backgammon.engine.hypergammon.table import ROUNDING, PackedValues
from bot.backgammon.rules import Position, Variant
from tools.hypergammon import cache, makehyper
from tools.hypergammon.__main__ import main
from tools.hypergammon.board import board_for
from tools.hypergammon.solver import solve

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def one_checker():
    return solve(1)


@pytest.mark.skipif(makehyper.PROGRAM is None, reason="GNU Backgammon is not installed")
def test_one_checker_agrees_with_makehyper(one_checker, tmp_path):
    makehyper.make(1, tmp_path / "one.bd")
    gaps = makehyper.compare(one_checker, makehyper.read(1, tmp_path / "one.bd"), 1)
    assert max(gaps) < 1e-4


def test_a_last_checker_on_the_six_point_misses_nine_times_in_36(one_checker):
    mine, theirs = (numbers(1)[side] for side in Position.of({6: 1}, {1: 1}, 1))
    row = one_checker[mine, theirs]
    assert row[columns.WIN] == row[columns.WIN_GAMMON] == pytest.approx(27 / 36)
    assert row[columns.WIN_ONLY] == row[columns.JACOBY] == pytest.approx(0.5)
    assert row[columns.CENTRED] == pytest.approx(1.0)


def test_the_cube_is_worth_having(one_checker):
    values = one_checker[board_for(1).legal]
    assert (values[:, columns.MY_CUBE] >= values[:, columns.CENTRED] - 1e-5).all()
    assert (values[:, columns.CENTRED] >= values[:, columns.THEIR_CUBE] - 1e-5).all()


def test_the_command_writes_every_value_within_the_rounding(tmp_path, monkeypatch, capsys):
    small = Variant("one checker", Position.of({24: 1}, {24: 1}, 1))
    monkeypatch.setattr("tools.hypergammon.__main__.HYPERGAMMON", small)
    arguments = ["--cache", str(tmp_path), "--output", str(tmp_path / "solution.npz")]
    main(arguments)
    assert "sweep 1:" in capsys.readouterr().err
    main([*arguments, "--reuse"])
    assert "sweep 1:" not in capsys.readouterr().err

    mine, theirs = np.nonzero(board_for(1).legal)
    unpacked = PackedValues.load(tmp_path / "solution.npz")(mine, theirs)
    assert abs(unpacked - np.load(tmp_path / cache.SOLUTION)[mine, theirs]).max() <= ROUNDING


def test_a_cached_solution_is_not_built_again(one_checker, tmp_path):
    path = tmp_path / "new" / "one.npy"
    cache.cached(path, lambda: one_checker)
    assert np.array_equal(cache.cached(path, lambda: one_checker * 0), one_checker)


def test_an_unusable_folder_is_refused_before_solving(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="2"):
        main(["--cache", str(tmp_path / "file"), "--output", str(tmp_path / "solution.npz")])
    assert "file" in capsys.readouterr().err
