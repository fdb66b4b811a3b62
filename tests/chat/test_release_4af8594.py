"""What release 4af8594 stored opens whole, through every later migration.

The tests look only at what members see, so that they hold through any redesign.
"""

import csv
import io
import json
import re

import pytest

from tests.chat.club import DAY, HOUR, refusal
from tests.chat.releases.opening import check_commands, open_release


@pytest.fixture
async def old(club, home, monkeypatch):
    return await open_release("4af8594", club, home, monkeypatch)


async def shown(member, channel, command, **options):
    return (await member.slash(channel, command, **options)).response.content


async def attached(result):
    return (await result.response.attachments[0].read()).decode("utf-8-sig")


async def check_table(result, stored):
    """Later releases may add columns."""
    rows = csv.DictReader(io.StringIO(await attached(result)))
    assert [{column: row[column] for column in stored[0]} for row in rows] == stored


async def test_every_command_keeps_its_options(club, old):
    check_commands(club, old)


async def test_finished_matches_export_and_verify_the_same(old):
    ann = old.members["ann"]
    for number, text in old.exports.items():
        channel = old.channel[int(number)]
        assert await attached(await ann.slash(channel, "export", match=int(number))) == text
        proof = await ann.slash(channel, "verify", match=int(number))
        assert "check out: every roll" in proof.response.content
        assert json.loads(await attached(proof)) == old.proofs[number]


async def test_ratings_and_tournament_tables_stand(old):
    ann, channel = old.members["ann"], old.channel[11]
    for variant, ratings in old.ratings.items():
        board = (await ann.slash(channel, "leaderboard", variant=variant)).response.content
        assert re.findall(r"^`\d\.` .*? · (\d{4}) ·", board, re.MULTILINE) == ratings
    board = await ann.slash(channel, "leaderboard")
    await check_table(await ann.click(board.response, label="Export CSV"), old.tables["ratings"])
    points = await shown(ann, channel, "leaderboard", variant="nackgammon", table="points")
    assert re.search(r"bo.*\+64.*\n.*Çağla.*\u221264", points)
    for name in ("Cup", "League"):
        # The release counted a bye as nothing in Buchholz, which decides no place in these two.
        stored = [{k: v for k, v in row.items() if k != "buchholz"} for row in old.tables[name]]
        await check_table(await ann.slash(channel, "tournament export", name=name), stored)


async def test_a_result_from_a_real_board_keeps_only_its_score_and_can_be_voided(club, old):
    ((number, seed, actions),) = await club.core.database.rows(
        """SELECT id, seed, (SELECT count(*) FROM actions WHERE match_id = id) FROM matches
           WHERE origin = 'real board'"""
    )
    assert (seed, actions) == (None, 0)
    mod = club.join("Mod", moderator=True, guild=old.guild)
    await mod.click(
        (await mod.slash(old.channel[1], "void", match=number)).response, label="Void it"
    )
    assert "0 wins, 5 losses" in await shown(old.members["ann"], old.channel[1], "stats")


async def test_open_matches_play_on(club, old):
    for number, match in enumerate(old.live.values(), 12):
        channel = old.channel[number]
        assert (
            match["xgid"] in (await old.members["bo"].slash(channel, "position")).response.content
        )
        if match["buttons"]:
            await club.take_turn(channel)
    await old.members["ann"].slash(old.channel[16], "take")
    assert ":0:0:-1:D:" not in await shown(old.members["ann"], old.channel[16], "position")

    card = await old.members["ann"].slash(old.channel[17], "board")
    await old.members["ann"].click(card.response, label="Accept")
    assert "XGID=" in await shown(old.members["ann"], old.channel[17], "position")


async def test_clocks_keep_the_time_that_was_left(club, old):
    bo, ann = old.members["bo"], old.members["ann"]
    await club.wait(3 * DAY - HOUR)
    assert "still has time" in refusal(await bo.slash(old.channel[12], "claim"))
    assert "expired" in club.last(old.channel[17]).content
    await club.wait(HOUR)
    assert "ran out of time" in await shown(bo, old.channel[12], "claim")
    assert "paused" in refusal(await ann.slash(old.channel[15], "claim"))


async def test_records_reviews_and_settings_stand(club, old):
    ann, channel = old.members["ann"], old.channel[1]
    stats = await shown(ann, channel, "stats")
    for fact in ("1473", "1 win, 5 losses", "40% of losses", "PR 98.4", "3 analysed matches"):
        assert fact in stats
    history = await shown(ann, channel, "history")
    assert re.findall(r"#(\d+)`", history)[:4] == ["11", "10", "7", "5"]
    assert re.search(r"Won 7\u20133 .*\n.*real board", history)
    assert "Anonymous" in history
    assert "188 rolls and 37 doubles" in await shown(ann, channel, "dice")
    assert "voided" in await shown(ann, channel, "replay", match=6)
    review = await ann.slash(channel, "analyze", match=1)
    assert re.findall(r"PR ([\d.]+)", review.response.content) == ["106.9", "84.9"]
    assert "(`home`): left" in await shown(ann, channel, "preferences")
    config = await shown(club.join("Mod", moderator=True, guild=old.guild), channel, "config")
    for setting in ("5 points", "3 days", "Europe/Athens"):
        assert setting in config


async def test_drills_the_puzzle_streaks_and_the_course_stand(old):
    ann, bo, channel = old.members["ann"], old.members["bo"], old.channel[1]
    drill = await shown(ann, channel, "drill")
    assert "to play 4-4" in drill
    assert "124 drills due" in drill
    assert "2/12" in await shown(old.members["dee_*"], channel, "learn")
    puzzle = (await bo.slash(channel, "puzzle")).response
    assert "to play 5-1" in puzzle.content
    data = json.loads(await attached(await bo.slash(channel, "privacy", action="export")))
    assert [vote["answer"] for vote in data["votes"]] == ["bar/19"]
    assert [(row["last_day"], row["answered"]) for row in data["streaks"]] == [("2026-01-01", 1)]


async def test_tournaments_carry_on(club, old):
    ann, bo, channel = old.members["ann"], old.members["bo"], old.channel[11]
    later = await shown(ann, channel, "tournament standings", name="Later")
    assert "ann, bo" in later
    thread = old.waiting[0]
    for player in (bo, ann):
        # The release's Ready button is all that these players have to begin their match with.
        await club.forge(player, "ready:0:0:2:6", thread)
    await bo.slash(thread, "resign", what="match")
    table = await attached(await ann.slash(channel, "tournament export", name="League"))
    points = {row["name"]: row["points"] for row in csv.DictReader(io.StringIO(table))}
    assert points == {"Çağla": "1", "dee_*": "1", "ann": "1", "bo": "0"}
