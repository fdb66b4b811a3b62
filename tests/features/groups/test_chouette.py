"""A chouette in the service: its waits, its seats and its records."""

import json
import os
import random
from contextlib import suppress
from functools import partial
from itertools import permutations

import pytest

from bot.backgammon.rules import (
    BACKGAMMON,
    Double,
    Drop,
    Format,
    Level,
    Phase,
    Refusal,
    Take,
    Terms,
    Win,
    legal_plays,
    replay,
)
from bot.matches.model.conditions import DAY, Conditions, TimeControl
from bot.matches.model.place import Place
from bot.matches.model.seats import Computer, Player
from bot.matches.model.status import Status
from tests.matches.room import ALICE, BOB, CAROL, SERVER
from tests.moves import typed

DAVE, ERIN = Player(21, "Dave"), Player(22, "Erin")
TERMS = Terms(BACKGAMMON, Format.SESSION, 0, crawford=False, jacoby=True, chouette=True)
TURN, SHORT_WAIT = 180, 30


@pytest.fixture(autouse=True)
def seated_as_they_joined(monkeypatch):
    monkeypatch.setattr("bot.backgammon.dice.order", lambda _seed, count, _id: list(range(count)))


async def start(room, others=(BOB, CAROL, DAVE), computer=None):
    """Alice is the box, and has played 3-1. The captain has played 2-1, if that is a person."""
    chouettes, conditions = (
        room.features.groups.chouettes,
        Conditions(TERMS, time=TimeControl(TURN)),
    )
    card = await chouettes.open(Place(SERVER, 500), ALICE, conditions, 900, computer)
    for player in others:
        await room.do(chouettes.join, player, card)
    room.dice.load(31, 21)
    table = await room.do(
        room.core.turns.move, ALICE, await room.do(chouettes.start, ALICE, card), "8/5 6/5"
    )
    if computer:
        return table
    await room.do(room.core.turns.roll, BOB, table)
    return await room.do(room.core.turns.move, BOB, table, "13/10")


async def say(room, table, *actions):
    for player, action in actions:
        table = await room.do(room.core.turns.say, player, table, action)
    return table


async def move(room, table):
    game = table.match.game
    play = typed(game, legal_plays(game.position, game.dice)[0].steps)
    return await room.do(room.core.turns.move, table.seats[table.to_act], table, play)


async def points_table(room):
    return dict(await room.rows("SELECT player_id, value FROM standings WHERE ladder = 'points'"))


async def test_answers_stay_unseen_across_a_restart_and_silence_follows_the_captain(room):
    table = await say(room, await start(room), (ALICE, Double()))
    shown = len(room.shown)
    table = await say(room, table, (CAROL, Drop()), (CAROL, Take()), (BOB, Drop()))
    assert (len(room.shown), table.chouette.scores) == (shown, (0, 0, 0, 0))
    await room.wait(SHORT_WAIT - 1)
    assert (await room.latest(table)).awaited_members == [3]
    await room.restart()
    await room.wait(SHORT_WAIT + 60)
    table = await room.latest(table)
    assert table.chouette.scores == (2, -1, 0, -1)
    assert table.seats == (ALICE, CAROL) and table.match.game.phase is Phase.TO_MOVE
    assert table.clock.turn_left == TURN


async def test_a_stop_waits_briefly_and_lets_one_member_double_alone(room):
    chouettes, table = room.features.groups.chouettes, await start(room)
    for player in (CAROL, DAVE):
        await room.do(chouettes.ask_for_stop, player, table)
    table = await move(room, await say(room, table, (ALICE, None)))
    table = await say(room, table, (BOB, None), (CAROL, Double()))
    await room.wait(SHORT_WAIT + 1)
    table = await say(room, table, (ALICE, Drop()))
    assert table.chouette.scores == (-1, 0, 1, 0)
    assert table.awaited_members == [1] and table.match.game.dice
    assert not any(stake.wants_stop for stake in table.chouette.stakes)


async def test_members_double_with_the_captain_who_takes_the_box_by_winning(room):
    chouettes, table = room.features.groups.chouettes, await start(room)
    await room.do(chouettes.follow, DAVE, table, False)
    await room.do(chouettes.join, ERIN, table)
    table = await move(room, await say(room, table, (ALICE, None)))
    table = await say(room, table, (BOB, Double()), (ALICE, Drop()))
    assert table.seats == (ALICE, DAVE)
    table = await say(room, await move(room, table), (ALICE, Double()), (DAVE, Drop()))
    assert table.chouette.scores == (-1, 1, 1, -1, 0)
    assert table.chouette.line == (1, 2, 3, 0, 4)

    table = await room.do(room.core.turns.stop, ERIN, table)
    assert table.status is Status.FINISHED
    assert await points_table(room) == {ALICE.id: -1, BOB.id: 1, CAROL.id: 1, DAVE.id: -1}
    records = room.features.records
    stats = await records.stats(SERVER, ALICE.id, BACKGAMMON)
    assert (stats.points, stats.point_games) == (-1, (1, 2))
    assert await records.game_scores(DAVE.id, [table.id]) == {table.id: [-1]}
    assert len(json.loads(await room.features.privacy.export(ALICE.id))["chouette_games"]) == 3
    await room.void(table)
    assert await points_table(room) == {}
    assert (await records.stats(SERVER, ALICE.id, BACKGAMMON)).points == 0


async def test_an_absent_captain_is_replaced_and_an_absent_box_is_claimed_against(room):
    table = await move(room, await say(room, await start(room), (ALICE, None)))
    await room.wait(TURN + 1)
    table = await room.latest(table)
    assert table.seats == (ALICE, CAROL) and table.clock.turn_left == TURN
    table = await move(room, await say(room, table, (CAROL, None)))
    with pytest.raises(Refusal, match="still has time"):
        await room.claim(DAVE, table)
    await room.wait(TURN + 1)
    table = await room.claim(DAVE, table)
    assert table.chouette.scores == (-3, 1, 1, 1)
    assert table.is_open and table.chouette.line == (2, 3)


async def test_a_dropped_cube_counts_although_the_first_game_is_abandoned(room):
    table = await start(room, (BOB, CAROL))
    table = await say(room, table, (ALICE, Double()), (BOB, Take()), (CAROL, Drop()))
    await room.wait(TURN + 1)
    await room.wait(8 * DAY)
    assert (await room.latest(table)).status is Status.FINISHED
    assert await points_table(room) == {ALICE.id: 1, CAROL.id: -1}


async def test_anyone_can_claim_for_a_computer_in_the_box(room, monkeypatch):
    monkeypatch.setattr("bot.backgammon.dice.order", lambda *_: [1, 0, 2])
    chouettes, conditions = (
        room.features.groups.chouettes,
        Conditions(TERMS, time=TimeControl(TURN)),
    )
    card = await chouettes.open(Place(SERVER, 500), ALICE, conditions, 900, Computer(Level.MASTER))
    await room.do(chouettes.join, BOB, card)
    room.dice.load(13, 21)
    table = await move(room, await room.do(chouettes.start, ALICE, card))
    await room.do(chouettes.leave, BOB, table, at_once=True)
    await room.do(chouettes.join, CAROL, table)
    await room.wait(TURN + 1)
    table = await room.latest(table)
    assert table.to_call(table.to_act.opponent).members == (CAROL,)
    with pytest.raises(Refusal, match="your turn"):
        await room.claim(ALICE, table)
    assert (await room.claim(CAROL, table)).chouette.scores == (-1, 2, -1, 0)


async def test_only_the_captain_moves_and_nobody_resigns_for_the_others(room):
    turns, table = room.core.turns, await start(room)
    with pytest.raises(Refusal, match="not your turn"):
        await say(room, table, (CAROL, Double()))
    table = await say(room, await move(room, await say(room, table, (ALICE, None))), (BOB, None))
    with pytest.raises(Refusal, match="Only the box and the captain"):
        await room.do(turns.move, CAROL, table, "13/8")
    for refused in (
        room.do(turns.forfeit, BOB, table),
        room.do(turns.resign, BOB, table, Win.SINGLE),
    ):
        with pytest.raises(Refusal, match="cannot do that in a chouette"):
            await refused


async def test_the_engine_keeps_quiet_about_the_board_whatever_the_members_cube(room):
    coach, table = room.features.coach, await start(room)
    table = await say(room, table, (ALICE, Double()))
    for player in (ALICE, BOB, CAROL):
        with pytest.raises(Refusal, match="played without hints"):
            await coach.table_to_hint(room.request(player, table))
    with pytest.raises(Refusal, match="cannot help with it"):
        await coach.hint(SERVER, table.chouette.stakes[1].game_on(table.match), CAROL.id)


async def test_erased_players_leave_and_the_chouette_ends_with_too_few(room):
    privacy, table = room.features.privacy, await start(room)
    await privacy.erase(BOB.id, 901)
    assert (await room.latest(table)).seats == (ALICE, CAROL)
    await privacy.erase(ALICE.id, 902)
    assert (await room.latest(table)).chouette.scores == (-3, 1, 1, 1)
    table = await room.do(room.features.groups.chouettes.leave, DAVE, table, at_once=False)
    assert table.status is Status.FINISHED
    assert await points_table(room) == {CAROL.id: 1, DAVE.id: 1}


async def test_the_team_loses_at_once_when_the_last_of_its_members_is_erased(room):
    privacy, table = room.features.privacy, await start(room, (BOB, CAROL))
    await room.do(room.features.groups.chouettes.join, DAVE, table)
    await privacy.erase(BOB.id, 901)
    await privacy.erase(CAROL.id, 902)
    table = await room.latest(table)
    assert table.chouette.scores == (2, -1, -1, 0)
    assert table.seats == (ALICE, DAVE)


@pytest.mark.parametrize("order", list(permutations(["Bob leaves", "Carol leaves", "erasure"])))
async def test_a_member_who_may_come_back_is_captain_before_an_erased_one(room, order):
    table = await start(room, (BOB, CAROL))
    leave = partial(room.do, room.features.groups.chouettes.leave, at_once=True)
    for step in order:
        if step == "erasure":
            await room.features.privacy.erase(BOB.id, 901)
        elif step == "Carol leaves":
            await leave(CAROL, table)
        elif (await room.latest(table)).involves(BOB.id):
            await leave(BOB, table)
    table = await room.latest(table)
    assert table.seats == (ALICE, CAROL) and table.chouette.scores == (0, 0, 0)


async def test_the_team_loses_when_a_drop_leaves_only_an_erased_member(room):
    table = await say(room, await start(room, (BOB, CAROL)), (ALICE, Double()), (BOB, Take()))
    await room.features.privacy.erase(BOB.id, 901)
    table = await say(room, await room.latest(table), (CAROL, Drop()))
    assert table.chouette.scores == (7, -6, -1)
    assert table.seats == (ALICE, CAROL)


async def test_the_computer_is_captain_and_its_points_stay_out_of_the_table(room):
    table = await start(room, (BOB,), Computer(Level.MASTER))
    assert table.awaited_members == [0]
    table = await say(room, table, (ALICE, Double()))
    assert table.awaited_members == [2]
    table = await say(room, table, (BOB, Drop()))
    assert table.chouette.in_play[0].cube.value == 2
    await room.do(room.core.turns.stop, BOB, table)
    await room.wait(TURN + 1)
    table = await room.claim(BOB, table)
    assert table.chouette.scores == (-5, 6, -1)
    assert await points_table(room) == {ALICE.id: 1, BOB.id: -1}


async def test_each_member_is_drilled_on_their_own_cube(room):
    table = await say(
        room, await start(room), (ALICE, Double()), (BOB, Take()), (CAROL, Drop()), (DAVE, Take())
    )
    await room.do(room.core.turns.stop, BOB, table)
    await room.wait(TURN + 1)
    await room.claim(BOB, table)
    drills = room.features.training.drills
    assert (await drills.queue(SERVER, CAROL.id)).first.match.game.phase is Phase.DOUBLED
    assert (await drills.queue(SERVER, DAVE.id)).due == 0
    assert (await drills.queue(SERVER, ALICE.id)).due == 1


@pytest.mark.parametrize("seed", range(int(os.environ.get("CHOUETTE_FUZZ", "1"))))
@pytest.mark.long
async def test_whatever_members_do_the_game_waits_for_someone_and_is_stored_whole(room, seed):
    chance, people = random.Random(seed), [ALICE, BOB, CAROL, DAVE, ERIN]
    table = await start(room, (BOB, CAROL), None if seed % 2 else Computer(Level.BEGINNER))
    chouettes = room.features.groups.chouettes
    for _ in range(120):
        anyone, awaited = chance.choice(people), table.members[table.awaited_members[0]]
        action = chance.choice([None, None, Double(), Take(), Take(), Drop()])
        steps = {
            partial(move, room, table): 12 if table.match.game.dice else 0,
            partial(say, room, table, (awaited, action)): 0 if table.match.game.dice else 20,
            partial(say, room, table, (anyone, action)): 3,
            partial(room.do, chouettes.join, anyone, table): 4,
            partial(room.do, chouettes.leave, anyone, table, at_once=chance.random() < 0.5): 1,
            partial(room.do, chouettes.ask_for_stop, anyone, table): 2,
            partial(room.claim, anyone, table): 1,
            partial(room.wait, chance.choice([SHORT_WAIT, TURN]) + 1): 2,
        }
        with suppress(Refusal):
            await chance.choices(list(steps), list(steps.values()))[0]()
        table = await room.latest(table)
        assert await room.core.matches.rows.load(table.id) == table
        if not table.is_open:
            break
        assert table.awaited_members and not table.awaits_computer
    if table.is_open:
        for _ in people:
            await room.wait(TURN + SHORT_WAIT)
        await room.wait(8 * DAY)
        table = await room.latest(table)
    for member, score in enumerate(table.chouette.scores):
        start_of, actions, _own = await room.core.matches.session(table, member)
        own, others = replay(start_of, actions).score
        assert not table.is_open and own - others == score
    assert len(await room.core.matches.games(table)) == table.match.game_number
