"""GNU Backgammon as the referee for what is exported."""

import os
import re
import shutil
import subprocess

import pytest

from bot.backgammon.notation.files import write_mat
from bot.backgammon.notation.ids import read_id, write_gnubg_id, write_xgid
from bot.backgammon.rules import (
    HYPERGAMMON,
    NACKGAMMON,
    Beaver,
    Ending,
    Format,
    Malformed,
    Match,
    Phase,
    Terms,
    events,
    replay,
)
from tests.backgammon.notation.files.reading import SAMPLES, read, sample, story, turns
from tests.backgammon.notation.samples import SHARED, needs_shared
from tests.backgammon.rules.chance import random_match
from tests.backgammon.rules.situations import money

GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
pytestmark = pytest.mark.skipif(GNUBG is None, reason="GNU Backgammon is not installed")


def gnubg(folder, commands):
    setup = [
        "set player 0 human",
        "set automatic roll off",
        "set confirm new off",
        "set confirm save off",
    ]
    done = subprocess.run(
        [GNUBG, "--tty", "--quiet", "--no-rc"],
        input="\n".join([*setup, *commands, ""]),
        cwd=folder,
        env={**os.environ, "HOME": str(folder), "LC_ALL": "C.UTF-8", "LANGUAGE": "en"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=True,
        timeout=120,
    )
    return done.stdout + done.stderr


def logs_with(terms, wanted, count=3):
    """Seeded matches that hold `wanted`, an ending or an action. A forfeit has no form there."""
    for seed in range(500):
        _, actions = random_match(seed, terms)
        end = replay(Match.start(terms), actions)
        endings = {result.ending for result in end.results}
        if wanted in [*endings, *actions] and not endings & {Ending.FORFEITED, Ending.TIMED_OUT}:
            yield actions, end
            if not (count := count - 1):
                return
    raise AssertionError(f"too few matches with {wanted}")


@pytest.mark.parametrize(
    ("terms", "wanted"),
    [
        (Terms(length=7), Ending.BORNE_OFF),
        (Terms(length=7), Ending.DROPPED),
        (Terms(length=5), Ending.RESIGNED),
        (Terms(NACKGAMMON, length=5), Ending.BORNE_OFF),
        (money(Format.SINGLE, variant=HYPERGAMMON), Ending.BORNE_OFF),
        (money(jacoby=True, beavers=True), Beaver()),
    ],
    ids=["backgammon", "drop", "resignation", "nackgammon", "hypergammon", "beaver"],
)
@pytest.mark.long
def test_gnubg_imports_a_match_with_no_warning_and_the_same_score(tmp_path, terms, wanted):
    for actions, end in logs_with(terms, wanted):
        (tmp_path / "ours.mat").write_text(write_mat(terms, ("Ann", "Bo"), actions), "utf-8")
        # It takes the Jacoby rule from its own settings, whatever the file says.
        jacoby = f"set jacoby {'on' if terms.jacoby else 'off'}"
        saves = ["export match mat theirs.mat", "save match ours.sgf"]
        said = gnubg(tmp_path, [jacoby, "import mat ours.mat", "show score", *saves])
        assert not re.search("warning|invalid|illegal|unrecogni|no game", said, re.IGNORECASE)
        games, (black, white) = len(end.results), end.score
        assert re.search(rf"after {games} games?\) is: Ann {black}, Bo {white} ", said)
        theirs = read((tmp_path / "theirs.mat").read_bytes())
        assert theirs.end.score == end.score
        ours, saved = (read((tmp_path / name).read_bytes()) for name in ("ours.mat", "ours.sgf"))
        assert story(saved) == story(ours)


def saved_as_sgf(folder, files):
    """Each file's content, and the same as GNU Backgammon saves it."""
    commands = []
    for at, data in enumerate(files):
        (folder / f"{at}.mat").write_bytes(data)
        commands += [f"import mat {at}.mat", f"save match {at}.sgf"]
    gnubg(folder, commands)
    return [(data, (folder / f"{at}.sgf").read_bytes()) for at, data in enumerate(files)]


@pytest.mark.long
def test_gnubg_reads_the_samples_as_we_do(tmp_path):
    # It drops a play that holds `0/0`, though it scores the game the same.
    files = [path for path in SAMPLES.iterdir() if path.suffix != ".sgf" and "die" not in path.stem]
    for mat, sgf in saved_as_sgf(tmp_path, [path.read_bytes() for path in files]):
        assert story(read(sgf, for_review=True)) == story(read(mat, for_review=True))


@pytest.mark.long
def test_gnubg_finds_the_same_board_after_an_illegal_play(tmp_path):
    places = "-1;-1;0;0;0;2;4;0;2;0;0;0;-5;5;0;0;0;-3;0;-5;0;0;0;0;1;1"
    heading = sample("match.mat").partition("  1)")[0]
    files = []
    for first in "01":
        mark = f"42: Illegal play (5;0;1;0;{first};Ann;Bo;0;0;0;1;0;{places};6;1;)"
        files.append(f"{heading}  1) {mark}    21: 25/23 6/5\n".encode())
        files.append(f"{heading}  1) 31: 8/5 6/5         {mark}\n  2) 21: 25/23 6/5\n".encode())
    for mat, sgf in saved_as_sgf(tmp_path, files):
        ours, theirs = (read(data, for_review=True).games for data in (mat, sgf))
        assert len(ours) == 2
        assert turns(ours) == turns(theirs)


@pytest.mark.long
def test_gnubg_starts_from_the_position_that_we_export(tmp_path):
    terms, files, logs = Terms(length=25), [], []
    for seed in range(3):
        log = list(events(Match.start(terms), random_match(seed, terms, 0)[1][:150]))
        for at in range(9, len(log) - 8, 17):
            start, actions = log[at].before, [event.action for event in log[at : at + 8]]
            if not any(event.after.results for event in log[: at + 8]):
                files.append(write_mat(start, ("Ann", "Bo"), actions).encode())
                logs.append((start, actions))
    assert len({start.game.cube.owner for start, _ in logs}) == 3
    for log, (_, sgf) in zip(logs, saved_as_sgf(tmp_path, files), strict=True):
        assert turns(read(sgf).games) == turns([log])


@pytest.mark.long
def test_a_position_that_gnubg_saved_is_given_back_as_its_id(tmp_path):
    xgid = "XGID=-b---BD-B---eE---c-e----B-:1:-1:1:64:2:1:0:7:10"
    gnubg(tmp_path, [f"set gnubgid {write_gnubg_id(read_id(xgid))}", "save position one.sgf"])
    with pytest.raises(Malformed, match="one position") as refusal:
        read((tmp_path / "one.sgf").read_bytes())
    ours, theirs = read_id(xgid), read_id(str(refusal.value))
    # Its first player, who is our Black, is the top one of an ID.
    assert (theirs.game.position, theirs.game.dice) == (ours.game.position, ours.game.dice)
    assert theirs.score == ours.score[::-1]
    assert (theirs.game.cube.value, theirs.game.cube.owner) == (2, theirs.game.turn.opponent)


@needs_shared
@pytest.mark.long
def test_real_files_read_the_same_once_gnubg_has_saved_them(tmp_path):
    files = sorted((SHARED / "matches").glob("*-*"))
    pairs = saved_as_sgf(tmp_path, [path.read_bytes() for path in files])
    for path, (mat, sgf) in zip(files, pairs, strict=True):
        ours, theirs = (story(read(data, for_review=True)) for data in (mat, sgf))
        # It misses the result after a repeated row number, and takes `Wins 4016` for a backgammon.
        if path.stem in ("galaxy-03", "studio-01"):
            ours[-1].pop()
            del theirs[-1][len(ours[-1]) :]
        assert theirs == ours, path.name


@pytest.mark.long
def test_gnubg_turns_our_xgids_into_our_gnubg_ids(tmp_path):
    matches = []
    for seed in range(14):
        terms = Terms(length=seed % 9 + 1) if seed % 2 else money(jacoby=seed % 4 == 0)
        states = [e.after for e in events(Match.start(terms), random_match(seed, terms, 0)[1])]
        matches += [m for m in states[::41] if m.game.phase in (Phase.TO_ROLL, Phase.TO_MOVE)]
    commands = []
    for match in matches:
        commands += ["show version", f"set xgid {write_xgid(match)}"]
    answers = gnubg(tmp_path, commands).split("GNU Backgammon 1.")[-len(matches) :]
    assert len(matches) > 50
    for match, answer in zip(matches, answers, strict=True):
        # It shows the board several times while it sets up, and may end by swapping the players.
        shown = map(":".join, re.findall(r"Position ID: (\S+)\s+Match ID *: (\S+)", answer))
        ours = write_gnubg_id(match)
        assert ours in shown, write_xgid(match)
        assert write_xgid(read_id(ours)) == write_xgid(match)
