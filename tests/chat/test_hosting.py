"""What the bot does for a host and a moderator: greeting, `/status`, backups and erasing."""

import asyncio
import re
import shutil
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.backgammon import dice
from bot.backgammon.rules.chouette import BOX
from bot.cli import main
from bot.cli.after_restore import take_up_matches
from tests.chat.club import DAY, HOUR, refusal


def holders_of(name, home):
    files = (home / "data").rglob("*")
    return {file.name for file in files if file.is_file() and name in file.read_bytes()}


async def test_joining_a_server_says_once_how_to_start(club):
    server = club.env.create_guild("New")
    await club.env.settle()
    closed = {server.default_role: discord.PermissionOverwrite(send_messages=False)}
    closed[server.me] = discord.PermissionOverwrite(send_messages=True)
    rules = server.create_text_channel("rules", overwrites=closed)
    general = server.create_text_channel("general")
    club.bot.dispatch("guild_join", club.bot.get_guild(server.id))
    await club.env.settle()
    await club.restart()
    assert "`/challenge`" in club.last(general).content
    assert (club.count(rules), club.count(general), club.count()) == (0, 1, 0)


async def test_status_tells_a_moderator_what_is_missing_here(club):
    mod = club.join("Mod", moderator=True)
    assert "I need these permissions" not in refusal(await mod.slash(club.channel, "status"))
    denied = discord.PermissionOverwrite(attach_files=False, create_public_threads=False)
    bare = club.guild.create_text_channel("bare", overwrites={club.guild.me: denied})
    report = refusal(await mod.slash(bare, "status"))
    assert "✅ Start matches" in report
    assert "❌ Show boards as pictures\n-# I need these permissions: **Attach Files**" in report
    assert "I need these permissions: **Create Public Threads**" in report
    await club.alice.send(club.channel, "!status")
    assert "Manage Server" in club.last().content


async def test_the_self_test_times_each_step_and_leaves_no_board(club):
    mod = club.join("Mod", moderator=True)
    status = await mod.slash(club.channel, "status")
    tapped = await mod.click(status.response, label="Test this channel")
    report = refusal(tapped)
    assert "Every step worked" in report
    assert len(re.findall(r"✅ .*: \d+ ms", report)) == 7
    assert not any(message.attachments for message in club.channel.history())


async def test_the_self_test_quotes_discords_error_and_goes_on(club):
    mod = club.join("Mod", moderator=True)
    denied = discord.PermissionOverwrite(send_messages=False, create_public_threads=False)
    mute = club.guild.create_text_channel("mute", overwrites={club.guild.me: denied})
    status = await mod.slash(mute, "status")
    report = refusal(await mod.click(status.response, label="Test this channel"))
    assert "A step failed" in report and "Edit it" not in report
    for step in ("Post a board", "Open a thread"):
        assert f"❌ {step}\n`403 Forbidden (error code: 50013)" in report


@pytest.mark.parametrize("lost", ["nothing", "the disk"])
async def test_a_restore_brings_back_nobody_who_was_erased(club, home, capsys, lost):
    await club.finish()
    await club.start()
    await club.wait(HOUR)
    await club.features.privacy.erase(club.alice.id, 1)
    await club.env.settle()
    await club.bot.close()
    shutil.copytree(home / "data/backups", home / "elsewhere")
    shutil.rmtree(home / ("data" if lost == "the disk" else "data/backups"))
    if lost == "nothing":
        (home / "elsewhere/backgammon-erasures.txt").unlink()
    backup = home / "elsewhere/backgammon-daily-2026-01-01.db"
    assert b"Alice" in backup.read_bytes()
    assert await asyncio.to_thread(main, ["restore", str(backup)]) == 0
    assert "Erased 1 person again" in capsys.readouterr().out
    assert holders_of(b"Alice", home) == set() == holders_of(b"%d" % club.alice.id, home)
    with closing(sqlite3.connect(home / "data/backgammon.db")) as restored:
        assert restored.execute("SELECT status FROM matches").fetchall() == [("finished",)] * 2


async def test_a_restore_spares_someone_who_came_back_before_the_backup(club, home):
    await club.finish()
    await club.features.privacy.erase(club.alice.id, 1)
    await club.finish()
    await club.bot.close()
    for command in ("backup", "restore"):
        assert await asyncio.to_thread(main, [command, "copy.db"]) == 0
    assert "backgammon.db" in holders_of(b"Alice", home)


async def back_up():
    assert await asyncio.to_thread(main, ["backup", "copy.db"]) == 0


async def restore(club, home):
    await club.bot.close()
    assert await asyncio.to_thread(main, ["restore", "copy.db"]) == 0
    await asyncio.to_thread(take_up_matches, home / "data/backgammon.db")
    await club.restart()


async def test_a_seed_shown_since_the_backup_foretells_no_roll_of_a_match(club, home):
    before = await club.start()
    await back_up()
    await club.bob.slash(club.channel, "resign", what="match")
    assert before.seed.secret.hex() in club.last().content
    await restore(club, home)
    for turn in range(6):
        table, known = await club.table(), club.last().id
        if turn == 1:
            await club.on_turn(table).slash(club.channel, "roll", always=True)
        else:
            await club.take_turn()
        news = (await club.core.matches.log(await club.table()))[table.version :]
        assert all(entry.event_id > known for entry in news)
    log = await club.core.matches.log(table := await club.table())
    throws = [entry for entry in log if entry.is_throw]
    assert table.is_open and len(throws) > before.progress.rolls
    for number, entry in enumerate(throws, 1):
        assert entry.action.dice == dice.throw(before.seed.secret, number, entry.event_id)


@pytest.mark.long
async def test_a_restore_ends_a_chouette_with_the_points_already_won(club, home, rolls):
    await club.alice.slash(club.channel, "chouette")
    for member in (club.bob, club.carol):
        await member.click(club.last(), label="Join")
    await club.alice.click(club.last(), label="Start")
    while not (table := await club.table()).match.may_double or table.to_act is not BOX:
        await club.take_turn()
    box = club.on_turn(table)
    await box.slash(club.channel, "double")
    for member in {club.alice, club.bob, club.carol} - {box}:
        await member.slash(club.channel, "drop")
    await club.take_turn()
    await back_up()
    await restore(club, home)
    assert not (await club.table()).is_open
    assert f"`  +2` **{box.name}**" in club.last().content


@pytest.mark.parametrize("settings", [{"HOST_CONTACT": "+1 555 0100", "BACKUP_DAYS": "2"}])
async def test_an_erased_name_leaves_the_backups_in_the_time_that_privacy_states(club, home):
    summary = refusal(await club.alice.slash(club.channel, "privacy"))
    assert "within 2 days" in summary and "+1 555 0100" in summary
    await club.finish()
    await club.wait(HOUR)
    await club.features.privacy.erase(club.alice.id, 1)
    await club.wait(DAY)
    assert holders_of(b"Alice", home) == {"backgammon-daily-2026-01-01.db"}
    await club.wait(DAY - HOUR)
    assert holders_of(b"Alice", home) == set()
    assert len(list((home / "data/backups").glob("*.db*"))) == 2


async def test_an_erased_name_leaves_the_log_once_a_long_read_is_over(club, home):
    await club.finish()
    with closing(sqlite3.connect(home / "data/backgammon.db")) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM players").fetchall()
        await club.features.privacy.erase(club.alice.id, 1)
        await club.env.settle()
        assert b"Alice" in (home / "data/backgammon.db-wal").read_bytes()
    for _ in range(4):  # a try also gives way to a write, and is then made again
        await club.wait(30)
    assert holders_of(b"Alice", home) == set()


async def test_an_erased_name_that_a_stop_left_in_the_log_goes_at_the_start(club, home):
    await club.finish()
    with closing(sqlite3.connect(home / "data/backgammon.db")) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM players").fetchall()
        await club.features.privacy.erase(club.alice.id, 1)
        await club.bot.close()
        reader.rollback()
        await club.restart()
        assert holders_of(b"Alice", home) == set()


async def test_forgetting_a_server_deletes_all_of_it_and_nothing_else(club, home, capsys):
    def dump():
        with closing(sqlite3.connect(home / "data/backgammon.db")) as connection:
            assert not connection.execute("PRAGMA foreign_key_check").fetchall()
            lines = connection.iterdump()
            return [line for line in lines if not re.search("uptime|upkeep|sqlite_seq", line)]

    await club.finish()
    await club.start()
    before = dump()
    server = club.env.create_guild("Gone")
    channel = server.create_text_channel("there")
    dora, eve = (club.join(name, moderator=True, guild=server) for name in ("Dorothea", "Eve"))
    await dora.slash(channel, "config", length=5)
    await club.finish(dora, eve, channel)
    await club.start(dora, eve, channel)
    await club.bot.close()

    assert main(["forget", str(server.id)]) == 0
    assert "2 challenges and matches" in capsys.readouterr().out and dump() != before
    with closing(sqlite3.connect(home / "data/backgammon.db")) as bystander:
        bystander.execute("SELECT * FROM players").fetchall()  # which keeps the log in being
        assert main(["forget", str(server.id), "--yes"]) == 0
        assert dump() == before and holders_of(b"Dorothea", home) == set()
    assert main(["forget", str(server.id), "--yes"]) == 2


async def test_the_host_can_erase_a_person_who_has_left_every_server(club, home, capsys):
    async def forget(*words):
        return await asyncio.to_thread(main, ["forget", "--person", *map(str, words)])

    await club.finish()
    await club.start()
    assert await forget(club.alice.id, "--yes") == 2
    assert "stop it first" in capsys.readouterr().err
    await club.bot.close()
    assert await forget(club.alice.id) == 0 and holders_of(b"Alice", home)
    assert await forget(0, "--yes") == 2  # the computer's seat
    assert await forget(club.alice.id, "--yes") == 0
    assert holders_of(b"Alice", home) == set() and holders_of(b"Bob", home)
    assert (home / "data/backgammon-erasures.txt").exists()
    with closing(sqlite3.connect(home / "data/backgammon.db")) as erased:
        assert erased.execute("SELECT subject FROM outbox WHERE kind = 'board'").fetchone() == (2,)
    assert await forget(club.alice.id, "--yes") == 2


async def test_every_table_belongs_to_a_server_or_is_known_not_to(club):
    """`forget` finds a server's rows by their `server_id`, or by what they refer to."""
    rows = await club.core.database.rows(
        """SELECT name FROM sqlite_master t WHERE type = 'table' AND name NOT LIKE 'sqlite%'
           AND NOT EXISTS (SELECT 1 FROM pragma_table_info(t.name) WHERE name = 'server_id')
           AND NOT EXISTS (SELECT 1 FROM pragma_foreign_key_list(t.name))"""
    )
    assert {name for (name,) in rows} == {
        "course",
        "deadlines",
        "erasures",
        "holidays",
        "preferences",
        "scratch",
    }
