"""GNU Backgammon as the referee for what is exported."""

import os
import re
import shutil
import subprocess

import pytest

from bot.notation import read_id, read_mat, write_gnubg_id, write_mat, write_xgid
from bot.rules import (
    HYPERGAMMON,
    NACKGAMMON,
    Beaver,
    Ending,
    Format,
    Match,
    Phase,
    Terms,
    events,
    replay,
)
from tests.rules.chance import random_match
from tests.rules.situations import money

GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
pytestmark = pytest.mark.skipif(GNUBG is None, reason="GNU Backgammon is not installed")


def gnubg(folder, commands):
    setup = ["set player 0 human", "set automatic roll off", "set confirm new off"]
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
def test_gnubg_imports_a_match_with_no_warning_and_the_same_score(tmp_path, terms, wanted):
    for actions, end in logs_with(terms, wanted):
        (tmp_path / "ours.mat").write_text(write_mat(terms, ("Ann", "Bo"), actions), "utf-8")
        # It takes the Jacoby rule from its own settings, whatever the file says.
        jacoby = f"set jacoby {'on' if terms.jacoby else 'off'}"
        said = gnubg(
            tmp_path, [jacoby, "import mat ours.mat", "show score", "export match mat theirs.mat"]
        )
        assert not re.search("warning|invalid|illegal|unrecogni|no game", said, re.IGNORECASE)
        games, (black, white) = len(end.results), end.score
        assert re.search(rf"after {games} games?\) is: Ann {black}, Bo {white} ", said)
        theirs = read_mat((tmp_path / "theirs.mat").read_bytes())
        assert replay(*theirs.games[-1]).score == end.score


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
