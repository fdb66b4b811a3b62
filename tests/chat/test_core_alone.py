"""The match core needs no feature."""

import pytest

from bot import app
from bot.chat.client import BackgammonBot


@pytest.fixture
def settings(monkeypatch):
    monkeypatch.setattr(app, "bot_with", _bot_with_no_feature)
    return {"MESSAGE_CONTENT": "on"}


@pytest.fixture
def build_features():
    return lambda core: core


def _bot_with_no_feature(settings, core):
    return BackgammonBot(settings, core, lambda _: [])


async def test_a_rated_match_is_played_with_every_feature_left_out(club):
    assert club.bot.tree.get_command("leaderboard") is None
    await club.start(length=1)
    table = await club.play_out()

    rows = await club.core.database.rows("SELECT player_id, value FROM standings")
    ratings = {row["player_id"]: row["value"] for row in rows}
    winner = table.match.winner
    assert ratings[table.seats[winner].id] > 1500 > ratings[table.seats[winner.opponent].id]
    assert f"**{table.names[winner]}** wins" in club.last().content
