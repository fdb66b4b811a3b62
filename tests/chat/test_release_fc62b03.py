"""What release fc62b03 stored opens whole, through every later migration."""

import hashlib
import json
import re
from pathlib import Path

import pytest

from tests.chat.club import DAY, HOUR, refusal
from tests.chat.releases.opening import check_commands, open_release

PROOFS = json.loads((Path(__file__).parent / "releases" / "fc62b03.proofs.json").read_text())


@pytest.fixture
async def old(club, home, monkeypatch):
    return await open_release("fc62b03", club, home, monkeypatch)


async def test_every_command_keeps_its_options(club, old):
    check_commands(club, old)


async def test_finished_matches_export_and_verify_the_same(club, old):
    for number, text in old.exports.items():
        channel, member = old.channel[int(number)], old.members["ann"]
        export = (await member.slash(channel, "export", match=int(number))).response
        assert (await export.attachments[0].read()).decode() == text
        proof = (await member.slash(channel, "verify", match=int(number))).response
        assert "check out: every roll" in proof.content
        assert hashlib.sha256(await proof.attachments[0].read()).hexdigest() == PROOFS[number]


async def test_ratings_settings_and_reviews_stand(club, old):
    ann, channel = old.members["ann"], old.channel[1]
    for variant, ratings in old.ratings.items():
        board = (await ann.slash(channel, "leaderboard", variant=variant)).response.content
        assert re.findall(r"^`\d\.` .*? · (\d{4}) ·", board, re.MULTILINE) == ratings
    assert "(`home`): left" in refusal(await ann.slash(channel, "preferences"))
    assert "1 analysed match" in (await ann.slash(channel, "stats")).response.content
    assert "match to 5 points" in (await ann.slash(channel, "challenge")).response.content


async def test_open_matches_play_on(club, old):
    for number, (xgid, _buttons) in enumerate(old.open.items(), 7):
        channel = old.channel[number]
        assert xgid in (await old.members["bo"].slash(channel, "position")).response.content
        await club.take_turn(channel)

    card = await old.members["ann"].slash(old.channel[12], "board")
    await old.members["ann"].click(card.response, label="Accept")
    assert "Game 1" in club.last(old.channel[12]).content


async def test_clocks_keep_the_time_that_was_left(club, old):
    claim = old.members["bo"].slash
    await club.wait(3 * DAY - HOUR)
    assert "still has time" in refusal(await claim(old.channel[7], "claim"))
    assert "paused" in refusal(await old.members["dee_*"].slash(old.channel[10], "claim"))
    assert "expired" in club.last(old.channel[12]).content
    await club.wait(HOUR)
    assert "ran out of time" in (await claim(old.channel[7], "claim")).response.content
