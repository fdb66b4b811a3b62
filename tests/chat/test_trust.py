"""Checkable dice, limits, who may see what, and privacy."""

import json
import logging
import subprocess
import sys
from pathlib import Path

import discord
import pytest

from bot.matches.model.status import Status
from tests.chat.club import labels, refusal

CHECKER = Path(__file__).parents[2] / "docs" / "check_dice.py"


def check(proof, home):
    (home / "proof.json").write_text(json.dumps(proof))
    command = [sys.executable, "-I", "-S", CHECKER, "proof.json"]
    return subprocess.run(command, capture_output=True, text=True)


async def test_the_hash_comes_first_the_seed_last_and_anyone_can_check(club, home, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    table = await club.start(variant="hypergammon", length=1)
    assert table.seed.fingerprint in club.channel.history()[0].content
    assert "only when the match is over" in refusal(await club.alice.slash(club.channel, "verify"))
    await club.take_turn()
    for name, options in [("export", {}), ("privacy", {"action": "export"}), ("replay", {})]:
        file = (await club.alice.slash(club.channel, name, **options)).response.attachments[0]
        assert table.seed.secret.hex().encode() not in await file.read()
    assert (
        table.seed.secret.hex()
        not in repr([m.content for m in club.channel.history()]) + caplog.text
    )
    assert repr(table.seed.secret) not in repr(table)

    table = await club.play_out()
    assert table.seed.secret.hex() in club.last().content
    answer = (await club.carol.click(club.last(), label="Verify dice")).response
    assert f"check out: every roll ({table.progress.rolls} in all)" in answer.content
    proof = json.loads(await answer.attachments[0].read())
    assert proof["rolls"][0]["time"].startswith("2026-01-01T00:00")
    passed = check(proof, home)
    assert (passed.returncode, table.seed.fingerprint in passed.stdout) == (0, True)

    proof["rolls"][2]["dice"][0] = proof["rolls"][2]["dice"][0] % 6 + 1
    failed = check(proof, home)
    assert (failed.returncode, "Roll 3" in failed.stderr) == (1, True)


async def test_verify_notices_a_roll_that_did_not_come_from_the_seed(club, rolls):
    rolls(66)
    await club.finish()
    assert "do NOT check out" in (await club.bob.slash(club.channel, "verify")).response.content


async def test_dice_counts_a_players_own_rolls(club, rolls):
    assert "not rolled" in refusal(await club.alice.slash(club.channel, "dice"))
    rolls(31, 66, 21, 55, 43)
    await club.start(length=1)
    for _ in range(4):
        await club.take_turn()
    answer = (await club.alice.slash(club.channel, "dice", player=club.bob)).response
    assert "2 rolls and 2 doubles (100%)" in answer.content
    assert answer.attachments
    assert (
        "2 rolls and 0 doubles" in (await club.alice.slash(club.channel, "dice")).response.content
    )


async def test_costly_commands_are_throttled_and_moves_never(club, rolls):
    rolls(31)
    await club.start()
    await club.wait(60)
    answers = [(await club.alice.slash(club.channel, "position")).response for _ in range(35)]
    assert ["too many commands at once" in answer.content for answer in answers] == [False] * 30 + [
        True
    ] * 5
    assert "XGID" in (await club.bob.slash(club.channel, "position")).response.content
    await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    assert "`8/5 6/5`" in club.last().content
    await club.wait(60)
    assert "XGID" in (await club.alice.slash(club.channel, "position")).response.content


async def test_a_flood_of_typed_mistakes_goes_unanswered(club, rolls):
    rolls(31)
    await club.start()
    before = club.count()
    for _ in range(40):
        await club.alice.send(club.channel, "!move " + "8/5 " * 400)
    assert club.count() - before == 40 + 30
    await club.alice.send(club.channel, "8/5 6/5")
    assert "`8/5 6/5`" in club.last().content


@pytest.fixture
async def secret(club):
    """A channel that only Alice and Bob can see."""
    allowed = discord.PermissionOverwrite(view_channel=True)
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden |= dict.fromkeys((club.alice, club.bob, club.guild.me), allowed)
    return club.guild.create_text_channel("secret", overwrites=hidden)


@pytest.mark.parametrize("stranger", ["in another server", "outside the channel"])
async def test_a_match_cannot_be_reached_by_its_number(club, secret, stranger):
    ended = await club.finish(channel=secret)
    live = await club.start(channel=secret)
    guild = club.env.create_guild("Other") if stranger == "in another server" else club.guild
    spy, channel = club.join("Spy", moderator=True, guild=guild), guild.create_text_channel("den")
    for table in (ended, live):
        for name in ("export", "replay", "verify", "analyze", "abort", "void"):
            answer = refusal(await spy.slash(channel, name, match=table.id))
            may_void = (name, table, guild) == ("void", ended, club.guild)
            assert ("Void this match?" if may_void else "no such match") in answer
        for verb, details in [
            *((verb, "") for verb in ("export", "replay", "verify", "analyze", "rematch", "hint")),
            *((verb, "") for verb in ("accept", "withdraw", "roll", "claim", "stop")),
            ("frame", ":0:0:on"),
            ("gif", ":0"),
            ("resign", ":match"),
        ]:
            await club.wait(60)
            forged = f"{verb}:{table.id}:{table.version}{details}"
            assert "no such match" in refusal(await club.forge(spy, forged, channel))
    history = await club.forge(spy, f"history:0:0:0:{club.alice.id}:0", channel)
    assert "None yet" in refusal(history)


async def test_a_player_cannot_act_from_another_channel_and_reads_privately(club, secret):
    table = await club.start(channel=secret)
    forged = await club.forge(club.bob, f"resign:{table.id}:{table.version}:match")
    assert "no such match" in refusal(forged)
    assert (await club.bob.slash(club.channel, "export", match=table.id)).response.ephemeral


async def test_a_typed_command_never_publishes_a_hidden_match(club, secret):
    await club.finish(channel=secret)
    await club.start(channel=secret)
    for name in ("export", "replay", "verify", "analyze 1", "history", "matches"):
        await club.alice.send(club.channel, f"!{name}")
        public = club.last()
        assert ("Bob" in public.content, public.attachments) == (False, [])
        (label,) = labels(public)
        assert "Bob" not in refusal(await club.carol.click(public, label=label))
        if name != "analyze 1":
            private = (await club.alice.click(public, label=label)).response
            assert private.ephemeral
            assert private.attachments or "Bob" in private.content


async def test_a_private_thread_is_closed_to_those_who_can_see_its_channel(club):
    await club.bot.get_channel(club.channel.id).create_thread(name="ours")
    (thread,) = club.channel.threads
    for member in (club.alice, club.bob):
        club.env.backend.add_thread_member(thread.id, member.id)
    table = await club.finish(channel=thread)
    assert "no such" in refusal(await club.carol.slash(club.channel, "export", match=table.id))
    assert (await club.bob.slash(club.channel, "export", match=table.id)).response.attachments


async def test_garbled_button_ids_are_refused(club):
    table = await club.start()
    garbled = ["", "roll", "roll:x:y", f"export:{2**70}:0", "export:-1:0", "nothing:0:0"]
    garbled += [f"{verb}:{table.id}:1:a:b:c:d:e:f" for verb in club.bot.routes.buttons]
    for custom_id in garbled:
        await club.wait(5)
        refusal(await club.forge(club.carol, custom_id or ":"))
    assert (await club.table()).version == table.version


async def test_an_unknown_button_shows_a_player_the_board_and_others_a_sentence(club):
    table = await club.start()
    answer = (await club.forge(club.on_turn(table), "retired:1:0")).response
    assert "Your move." in answer.content
    assert answer.attachments
    assert "does not work any more" in refusal(await club.forge(club.carol, "retired:1:0"))


async def test_privacy_exports_ones_own_data_privately(club):
    await club.finish()
    await club.alice.send(club.channel, "!privacy export")
    assert not club.last().attachments
    answer = (await club.alice.click(club.last(), label="Show me")).response
    assert answer.ephemeral
    text = (await answer.attachments[0].read()).decode()
    data = json.loads(text)
    assert data["names"] == [{"server_id": club.guild.id, "name": "Alice"}]
    assert data["rating_changes"][0]["new"] == pytest.approx(1517.32, abs=0.01)
    assert "Bob" not in text
    assert str(club.bob.id) not in text


async def test_erasing_leaves_an_anonymous_opponent_and_no_trace(club, home):
    other = club.guild.create_text_channel("other")
    await club.alice.slash(club.channel, "preferences", pings=False)
    first = await club.finish(club.alice, club.bob)
    await club.start(club.alice, club.carol, other)
    warning = (await club.alice.slash(club.channel, "privacy", action="erase")).response
    assert "someone else's" in refusal(await club.forge(club.bob, f"erase:0:0:{club.alice.id}"))
    await club.alice.click(warning, label="Erase everything")

    assert (await club.table(other)).status is Status.FINISHED
    assert "**Anonymous** resigns" in club.last(other).content
    board = (await club.bob.slash(club.channel, "leaderboard")).response.content
    assert "**Bob** 🥈 · 1483 · 0W 1L" in board
    assert "Anonymous" not in board
    assert "against **Anonymous**" in refusal(await club.bob.slash(club.channel, "history"))
    export = (await club.bob.slash(club.channel, "export")).response.attachments[0]
    assert b"Alice" not in await export.read()
    # The backups are in a folder of their own, and lose the data within seven days.
    for file in filter(Path.is_file, (home / "data").iterdir()):
        assert b"Alice" not in file.read_bytes()
        assert club.alice.id.to_bytes(8, "big") not in file.read_bytes()

    mod = club.join("Mod", moderator=True)
    question = (await mod.slash(club.channel, "void", match=first.id)).response
    await mod.click(question, label="Void it")
    assert (
        "**Carol** 🥇 · 1517"
        in (await club.bob.slash(club.channel, "leaderboard")).response.content
    )
