"""The review that follows every match, with the real engine at its lowest depth."""

import asyncio

import pytest

from bot.backgammon.engine import Engine, Failed
from bot.features.coach.service import automatic_reviews
from bot.matches.store import standings
from tests.backgammon.engine.situations import needs_bgsage
from tests.chat.club import refusal

pytestmark = needs_bgsage


async def play(club, turns, channel=None):
    await club.start(channel=channel, length=1)
    for _ in range(turns):
        await club.take_turn(channel)


async def resign(club, channel=None):
    await club.bob.slash(channel or club.channel, "resign", what="match")


@pytest.mark.long
async def test_the_result_card_gains_both_prs_from_work_done_during_play(club, monkeypatch):
    await play(club, 36)
    assert "PR" not in club.last().content
    assert "over" in refusal(await club.bob.slash(club.channel, "analyze"))
    assert await club.core.database.rows("SELECT * FROM reviews") == []

    ready, review = [], Engine.review

    async def counting(self, games, user, judged):
        ready.extend(judged)
        return await review(self, games, user, judged=judged)

    monkeypatch.setattr(Engine, "review", counting)
    await resign(club)
    table, kept = await club.table(), await club.features.coach.review_of(1)
    black, white = (f"{player.pr:.1f}" for player in kept.players)
    assert f"📊 PR, lower is better: **Alice** {black}, **Bob** {white}." in club.last().content
    assert "wins the match" in club.last().content and club.last().attachments
    assert table.version > 70 and table.version - len(ready) < 30
    games = await club.core.matches.games(table)
    assert kept == await review(club.core.engine, games, user=1)


async def test_a_move_that_was_taken_back_is_not_reviewed(club):
    await club.start(length=1, rated=False)
    for _ in range(10):
        await club.take_turn()
    player = club.on_turn(await club.table())
    await player.send(club.channel, "!undo")
    await (club.bob if player is club.alice else club.alice).send(club.channel, "yes")
    assert "takes back" in club.last().content
    for _ in range(10):
        await club.take_turn()
    await resign(club)
    games = await club.core.matches.games(await club.table())
    assert await club.features.coach.review_of(1) == await club.core.engine.review(games, user=1)
    async with club.core.database.transaction() as tx:
        key, _other = await standings.pr_keys(tx, 1)
        assert (await standings.unhinted_performance(tx, key)).experience == 0


async def test_a_server_can_switch_it_off(club):
    await club.join("Mod", moderator=True).slash(club.channel, "config", reviews=False)
    await play(club, 12)
    await resign(club)
    assert "📊" not in club.last().content
    assert club.core.engine.worker_pids == []


async def test_the_backlog_survives_a_restart(club, monkeypatch):
    async def down(*_, **__):
        raise Failed("down")

    await play(club, 2)
    with monkeypatch.context() as patch:
        patch.setattr(Engine, "review", down)
        await resign(club)
    assert "📊" not in club.last().content
    await club.restart()
    assert "📊" in club.last().content


async def test_a_full_backlog_leaves_a_match_to_be_asked_for(club, monkeypatch):
    monkeypatch.setattr(automatic_reviews, "MOST_WAITING", 1)
    monkeypatch.setattr(automatic_reviews, "_AT_A_TIME", 0)
    free, review = asyncio.Event(), Engine.review

    async def slow(self, *arguments, **options):
        await club.env.external_wait(free.wait(), reason="a busy engine")
        return await review(self, *arguments, **options)

    monkeypatch.setattr(Engine, "review", slow)
    other = club.guild.create_text_channel("other")
    for channel in (club.channel, other):
        await play(club, 2, channel)
        await resign(club, channel)
    free.set()
    await club.core.jobs.idle()
    assert "📊" in club.last().content and "📊" not in club.last(other).content
    assert "Analysis of match #2" in (await club.bob.slash(other, "analyze")).response.content
