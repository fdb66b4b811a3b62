import pytest

from tests.matches.room import Room


@pytest.fixture
async def room(tmp_path, errors_logged, quick_database, reused_workers):
    room = Room(tmp_path / "bot.db")
    await room.open()
    yield room
    await room.close()
