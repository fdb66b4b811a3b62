"""Pausing and aborting."""

import pytest

from bot.backgammon.rules import Refusal, Win
from bot.matches.model.proposals import Answer, Proposal
from bot.matches.model.status import Status
from tests.matches.room import ALICE, BOB


async def say(room, player, table, *, agree):
    return await room.do(room.core.agreements.answer_whatever_waits, player, table, agree=agree)


async def ask(room, player, table, proposal):
    return await room.do(room.core.agreements.propose, player, table, proposal)


async def test_a_request_to_pause_outlasts_ones_own_move(room):
    table = await ask(room, ALICE, await room.start(), Proposal.PAUSE)
    await room.take_turn(table)
    assert (await say(room, BOB, table, agree=True)).is_paused


@pytest.mark.parametrize(
    ("player", "proposal"), [(BOB, Proposal.PAUSE), (BOB, Proposal.ABORT), (ALICE, Proposal.ABORT)]
)
async def test_any_other_request_lapses_with_a_move_and_says_so_once(room, player, proposal):
    table = await room.take_turn(await ask(room, player, await room.start(), proposal))
    assert table.proposals.latest.answer is Answer.LAPSED
    assert (await room.take_turn(table)).proposals.latest is None


@pytest.mark.parametrize("swapped_for", ["abort", "resignation"])
async def test_a_yes_meant_for_a_pause_agrees_to_nothing_else(room, swapped_for):
    table = await ask(room, BOB, await room.start(), Proposal.PAUSE)
    await say(room, BOB, table, agree=False)
    if swapped_for == "abort":
        await ask(room, BOB, table, Proposal.ABORT)
    else:
        await room.do(room.core.turns.resign, BOB, table, Win.SINGLE)
    await room.restart()
    with pytest.raises(Refusal, match="use the buttons"):
        await say(room, ALICE, table, agree=True)
    table = await room.latest(table)
    assert (table.is_open, table.match.results) == (True, ())


async def test_a_plain_request_to_abort_takes_a_plain_yes(room):
    table = await ask(room, BOB, await room.start(), Proposal.ABORT)
    assert (await say(room, ALICE, table, agree=True)).status is Status.ABORTED


@pytest.mark.parametrize("proposal", [Proposal.PAUSE, Proposal.ABORT])
async def test_a_refereed_match_is_neither_paused_nor_aborted(room, proposal):
    with pytest.raises(Refusal, match="cannot pause or abort"):
        await ask(room, BOB, await room.start(refereed=True), proposal)
