"""What holds of a stored tournament whatever its organiser enters, corrects or cancels."""

import json
import random
import sqlite3
from contextlib import closing, suppress
from itertools import count

import pytest

from bot.backgammon.rules import BACKGAMMON, Refusal, Terms
from bot.features.tournaments.model.edition import Stage, TournamentSetup
from bot.features.tournaments.model.progress import without_opponent
from bot.features.tournaments.model.state import Decision, System
from bot.features.tournaments.service.scorekeeping import Ruling
from bot.matches.model.conditions import Conditions
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from tests.fresh_ratings import wrong_ratings
from tests.matches.room import MOD, SERVER, actor_at

BY = actor_at(MOD, Place(SERVER, 1))


async def act(tournaments, edition, chance, event_id):
    played = [p for p in edition.tournament.pairings if p.second is not None]
    waiting, luck = edition.tournament.undecided, chance.random()
    if luck < 0.05:
        await tournaments.entries.remove(edition.id, chance.choice(edition.entrants).id, BY)
        return
    pairing = chance.choice(waiting if waiting and luck < 0.7 else played[-3:])
    winner, loser = (edition.entrants[seed].id for seed in chance.sample(pairing.players, 2))
    score = (5, chance.randrange(5)) if chance.random() < 0.8 else None
    ruling = Ruling(winner, loser, pairing.round + 1, score=score)
    await tournaments.scorekeeping.rule(edition.id, ruling, BY, event_id)


def check(database, edition):
    """No handler takes the news out of the outbox here, so all of it is still there."""
    assert list(wrong_ratings(database)) == []
    sql = "SELECT count(*) FROM matches WHERE status = 'finished' AND channel_id = ?"
    ((rated,),) = database.execute(sql, (edition.place.channel_id,))
    results = [p.result.decision for p in edition.tournament.pairings if p.result]
    assert rated == results.count(Decision.PLAYED)

    sql = "SELECT details FROM outbox WHERE kind = 'tournament news' AND subject = ? ORDER BY id"
    crowned, told = set(), set()
    for news in (json.loads(details) for (details,) in database.execute(sql, (edition.id,))):
        if news["kind"] == "champion":
            crowned |= {news["player"]} - {None}
        elif news["kind"] == "uncrowned":
            crowned.remove(news["other"])
        told |= {(news["round"], "table", table) for table in news["tables"]}
        told |= {(news["round"], "free", seed) for seed in news["free"]}
    assert crowned == {edition.champion} - {None}
    for pairing in edition.tournament.undecided:
        assert (pairing.round, "table", pairing.table) in told
        for seed in without_opponent(edition.tournament, pairing.round):
            assert (pairing.round, "free", seed) in told


@pytest.mark.parametrize(("system", "lives"), [*((s, 1) for s in System), (System.KNOCKOUT, 2)])
@pytest.mark.long
async def test_a_match_is_rated_once_one_champion_stands_and_everyone_is_told(room, system, lives):
    tournaments, event_ids = room.features.tournaments, count(1)
    conditions = Conditions(Terms(BACKGAMMON, length=5))
    for size in (2, 3, 5):
        chance = random.Random(size)
        setup = TournamentSetup(f"Cup {size}", system, conditions, lives, real_boards=True)
        edition = await tournaments.organising.create(
            Place(SERVER, size), setup, BY, next(event_ids)
        )
        for number in range(size):
            await tournaments.entries.join(edition.id, Player(100 + number, f"P{number}"))
        await tournaments.organising.start(edition.id, BY)
        edition = await tournaments.lookup.find(edition.id)
        for _step in range(5 * size):
            with suppress(Refusal):
                await act(tournaments, edition, chance, next(event_ids))
            await room.settle()
            edition = await tournaments.lookup.find(edition.id)
            with closing(sqlite3.connect(room.path)) as database:
                check(database, edition)
        assert any(p.result and p.result.score for p in edition.tournament.pairings) or size == 2
        if edition.stage is Stage.RUNNING:
            await tournaments.organising.cancel(edition.id, BY)
            assert (await tournaments.lookup.find(edition.id)).tournament == edition.tournament
