from bot.backgammon.notation import read_id
from bot.backgammon.rules import BACKGAMMON, HYPERGAMMON
from bot.cli import main
from bot.render import Scene, board_png

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:7:10"
HYPER = "XGID=-aaa------------------AAA-:0:0:1:52:0:0:0:7:10"


def test_it_writes_the_board(tmp_path):
    file = tmp_path / "board.png"
    assert main(["render", OPENING, "-o", str(file)]) == 0
    assert file.read_bytes() == board_png(Scene(read_id(OPENING, BACKGAMMON)))


def test_it_takes_a_variant_and_a_theme(tmp_path):
    file = tmp_path / "board.png"
    options = ["--variant", "hypergammon", "--theme", "contrast"]
    assert main(["render", HYPER, "-o", str(file), *options]) == 0
    assert file.read_bytes() == board_png(Scene(read_id(HYPER, HYPERGAMMON), theme="contrast"))


def test_a_garbled_position_gets_a_sentence_and_no_file(tmp_path, capsys):
    file = tmp_path / "board.png"
    assert main(["render", "XGID=nonsense", "-o", str(file)]) == 1
    assert capsys.readouterr().err.count("\n") == 1
    assert not file.exists()


def test_a_file_that_cannot_be_written_gets_a_sentence(tmp_path, capsys):
    assert main(["render", OPENING, "-o", str(tmp_path / "missing" / "board.png")]) == 1
    assert capsys.readouterr().err.startswith("Cannot write ")


def test_an_xgid_without_its_label_is_not_taken_for_an_option(tmp_path):
    picture = tmp_path / "board.png"
    assert (
        main(["render", "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10", "-o", str(picture)]) == 0
    )
    assert picture.read_bytes().startswith(b"\x89PNG")
