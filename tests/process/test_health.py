"""Whether the bot is up, as `health`, `doctor` and an outside monitor see it."""

import asyncio
import sqlite3
import ssl
import sys
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.chat import monitor
from bot.chat.launch import in_plain_words
from bot.cli import main
from bot.runtime.errors import SetupError
from bot.runtime.health import Health, State, read_health, save_health
from bot.runtime.settings import Settings
from bot.runtime.storage.lock import sole_process
from tests.loopback.process import DATABASE
from tests.loopback.server import until


async def test_health_follows_the_bot_from_start_to_kill_to_stop(launch, seat, tmp_path):
    def health():
        return read_health(tmp_path / DATABASE)

    pair = seat()
    bot = await launch().ready()
    await until(lambda: health().state is State.CONNECTED)
    assert health().last_post is None
    await pair.begin()
    await until(lambda: health().last_post)
    assert await launch().exit_status() == 2  # a second copy
    check = launch("health")
    assert await check.exit_status() == 0 and "connected to Discord. It last posted" in check.log
    bot.kill()
    assert health().state is State.DIED
    bot = await launch().ready()
    bot.terminate()
    await bot.exit_status()
    assert health().state is State.STOPPED and health().last_post


def test_a_bot_that_has_stopped_reporting_is_not_well(home, capsys):
    DATABASE.parent.mkdir()
    save_health(DATABASE, Health(State.CONNECTED, at=1))
    with sole_process(DATABASE):
        assert main(["health"]) == 1
    assert "frozen" in capsys.readouterr().out


async def test_the_heartbeat_is_empty_and_goes_only_while_all_is_well(home, monkeypatch, caplog):
    calls, status, is_closed = [], 200, True

    async def answer(request):
        calls.append((request.method, request.path_qs, await request.read()))
        return web.Response(status=status)

    monkeypatch.setattr(monitor, "HEARTBEAT_EVERY", 0.01)
    path = home / "bot.db"
    async with RawTestServer(answer, host="127.0.0.1") as server:
        bot = SimpleNamespace(
            settings=Settings(heartbeat_url=str(server.make_url("/secret"))),
            core=SimpleNamespace(
                database=SimpleNamespace(path=path),
                uptime=SimpleNamespace(is_halted_by=lambda _: False),
            ),
            http=SimpleNamespace(http_trace=aiohttp.TraceConfig()),
            shards={0: SimpleNamespace(is_closed=lambda: is_closed)},
            silence=lambda _: SimpleNamespace(seconds=0),
            add_listener=lambda *_: None,
            is_ready=lambda: True,
            wait_until_ready=lambda: asyncio.sleep(0),
        )
        with sole_process(path):
            async with monitor.Monitor(bot).reporting():
                await asyncio.sleep(0.05)
                assert (calls, read_health(path).state) == ([], State.CUT_OFF)
                is_closed = False
                await until(lambda: calls)
                assert calls[0] == ("GET", "/secret", b"")
                status = 404
                await until(lambda: "404" in (read_health(path).heartbeat_error or ""))
    assert "HEARTBEAT_URL" in caplog.text and "secret" not in caplog.text


@pytest.mark.parametrize("command", ["doctor", "play"])
def test_an_old_sqlite_is_named(home, monkeypatch, capsys, command):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert main([command]) != 0
    assert "needs 3.35" in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("system", "reason", "cure"),
    [
        ("darwin", "unable to get local issuer certificate", "Install Certificates.command"),
        ("linux", "unable to get local issuer certificate", "ca-certificates"),
        ("darwin", "certificate is not yet valid", "date and time"),
    ],
)
def test_an_untrusted_certificate_is_not_blamed_on_the_network(monkeypatch, system, reason, cure):
    monkeypatch.setattr(sys, "platform", system)
    error = ssl.SSLCertVerificationError()
    error.verify_message = reason
    with pytest.raises(SetupError, match=cure), in_plain_words():
        raise aiohttp.ClientConnectorCertificateError(None, error)
