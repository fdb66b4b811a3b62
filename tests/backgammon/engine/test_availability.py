import sys
from dataclasses import replace

import pytest

from bot.backgammon.engine import Level, Unavailable, availability, why_unavailable
from bot.backgammon.rules import BACKGAMMON, HYPERGAMMON, NACKGAMMON, Color, GameLog, Terms, replay
from tests.backgammon.engine.situations import SINGLE, needs_bgsage, play_through, situation


@pytest.fixture
def no_bgsage(monkeypatch, tmp_path):
    """Absent for the bot, and for a worker started from now on."""
    monkeypatch.setitem(sys.modules, "bgsage", None)
    monkeypatch.setattr(availability, "is_installed", availability.is_installed.__wrapped__)
    (tmp_path / "bgbot_cpp.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)


async def test_without_bgsage_every_request_says_why(own_engine, no_bgsage):
    assert "Nackgammon" in why_unavailable(NACKGAMMON)
    match = situation(dice=(3, 1))
    for request in (
        own_engine.decide(match, Level.MASTER),
        own_engine.hint(match, user=1),
        own_engine.review([GameLog(match, ())], user=1),
    ):
        with pytest.raises(Unavailable, match="not installed"):
            await request
    assert own_engine.worker_pid is None


@needs_bgsage
def test_an_old_processor_is_named_as_the_reason(monkeypatch):
    monkeypatch.setattr(availability, "lacks_avx2", lambda: True)
    assert "AVX2" in why_unavailable(BACKGAMMON)
    assert why_unavailable(HYPERGAMMON) is None


@pytest.mark.long
async def test_hypergammon_is_played_and_coached_without_bgsage(own_engine, no_bgsage):
    terms = Terms(HYPERGAMMON, length=3)
    games = await play_through(own_engine, terms, (Level.BEGINNER, Level.MASTER))
    assert replay(*games[-1]).over
    review = await own_engine.review(games, user=1)
    assert review.players[Color.WHITE].checker_loss == 0
    opening = situation(HYPERGAMMON.start, replace(SINGLE, variant=HYPERGAMMON), dice=(4, 3))
    assert len((await own_engine.hint(opening, user=1)).plays) > 1
