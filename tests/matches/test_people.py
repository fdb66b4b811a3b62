"""Names that change, and people who erase their data."""

import asyncio

import pytest

from bot.backgammon.rules import Refusal, Terms
from bot.matches.model.conditions import Conditions
from bot.matches.model.place import Place
from bot.matches.model.status import Status
from tests.matches.room import ALICE, BOB, CAROL, SERVER


async def test_both_new_names_hold_when_one_was_taken_in_another_match(room):
    here, there = await room.start((ALICE, BOB)), await room.start((BOB, CAROL))
    turns = room.core.turns
    await room.do(turns.move, BOB._replace(name="Robert"), there, "8/5 6/5")
    here = await room.do(turns.move, ALICE._replace(name="Alicia"), here, "8/5 6/5")
    assert here.names == ("Alicia", "Robert")
    await room.restart()
    assert (await room.latest(here)).names == ("Alicia", "Robert")


@pytest.mark.parametrize("erased", [ALICE, BOB])
@pytest.mark.parametrize("opponent", [BOB, None])
@pytest.mark.parametrize("head_start", [-3, -1, 0, 1, 3])
async def test_accepting_and_erasing_together_leave_nothing_open_and_no_id(
    room, erased, opponent, head_start
):
    core = room.core
    challenge = await core.challenges.challenge(
        Place(SERVER, 5), ALICE, opponent, Conditions(Terms()), 500
    )

    async def after(reads, work):
        for _ in range(reads):
            await core.database.rows("SELECT 1")
        return await work

    accept = after(-head_start, core.challenges.accept(room.request(BOB, challenge)))
    erase = after(head_start, room.features.privacy.erase(erased.id, 501))
    accepted, failure = await asyncio.gather(accept, erase, return_exceptions=True)
    assert failure is None
    item = await room.latest(challenge)
    if isinstance(accepted, Refusal):
        assert item.is_open == (erased is BOB and opponent is None)
    else:
        assert (item.status, item.seats[item.match.winner].id > 0) == (Status.FINISHED, True)
    assert not item.involves(erased.id)
    ids = "SELECT black_id FROM matches UNION SELECT white_id FROM matches UNION "
    ids += "SELECT player_id FROM players UNION SELECT player_id FROM standings"
    assert (erased.id,) not in await room.rows(ids)


async def test_a_request_cannot_seat_someone_who_was_erased_since_it_began(room):
    await room.start()
    with room.core.player_locks.acting(ALICE.id):
        await asyncio.create_task(room.features.privacy.erase(BOB.id, 501))
        with pytest.raises(Refusal, match="erased"):
            await room.start()
    assert (BOB.id,) not in await room.rows("SELECT player_id FROM players")
