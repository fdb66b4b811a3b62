"""Starts today's bot on a database that a release wrote."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

from bot.app import create_bot
from tests.chat.club import HOUR

# How long after the start of simcord's clock each is opened. IDs follow that clock, and new ones
# must not repeat those that the release stored.
OPENED_AFTER = {"fc62b03": HOUR, "4af8594": 2 * HOUR}


async def open_release(name, club, home, monkeypatch):
    """Rebuild the release's server with the IDs that it stored, and restart the bot in it."""
    file = Path(__file__).with_name(f"{name}.db")
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
        matches = database.execute("SELECT id, server_id, channel_id FROM matches").fetchall()
        people = database.execute("SELECT player_id, name FROM players WHERE player_id > 0")
        people = people.fetchall()
        threads = _tournament_threads(database)

    def with_id(number, create, *arguments):
        first, later = [number], club.env.backend.snowflake
        with monkeypatch.context() as patch:
            patch.setattr(club.env.backend, "snowflake", lambda: first.pop() if first else later())
            return create(*arguments)

    await club.bot.close()
    club.env.backend.advance_clock(OPENED_AFTER[name])
    shutil.rmtree(home / "data")
    (home / "data").mkdir()
    shutil.copyfile(file, home / "data" / "backgammon.db")
    guild = with_id(matches[0][1], club.env.create_guild, "Old")
    text_channels = {match[2] for match in matches} - threads.keys()
    channels = {c: with_id(c, guild.create_text_channel, "old") for c in text_channels}
    for thread, parent in threads.items():
        with_id(thread, club.env.backend.create_thread, parent, "old", club.computer.id)
        channels[thread] = next(t for t in channels[parent].threads if t.id == thread)
    members = {n: guild.add_member(with_id(i, club.env.create_user, n)) for i, n in people}
    club.members |= {member.id: member for member in members.values()}
    await club.env.restart_bot(create_bot())
    return SimpleNamespace(
        **json.loads(file.with_suffix(".json").read_text("utf-8")),
        channel={number: channels[channel] for number, _, channel in matches},
        waiting=[channels[t] for t in sorted(threads.keys() - {match[2] for match in matches})],
        members=members,
        guild=guild,
    )


def _tournament_threads(database):
    """Map each tournament thread to its channel."""
    if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'pairings'").fetchone():
        return {}
    return dict(
        database.execute(
            "SELECT thread_id, channel_id FROM pairings"
            " JOIN tournaments ON tournaments.id = tournament_id WHERE thread_id"
        )
    )


def check_commands(club, old):
    """Check that whatever could be typed in the release's slash commands still can be."""
    today = {c.name: c.to_dict(club.bot.tree) for c in club.bot.tree.get_commands()}
    for name, then in old.commands.items():
        assert today[name]["default_member_permissions"] == then["default_member_permissions"]
        _check_options(then, today[name])


def _check_options(then, today):
    options = {option["name"]: option for option in today["options"]}
    for was in then["options"]:
        now = options.pop(was["name"])
        assert now["type"] == was["type"]
        if "options" in was:
            _check_options(was, now)
            continue
        assert now["required"] <= was["required"]
        if "choices" in now:
            assert {c["value"] for c in was["choices"]} <= {c["value"] for c in now["choices"]}
        for least, most in (("min_value", "max_value"), ("min_length", "max_length")):
            assert least not in now or now[least] <= was[least]
            assert most not in now or now[most] >= was[most]
    assert not any(option.get("required") for option in options.values())
