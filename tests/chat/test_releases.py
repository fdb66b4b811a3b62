"""What each release stored and offered still works, through every later migration."""

import hashlib
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.app import create_bot
from tests.chat.club import DAY, HOUR, labels, refusal

RELEASES = Path(__file__).parent / "releases"


@pytest.fixture(autouse=True)
def an_hour_later(simcord_env):
    """IDs follow the clock, and new ones must not repeat those that the release stored."""
    simcord_env.backend.advance_clock(HOUR)


@pytest.fixture(params=["fc62b03"])
async def old(request, club, home, monkeypatch):
    """The release's server as it left it, with today's bot started on its database."""
    file = RELEASES / f"{request.param}.db"
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
        matches = database.execute("SELECT id, server_id, channel_id FROM matches").fetchall()
        people = database.execute("SELECT player_id, name FROM players WHERE player_id > 0")
        people = people.fetchall()

    def with_id(number, create, name):
        first, later = [number], club.env.backend.snowflake
        with monkeypatch.context() as patch:
            patch.setattr(club.env.backend, "snowflake", lambda: first.pop() if first else later())
            return create(name)

    await club.bot.close()
    shutil.rmtree(home / "data")
    (home / "data").mkdir()
    shutil.copyfile(file, home / "data" / "backgammon.db")
    guild = with_id(matches[0][1], club.env.create_guild, "Old")
    channels = {c: with_id(c, guild.create_text_channel, "old") for c in {m[2] for m in matches}}
    members = {n: guild.add_member(with_id(i, club.env.create_user, n)) for i, n in people}
    club.members |= {member.id: member for member in members.values()}
    await club.env.restart_bot(create_bot())
    return SimpleNamespace(
        **json.loads(file.with_suffix(".json").read_text("utf-8")),
        proofs=json.loads(file.with_suffix(".proofs.json").read_text()),
        channel={number: channels[channel] for number, _, channel in matches},
        members=members,
        guild=guild,
    )


async def test_every_command_keeps_its_options(club, old):
    today = {c.name: c.to_dict(club.bot.tree) for c in club.bot.tree.get_commands()}
    for name, then in old.commands.items():
        assert today[name]["default_member_permissions"] == then["default_member_permissions"]
        options = {option["name"]: option for option in today[name]["options"]}
        for was in then["options"]:
            now = options.pop(was["name"])
            assert now["type"] == was["type"]
            assert now["required"] <= was["required"]
            if "choices" in now:
                assert {c["value"] for c in was["choices"]} <= {c["value"] for c in now["choices"]}
            for least, most in (("min_value", "max_value"), ("min_length", "max_length")):
                assert least not in now or now[least] <= was[least]
                assert most not in now or now[most] >= was[most]
        assert not any(option["required"] for option in options.values())


async def test_finished_matches_export_and_verify_the_same(club, old):
    for number, text in old.exports.items():
        channel, member = old.channel[int(number)], old.members["ann"]
        export = (await member.slash(channel, "export", match=int(number))).response
        assert (await export.attachments[0].read()).decode() == text
        proof = (await member.slash(channel, "verify", match=int(number))).response
        assert "check out: every roll" in proof.content
        assert hashlib.sha256(await proof.attachments[0].read()).hexdigest() == old.proofs[number]


async def test_ratings_settings_and_reviews_stand(club, old):
    ann, channel = old.members["ann"], old.channel[1]
    for variant, ratings in old.ratings.items():
        board = (await ann.slash(channel, "leaderboard", variant=variant)).response.content
        assert re.findall(r"^`\d\.` .*? · (\d{4}) ·", board, re.MULTILINE) == ratings
    assert "(`home`): left" in refusal(await ann.slash(channel, "preferences"))
    assert "1 analysed match" in (await ann.slash(channel, "stats")).response.content
    assert "match to 5 points" in (await ann.slash(channel, "challenge")).response.content


async def test_open_matches_play_on_from_their_old_buttons(club, old):
    for number, (xgid, buttons) in enumerate(old.open.items(), 7):
        channel = old.channel[number]
        assert xgid in (await old.members["bo"].slash(channel, "position")).response.content
        member = club.on_turn(await club.table(channel))
        for custom_id in reversed(buttons.values()):
            if not custom_id.startswith("double"):
                answer = await club.forge(member, custom_id, channel)
                assert labels(answer.response or club.last(channel)), custom_id
        before = await club.table(channel)
        await club.take_turn(channel)
        assert (await club.table(channel)).version > before.version


async def test_old_double_draft_and_challenge_buttons(club, old):
    doubled = await club.forge(old.members["Çağla"], "double:8:6", old.channel[8])
    assert "doubles to 2" in doubled.response.content

    await club.forge(old.members["ann"], "step:7:11:n6", old.channel[7])
    await club.forge(old.members["ann"], "play:7:11:n6h3", old.channel[7])
    assert "`13/7*/4`" in club.last(old.channel[7]).content

    await club.forge(old.members["ann"], "accept:12:0", old.channel[12])
    assert (await club.table(old.channel[12])).names == ("bo", "ann")


async def test_clocks_keep_the_time_that_was_left(club, old):
    claim = old.members["bo"].slash
    await club.wait(3 * DAY - HOUR)
    assert "still has time" in refusal(await claim(old.channel[7], "claim"))
    assert "paused" in refusal(await old.members["dee_*"].slash(old.channel[10], "claim"))
    assert "expired" in club.last(old.channel[12]).content
    await club.wait(HOUR)
    assert "ran out of time" in (await claim(old.channel[7], "claim")).response.content
