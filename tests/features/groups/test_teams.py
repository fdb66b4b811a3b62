"""Two teams gather on a card, and any member acts for theirs."""

import asyncio
import json
import re
from pathlib import Path

import pytest

import bot
from bot.backgammon.rules import BACKGAMMON, Color, Refusal, Terms, Win
from bot.matches.model.conditions import DAY, Conditions, TimeControl
from bot.matches.model.place import Place
from bot.matches.model.records import Record
from bot.matches.model.seats import Player, Team, name_of
from bot.matches.model.status import Status
from bot.matches.service.requests import Stale
from bot.matches.store import results
from tests.matches.room import ALICE, BOB, CAROL, MOD, SERVER

DAVE = Player(21, "Dave")


async def open_card(room, length=7):
    conditions = Conditions(Terms(length=length), time=TimeControl(DAY))
    return await room.features.groups.teams.open(Place(SERVER, 500), ALICE, conditions, 900)


async def start(room, length=7):
    """Alice and Carol open with 3-1 against Bob and Dave."""
    teams, card = room.features.groups.teams, await open_card(room, length)
    for player, color in ((CAROL, Color.BLACK), (BOB, Color.WHITE), (DAVE, Color.WHITE)):
        await room.do(teams.join, player, card, color)
    room.dice.load(31)
    return await room.do(teams.start, BOB, card)


async def test_people_join_change_sides_and_leave_across_a_restart(room):
    teams, card = room.features.groups.teams, await open_card(room)
    with pytest.raises(Refusal, match="at least one player"):
        await room.do(teams.start, ALICE, card)
    for player in (BOB, CAROL, DAVE):
        await room.do(teams.join, player, card, Color.BLACK)
    with pytest.raises(Refusal, match="full"):
        await room.do(teams.join, MOD, card, Color.BLACK)
    await room.do(teams.join, BOB, card, Color.WHITE)
    await room.do(room.core.challenges.withdraw, ALICE, card)
    await room.restart()
    teams = room.features.groups.teams
    with pytest.raises(Refusal, match="Join first"):
        await room.do(teams.start, ALICE, card)
    table = await room.do(teams.start, DAVE, card)
    assert table.seats == (Team((CAROL, DAVE)), Team((BOB,)))
    assert table.seed == card.seed
    with pytest.raises(Refusal, match="already begun"):
        await room.do(teams.join, MOD, card, Color.WHITE)


async def test_a_card_that_everyone_leaves_frees_its_channel(room):
    card = await room.do(room.core.challenges.withdraw, ALICE, await open_card(room))
    assert card.status is Status.WITHDRAWN
    await room.restart()
    assert (await room.latest(card)).status is Status.WITHDRAWN
    assert await room.core.matches.open_in(500) is None


async def test_of_two_members_who_act_at_once_the_first_counts_and_is_recorded(room):
    table = await start(room)
    first, second = await asyncio.gather(
        room.core.turns.move(room.request(CAROL, table, version=table.version), "8/5 6/5"),
        room.core.turns.move(room.request(ALICE, table, version=table.version), "24/20"),
        return_exceptions=True,
    )
    assert isinstance(second, Stale)
    assert [entry.member for entry in await room.core.matches.log(first)] == [None, 1]


async def test_resigning_the_match_takes_the_whole_team_and_playing_on_forgets_it(room):
    turns, table = room.core.turns, await start(room)
    assert (await room.do(turns.forfeit, ALICE, table)).is_open
    with pytest.raises(Refusal, match="asked already"):
        await room.do(turns.forfeit, ALICE, table)
    await room.do(turns.move, CAROL, table, "8/5 6/5")
    assert (await room.do(turns.forfeit, CAROL, table)).is_open
    await room.restart()
    table = await room.do(room.core.turns.forfeit, ALICE, table)
    assert table.match.winner is Color.WHITE

    records = room.features.records
    assert await records.in_teams(SERVER, DAVE.id, BACKGAMMON) == {"teams": Record(1, 0)}
    assert await records.in_teams(SERVER, ALICE.id, BACKGAMMON) == {"teams": Record(0, 1)}
    for personal in ("standings", "rating_changes", "careers"):
        assert await room.rows(f"SELECT * FROM {personal}") == []


async def test_a_teammate_has_a_day_to_object_to_resigning(room):
    turns, table = room.core.turns, await start(room)
    await room.do(turns.forfeit, BOB, table)
    with pytest.raises(Refusal, match="Nobody in your team"):
        await room.do(turns.play_on, ALICE, table)
    await room.do(turns.play_on, DAVE, table)
    await room.wait(DAY + 1)
    assert (await room.do(turns.forfeit, BOB, table)).is_open
    await room.wait(DAY - 60)
    await room.restart()
    with pytest.raises(Refusal, match="still have time"):
        await room.do(room.core.turns.forfeit, BOB, table)
    await room.wait(120)
    assert (await room.do(room.core.turns.forfeit, BOB, table)).match.winner is Color.BLACK


async def test_one_member_can_give_up_a_game_but_not_the_last_one(room):
    turns, table = room.core.turns, await start(room, length=4)
    room.dice.load(31)
    table = await room.do(turns.resign, ALICE, table, Win.BACKGAMMON)
    assert table.match.score == (0, 3)
    assert (await room.do(turns.resign, ALICE, table, Win.SINGLE)).version == table.version


async def test_a_team_plays_on_without_an_erased_member_and_loses_without_any(room):
    privacy, table = room.features.privacy, await start(room)
    await room.do(room.core.turns.move, CAROL, table, "8/5 6/5")
    (carols,), (alices,) = [
        json.loads(await privacy.export(each.id))["matches"] for each in (CAROL, ALICE)
    ]
    assert carols["your_actions"].startswith("move") and alices["your_actions"] is None

    await privacy.erase(CAROL.id, 901)
    table = await room.latest(table)
    assert table.is_open and name_of(table.seats[Color.BLACK]) == "Team Alice & Anonymous"
    await privacy.erase(ALICE.id, 902)
    assert (await room.latest(table)).match.winner is Color.WHITE


async def test_a_team_whose_members_are_erased_at_once_loses(room):
    privacy, table = room.features.privacy, await start(room)
    await asyncio.gather(privacy.erase(CAROL.id, 901), privacy.erase(ALICE.id, 902))
    assert (await room.latest(table)).match.winner is Color.WHITE


async def test_a_wish_to_resign_goes_with_an_erased_member(room):
    table = await room.do(room.core.turns.forfeit, ALICE, await start(room))
    assert table.seats[Color.BLACK].resigning
    await room.features.privacy.erase(ALICE.id, 901)
    table = await room.latest(table)
    assert table.is_open and not table.seats[Color.BLACK].resigning


async def test_each_member_is_drilled_on_their_own_mistakes(room):
    turns, table = room.core.turns, await start(room)
    await room.do(turns.move, CAROL, table, "6/3 6/5")
    await room.do(turns.forfeit, BOB, table)
    table = await room.do(turns.forfeit, DAVE, table)
    drills = room.features.training.drills
    assert (await drills.queue(SERVER, CAROL.id)).due == 1
    assert (await drills.queue(SERVER, ALICE.id)).due == 0


async def test_the_engine_keeps_quiet_about_a_board_that_teams_are_playing(room):
    table = await room.do(room.core.turns.move, CAROL, await start(room), "6/3 6/5")
    with pytest.raises(Refusal, match="played without hints"):
        await room.features.coach.table_to_hint(room.request(BOB, table))
    with pytest.raises(Refusal, match="cannot help with it"):
        await room.features.coach.hint(SERVER, table.match, BOB.id)


async def test_a_moderator_voids_a_team_match_out_of_the_teams_record(room):
    table = await start(room)
    await room.do(room.core.turns.forfeit, BOB, table)
    table = await room.do(room.core.turns.forfeit, DAVE, table)
    assert (await results.find(room.core.database, table.id)).sides == table.seats
    await room.void(table)
    assert await room.features.records.in_teams(SERVER, ALICE.id, BACKGAMMON) == {}


async def test_any_member_finds_a_match_that_lost_its_channel(room):
    table = await start(room)
    await room.core.stranded.channel_lost(500, was_public=True)
    assert await room.core.stranded.of_player(SERVER, CAROL.id) == [table.id]


def test_a_teams_name_fits_where_a_persons_does():
    names = ["Maximiliana von Hohenzollern-Sig", "W" * 32, "Ann", "Bob"]
    long, longer, ann, bob = (Player(n, name) for n, name in enumerate(names, 1))
    assert name_of(Team((ann, bob))) == "Team Ann & Bob"
    assert name_of(Team((long, longer, ann, bob))) == "Team Maximiliana +3"
    assert name_of(Team((longer, ann))) == f"Team {'W' * 24} +1"


def test_only_the_match_core_reads_the_pair_of_player_ids():
    root = Path(bot.__file__).parent
    readers = [
        p for p in root.rglob("*.py") if re.search("black_id|white_id", p.read_text("utf-8"))
    ]
    assert {path.relative_to(root).parts[0] for path in readers} == {"matches"}
