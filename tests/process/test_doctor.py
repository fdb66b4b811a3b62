"""`backgammon-bot doctor`, as a process of its own against the stand-in."""

import re

from discord import ApplicationFlags, Permissions

from bot.chat.permissions import PERMISSIONS
from bot.cli import main
from tests.loopback.process import DATABASE


async def verdicts(doctor):
    """The exit status, and the lines that are not "ok"."""
    status = await doctor.exit_status()
    return status, re.findall(r"^(?:FIX|note) .*", doctor.log, re.MULTILINE)


async def test_all_is_well_beside_a_running_bot(discord, launch, seat):
    discord.gateway.flags = ApplicationFlags(gateway_message_content=True)
    discord.rest.portal = {"integration_types_config": {"0": {}}}
    pair = seat()
    await launch().ready()
    await pair.begin()
    discord.gateway.servers = {2 << 22}
    doctor = launch("doctor", HOST_CONTACT="host@example.org")
    status, lines = await verdicts(doctor)
    assert status == 0 and "All is well" in doctor.log
    (removed,) = [line for line in lines if "Backups" not in line and "Engine" not in line]
    assert f"`backgammon-bot forget {pair.channel.server_id}`" in removed
    assert "running and connected to Discord. It last posted on" in doctor.log
    assert "Matches in it: 1." in doctor.log
    assert len(discord.gateway.identifies) == 1
    assert (await pair.step()).has_file


async def test_each_fault_is_named_with_its_cure(discord, launch, tmp_path):
    for server in range(1, 202):
        discord.add_channel(server)
    discord.rest.permissions = {
        1 << 22: Permissions(administrator=True).value,
        201 << 22: PERMISSIONS.value - Permissions.attach_files.flag,
    }
    discord.rest.portal = {
        "integration_types_config": {"1": {}},
        "bot_require_code_grant": True,
        "interactions_endpoint_url": "https://example.org",
    }
    (tmp_path / DATABASE).parent.mkdir()
    (tmp_path / DATABASE).write_text("Not a database. " * 100)
    (tmp_path / ".env").write_text("MESSAGE_CONTENT=on\nBACKUP_FOLDER=.env/backups")
    (tmp_path / ".env").chmod(0o644)
    status, lines = await verdicts(launch("doctor"))
    assert status == 1
    expected = [
        "note .*It is not running",
        "note .*Set HOST_CONTACT",
        "FIX .*Message Content Intent is off",
        "FIX .*tick Guild Install",
        "note .*untick User Install",
        "FIX .*switch off Requires OAuth2 Code Grant",
        "FIX .*empty Interactions Endpoint URL",
        f"FIX .*Server {201 << 22}.* lack Attach Files. .*guild_id={201 << 22}",
        "note .*stops at 100",
        "FIX .*is damaged.*restore FILE",
        "FIX .*chmod 600 .env",
        "FIX .*check BACKUP_FOLDER",
    ]
    lines = [line for line in lines if "Engine" not in line]
    for pattern, line in zip(expected, lines, strict=True):
        assert re.match(pattern, line)


def test_with_no_token_it_names_the_setting_and_makes_no_file(home, capsys):
    assert main(["doctor"]) == 1
    report = capsys.readouterr().out
    (problem,) = re.findall("^FIX.*", report, re.MULTILINE)
    assert "DISCORD_TOKEN is not set" in problem and "new and empty" in report
    assert list(home.iterdir()) == []
