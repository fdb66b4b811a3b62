"""A channel votes on each decision against the computer."""

import asyncio
import json

import pytest

from bot.backgammon.notation import read_play
from bot.backgammon.rules import Color, Double, Level, Move, Phase, Refusal, legal_plays
from bot.features.groups.chat.voting import VoteAsker
from bot.features.groups.model.votes import PACES
from bot.features.groups.service.votes import VoteClosed, vote_conditions
from bot.matches.model.conditions import DAY, MINUTE
from bot.matches.model.place import Place
from bot.matches.model.preferences import Config
from bot.matches.model.seats import Computer
from bot.matches.model.status import Status
from bot.matches.service.challenge_options import ChallengeOptions
from bot.matches.service.proof import prove
from bot.matches.service.requests import seat_of
from tests.matches.room import ALICE, BOB, CAROL, MOD, SERVER


async def start(room, pace="live", **options):
    """The channel opens with 3-1."""
    room.dice.load(31)
    conditions = vote_conditions(ChallengeOptions(**options), Config(), PACES[pace])
    votes = room.features.groups.votes
    return await votes.start(Place(SERVER, 500), ALICE, Computer(Level.BEGINNER), conditions, 900)


def play(table, text):
    game = table.match.game
    return Move(read_play(text, game.position, game.dice, game.turn).steps)


def any_choice(table):
    game = table.match.game
    return Move(legal_plays(game.position, game.dice)[0].steps) if game.dice else None


async def vote(room, player, table, choice):
    choice = play(table, choice) if isinstance(choice, str) else choice
    request = room.request(player, table, version=table.version)
    await room.features.groups.votes.vote(request, choice)
    return await room.latest(table)


async def was_played(room, table, text):
    """Tell whether that opening play is in the log."""
    log = await room.core.matches.log(await room.latest(table))
    after = [
        table.progress.after(each).match
        for each in (log[1], log[1]._replace(action=play(table, text)))
    ]
    return after[0].game.position == after[1].game.position


async def test_votes_count_by_the_position_they_lead_to_and_can_be_changed(room):
    table = await start(room)
    await vote(room, ALICE, table, "8/5 6/5")
    await vote(room, BOB, table, "8/5 6/5")
    await vote(room, CAROL, table, "24/21/20")
    await vote(room, MOD, table, "13/10 24/23")
    await vote(room, BOB, table, "24/23/20")
    await room.wait(MINUTE - 1)
    assert (await room.latest(table)).version == table.version
    await room.wait(2)
    assert await was_played(room, table, "24/20")
    counts = await room.features.groups.votes.last_tally(await room.latest(table))
    assert [count.votes for count in counts] == [2, 1, 1]
    with pytest.raises(VoteClosed):
        await vote(room, ALICE, table, "24/20")


async def test_the_earliest_proposal_wins_a_tie_though_it_is_the_worse_play(room):
    table = await start(room)
    await vote(room, BOB, table, "6/3 6/5")
    await vote(room, ALICE, table, "8/5 6/5")
    await vote(room, BOB, table, "6/5 6/3")
    await room.wait(MINUTE + 1)
    assert await was_played(room, table, "6/3 6/5")


async def test_a_vote_closes_early_once_the_recent_voters_are_in(room):
    table = await start(room)
    await vote(room, ALICE, table, "8/5 6/5")
    await vote(room, BOB, table, "8/5 6/5")
    await room.wait(MINUTE + 1)
    table = await room.latest(table)
    assert (await vote(room, ALICE, table, any_choice(table))).version == table.version
    assert (await vote(room, BOB, table, any_choice(table))).version > table.version

    waited = []
    for _ in range(3):
        table = await room.latest(table)
        waited.append((await vote(room, ALICE, table, any_choice(table))).version == table.version)
        await room.wait(MINUTE + 1)
    assert waited == [True, True, False]


async def test_it_waits_for_a_first_vote_which_then_gets_its_whole_day(room):
    table = await start(room, "daily")
    await room.wait(7.5 * DAY)
    assert (await vote(room, BOB, table, "8/5 6/5")).version == table.version
    await room.restart(down_for=3 * DAY)
    await room.wait(DAY - 10 * MINUTE)
    assert (await room.latest(table)).version == table.version
    await room.wait(11 * MINUTE)
    assert await was_played(room, table, "8/5 6/5")
    await room.wait(9 * DAY)
    assert (await room.latest(table)).status is Status.EXPIRED


async def test_the_cube_is_voted_on_and_the_dice_can_be_checked(room):
    table = await vote(room, ALICE, await start(room, length=3), "8/5 6/5")
    await room.wait(MINUTE + 1)
    table = await room.latest(table)
    assert table.match.game.phase is Phase.TO_ROLL
    table = await vote(room, ALICE, table, None)
    assert table.match.game.dice
    with pytest.raises(Refusal, match="not one of the choices"):
        await vote(room, BOB, table, Double())
    table = await room.core.moderation.call_off(table.id)
    assert prove(table, await room.core.matches.log(table)).wrong == [1]  # the loaded opening


async def test_no_voter_acts_alone(room):
    table, turns = await start(room), room.core.turns
    for attempt in (
        turns.move(room.request(ALICE, table), "8/5 6/5"),
        turns.forfeit(room.request(ALICE, table)),
    ):
        with pytest.raises(Refusal, match="played by vote"):
            await attempt


async def test_a_vote_during_the_computers_turn_is_told_so_or_waits_until_that_turn_is_saved(
    room, monkeypatch
):
    table, store = await start(room), room.core.matches
    await vote(room, ALICE, table, "8/5 6/5")
    saving, may_save, write = asyncio.Event(), asyncio.Event(), store.write

    async def slow_write(tx, old, *rest, **options):
        if old.to_act is Color.WHITE:
            with pytest.raises(Refusal, match="not your turn"):
                seat_of(old, room.request(ALICE, old))
            saving.set()
            await may_save.wait()
        return await write(tx, old, *rest, **options)

    monkeypatch.setattr(store, "write", slow_write)
    closing = asyncio.create_task(room.wait(MINUTE + 1))
    await saving.wait()
    asking = asyncio.create_task(VoteAsker(room.features.groups.votes, store).open_to(BOB.id, 500))
    await asyncio.sleep(0)
    may_save.set()
    question, _ = await asyncio.gather(asking, closing)
    assert question.about.version == (await room.latest(table)).version > table.version


async def test_each_voter_is_judged_on_their_own_votes_whether_or_not_they_won(room):
    table, reviews = await start(room), room.features.groups.own_reviews
    await vote(room, ALICE, table, "8/5 6/5")
    await vote(room, BOB, table, "6/3 6/5")
    with pytest.raises(Refusal, match="once it is over"):
        await reviews.review(table.id, BOB.id)
    await room.wait(MINUTE + 1)
    await room.core.moderation.call_off(table.id)
    alices, bobs, carols = [await reviews.review(table.id, each.id) for each in (ALICE, BOB, CAROL)]
    assert (alices.players[Color.BLACK].decisions, alices.mistakes) == (1, ())
    assert bobs.players[Color.BLACK].decisions == len(bobs.mistakes) == 1
    assert carols is None


async def test_an_erased_voter_is_not_waited_for_and_their_votes_were_in_their_export(room):
    table, privacy = await start(room), room.features.privacy
    await vote(room, ALICE, table, "8/5 6/5")
    await vote(room, BOB, table, "24/20")
    await room.wait(MINUTE + 1)
    assert len(json.loads(await privacy.export(BOB.id))["vote_game_votes"]) == 1
    await privacy.erase(BOB.id, 901)
    assert json.loads(await privacy.export(BOB.id))["vote_game_votes"] == []
    table = await room.latest(table)
    assert (await vote(room, ALICE, table, any_choice(table))).version > table.version


async def test_a_voter_carries_on_a_game_that_lost_its_channel(room):
    async def nobody(member_id):
        return None

    table = await vote(room, BOB, await start(room, "daily"), "8/5 6/5")
    await room.core.stranded.channel_lost(500, was_public=True)
    table = await room.do(room.core.stranded.carry_on, BOB, table, Place(SERVER, 501), nobody)
    assert table.place.channel_id == 501
    await room.wait(DAY + MINUTE)
    assert await was_played(room, table, "8/5 6/5")
