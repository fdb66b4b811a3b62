from functools import cache

import pytest
from discord.app_commands import Command
from simcord import Env
from simcord.backend import errors

from bot import app
from bot.backgammon.engine import Engine
from bot.chat.framework import slash
from bot.features.services import Features
from tests.chat.club import Club, Wall
from tests.chat.typable import untypable_buttons
from tests.chat.wording import Wording

_slash_command = cache(slash._slash_command)
_payloads = {}


def pytest_collection_modifyitems(items):
    for item in items:
        if "simcord_env" in item.fixturenames:
            own = item.get_closest_marker("simcord")
            options = {"settle_timeout": 60, **(own.kwargs if own else {})}
            item.add_marker(pytest.mark.simcord(**options), append=False)


@pytest.fixture
def wall(monkeypatch):
    wall = Wall()
    monkeypatch.setattr(app, "real_time", wall.time)
    return wall


@pytest.fixture
def settings():
    """A test parametrizes this to run the bot with other settings."""
    return {"MESSAGE_CONTENT": "on"}


@pytest.fixture
def shortcuts(quick_database, reused_workers, monkeypatch):
    """The slash commands are built once, and translated once for each set of catalogues."""
    translate = Command.get_translated_payload

    async def translated(command, tree, translator):
        key = command, slash.catalogue, slash.languages
        if key not in _payloads:
            _payloads[key] = await translate(command, tree, translator)
        return _payloads[key]

    monkeypatch.setattr(slash, "_slash_command", _slash_command)
    monkeypatch.setattr(Command, "get_translated_payload", translated)


@pytest.fixture
def simcord_bot(home, wall, settings, rolls, errors_logged, shortcuts, build_features, monkeypatch):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    # simcord otherwise naps for 50 ms between looks at the bot, which is most of a turn's time.
    monkeypatch.setitem(Env._settle_internal.__kwdefaults__, "idle", 0.003)
    monkeypatch.setattr(app, "Engine", lambda: Engine(quick=True))
    monkeypatch.setattr(app, "Features", build_features)
    return app.create_bot()


@pytest.fixture
def build_features():
    """The bot itself holds no feature's service, so the tests find them on its core."""

    def build(core):
        core.features = Features(core)
        return core.features

    return build


@pytest.fixture
def wording(monkeypatch):
    """Parametrize it as None in a test of another language, since it knows only English."""
    return Wording(monkeypatch)


@pytest.fixture
def malformed(monkeypatch):
    """What Discord has found wrong with the bot's requests. The bot itself only logs that."""
    reasons, refuse = [], errors.invalid_form_body

    def note(reason=None, **details):
        reasons.append(reason)
        return refuse(reason, **details)

    monkeypatch.setattr(errors, "invalid_form_body", note)
    return reasons


@pytest.fixture
async def club(simcord_env, wall, wording, malformed, monkeypatch):
    club = Club(simcord_env, wall, monkeypatch)
    await simcord_env.settle()
    yield club
    await simcord_env.bot.close()
    _hold_to_discords_limits(simcord_env)
    assert malformed == [], "Discord refused these requests"
    assert untypable_buttons(simcord_env) == [], "these buttons cannot be typed"
    if wording:
        assert wording.escapes(simcord_env) == {}, "these words cannot be translated"


def _hold_to_discords_limits(env):
    """The limits that simcord leaves unchecked. It refuses long text and bad buttons itself."""
    for channel in env.backend.messages.values():
        for message in channel.values():
            if message.author_id != env.backend.bot_user.id:
                continue
            assert len(message.content.encode("utf-16-le")) <= 2 * 2000
            assert not message.mention_everyone
            for file in message.attachments:
                assert file["size"] <= 10 * 2**20
                assert len(file.get("description") or "") <= 1024
                assert file.get("description") or not file["filename"].endswith((".png", ".gif"))
