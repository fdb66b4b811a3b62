"""Changes to a server's settings and to a player's preferences."""

import asyncio

from tests.matches.room import ALICE, SERVER


async def test_changes_made_at_once_all_hold(room):
    settings = room.core.settings
    await asyncio.gather(
        settings.change_config(SERVER, lambda old: old._replace(length=7)),
        settings.change_config(SERVER, lambda old: old._replace(language="de")),
        settings.change_preferences(ALICE.id, tutor=True),
        settings.change_preferences(ALICE.id, pings=False),
    )
    await room.restart()
    config = await room.core.settings.config(SERVER)
    preferences = await room.core.settings.preferences(ALICE.id)
    assert (config.length, config.language) == (7, "de")
    assert (preferences.tutor, preferences.pings) == (True, False)
