"""Checks the figures of `/lookup` against those that GNU Backgammon prints."""

import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from bot.backgammon.engine import score_card
from bot.backgammon.notation import write_xgid
from bot.backgammon.race import Race
from bot.backgammon.rules import Match, Phase

_LENGTH = 11
# A race with no gammons in it, since a score's take points assume none.
_NO_GAMMONS = "XGID=-BBB------------------bbb-"
_NUMBER = r"(\d+\.\d+)"


def score_gaps(gnubg: str) -> Iterator[tuple[str, float]]:
    """Yield the name of each figure of each score, and how far the two programs differ on it."""
    aways = range(1, _LENGTH + 1)
    (table,) = _shown(gnubg, [f"show matchequitytable {_LENGTH}"])
    rows = re.findall(r"^ +\d+-away((?: +\d+\.\d+)+)", table, re.MULTILINE)[:_LENGTH]
    for mine, row in zip(aways, rows, strict=True):
        for theirs, percent in zip(aways, row.split(), strict=True):
            yield "Match equities", score_card(mine, theirs).match_equity - float(percent) / 100

    scores = list(product(aways[1:], aways[1:], (1, 2)))
    questions = [
        f"set xgid {_NO_GAMMONS}:{cube - 1}:{cube - 1}:1:00:{_LENGTH - mine}:{_LENGTH - theirs}"
        f":0:{_LENGTH}:10\nshow gammonvalues\nshow marketwindow"
        for mine, theirs, cube in scores
    ]
    for (mine, theirs, cube), shown in zip(scores, _shown(gnubg, questions), strict=True):
        # The player on roll comes second.
        _, value = re.findall(rf"^\S+ +{_NUMBER} +{_NUMBER}", shown, re.MULTILINE)
        yield "Gammon values", score_card(mine, theirs).gammon_values[cube] - float(value[0])
        taker, window = score_card(theirs, mine), shown.rpartition("market window")[2]
        if 2 * cube not in taker.dead_take_points:
            continue
        # A doubler's window ends at the other player's take point.
        ends = [1 - float(end) / 100 for end in re.findall(rf"% - +{_NUMBER}%", window)]
        yield "Take points, dead cube", taker.dead_take_points[2 * cube] - ends[0]
        yield "Take points, live cube", taker.live_take_points[2 * cube] - ends[-1]


def race_gaps(gnubg: str, matches: Sequence[Match]) -> Iterator[tuple[str, float]]:
    """Likewise for the races among `matches`, in which Black must be on turn."""
    races = {match: race for match in matches if (race := Race.of(match.game.position))}
    unrolled = (replace(m, game=replace(m.game, phase=Phase.TO_ROLL, dice=None)) for m in races)
    questions = [f"set xgid {write_xgid(match)}\nshow keith" for match in unrolled]
    for race, shown in zip(races.values(), _shown(gnubg, questions), strict=True):
        # The count rounds its seventh down, which gnubg leaves undone.
        counts = re.findall(r"[LT]: (\d+)", shown)
        for ours, theirs in zip(race.keith, counts, strict=True):
            yield "Keith counts", ours - int(theirs)


def _shown(gnubg: str, questions: Sequence[str]) -> list[str]:
    """Return what gnubg prints in answer to each question."""
    settings = ("confirm new off", "automatic game off", "automatic roll off", "player 0 human")
    lines = [f"set {setting}" for setting in settings]
    lines += [f"show prompt\n{question}" for question in questions]
    with tempfile.TemporaryDirectory() as home:
        run = subprocess.run(
            [gnubg, "-t", "-q", "-r"],
            input="\n".join(lines) + "\n",
            env={"HOME": home},
            capture_output=True,
            text=True,
            check=True,
        )
    return run.stdout.split("The prompt is set to")[1:]
