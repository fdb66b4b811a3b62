"""Runs inside GNU Backgammon (`gnubg -p`) for `benchmarks.engine`, at its default settings.

The environment variables QUESTIONS and ANSWERS name the JSON files that it reads and writes.
"""

import json
import os
import time
from pathlib import Path
from typing import Any

import gnubg


def judge_play(xgid: str, play: str) -> dict[str, float]:
    """What `play` costs at 2-ply, and the CPU time that gnubg needs to choose its own."""
    gnubg.command(f"set xgid {xgid}")
    started = time.process_time()
    gnubg.hint(1)
    seconds = time.process_time() - started
    gnubg.command(f"move {play}")
    gnubg.command("analyse game")
    records = gnubg.match(analysis=1)["games"][-1]["game"]
    (analysis,) = (record["analysis"] for record in records if record["action"] == "move")
    equities = [move["score"] for move in analysis["moves"]]
    best = max(equities)
    loss = best - equities[analysis["imove"]]
    return {"loss": loss, "spread": best - min(equities), "seconds": seconds}


def judge_cube(xgid: str) -> dict[str, float]:
    """The doubler's equities at 2-ply."""
    gnubg.command(f"set xgid {xgid}")
    search = {"cubeful": 1, "plies": 2, "deterministic": 1, "prune": 1, "noise": 0.0}
    _, no_double, take, drop, *_ = gnubg.cfevaluate(gnubg.board(), gnubg.cubeinfo(), search)
    return {"no_double": no_double, "take": take, "drop": drop}


def analyse(path: str) -> dict[str, Any]:
    gnubg.command(f'import mat "{path}"')
    gnubg.command("clear cache")
    started = time.process_time()
    gnubg.command("analyse match")
    seconds = time.process_time() - started
    match = gnubg.match(analysis=1, boards=1, statistics=1)
    players = []
    for side in "XO":
        moves, cube, dice = (match["stats"][side][part] for part in ("moves", "cube", "dice"))
        cube_loss = sum(v for k, v in cube.items() if k.startswith("err-") and k.endswith("-skill"))
        players.append(
            {
                "loss": moves["error-skill"] + cube_loss,
                "decisions": moves["unforced-moves"] + cube["close-cube"],
                "luck": dice["luck-cost"],
            }
        )
    turns = [
        {
            "board": record["board"],
            "dice": record["dice"],
            "plays": [(play["move"], play["score"]) for play in record["analysis"]["moves"]],
        }
        for game in match["games"]
        for record in game["game"]
        if record["action"] == "move" and record.get("analysis", {}).get("moves")
    ]
    return {"players": players, "seconds": seconds, "turns": turns}


def main() -> None:
    questions = json.loads(Path(os.environ["QUESTIONS"]).read_text())
    for setting in ("confirm new off", "automatic game off", "automatic roll off", "threads 1"):
        gnubg.command(f"set {setting}")
    answers: list[dict[str, Any]] = [analyse(path) for path in questions.get("files", ())]
    for setting in ("player 0 human", "player 1 human", "analysis cube off", "analysis luck off"):
        gnubg.command(f"set {setting}")
    answers += [judge_play(xgid, play) for xgid, play in questions.get("plays", ())]
    answers += [judge_cube(xgid) for xgid in questions.get("cubes", ())]
    Path(os.environ["ANSWERS"]).write_text(json.dumps(answers))


main()
