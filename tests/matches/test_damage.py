"""A match whose record cannot be read is set aside, and troubles no other."""

import pytest

from bot.matches.model.access import Audience
from bot.matches.model.conditions import TimeControl
from bot.matches.service.requests import DamagedMatch
from tests.matches.room import ALICE, BOB, MOD, actor_at


async def nobody_left(_):
    return False


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE actions SET kind = 'raccoon' WHERE version = 2 AND",
        "UPDATE actions SET kind = 'forfeit' WHERE version = 2 AND",
        "UPDATE actions SET detail = '24/1/3' WHERE version = 2 AND",
        "UPDATE actions SET detail = '' WHERE version = 1 AND",
        "UPDATE actions SET detail = CAST(x'ff' AS TEXT) WHERE",
        "UPDATE actions SET detail = x'31' WHERE version = 2 AND",
        "UPDATE matches SET status = 'offered', variant = 'x' WHERE id = 1 -- ",
        "UPDATE matches SET black_id = 999 WHERE id = 1 -- ",
        "DELETE FROM actions WHERE version = 1 AND",
        "DELETE FROM actions WHERE version = 2 AND",
    ],
)
async def test_it_is_a_clear_fault_and_a_moderator_frees_the_channel(room, errors_logged, harm):
    damaged = await room.take_turn(await room.start(time=TimeControl(120)))
    sound = await room.start(time=TimeControl(120))
    await room.core.database.write(f"{harm} match_id = {damaged.id}")
    await room.restart()
    room.shown.clear()
    await room.wait(160)
    assert [match_id for match_id, *_ in room.shown] == [sound.id]

    def abort(player):
        request, actor = room.request(player, damaged), actor_at(player, damaged.place)
        return room.core.moderation.abort(request, actor, Audience.ACTOR, nobody_left)

    with pytest.raises(DamagedMatch):
        await room.claim(ALICE, damaged)
    with pytest.raises(DamagedMatch):
        await abort(BOB)
    await abort(MOD)
    assert await room.core.matches.open_in(damaged.place.channel_id) is None
    assert await room.rows("SELECT * FROM standings") == []
    assert {record.getMessage().partition(",")[0] for record in errors_logged} == {
        f"Match {damaged.id} is damaged"
    }
    errors_logged.clear()
