"""The last rounds of the largest league, which has 8,128 pairings by then."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from benchmarks.measures import Targets, ms
from bot.backgammon.engine import Engine
from bot.backgammon.rules import Terms
from bot.features.services import Features
from bot.features.tournaments.chat.cards import tournament_card
from bot.features.tournaments.model import progress
from bot.features.tournaments.model.edition import TournamentSetup
from bot.features.tournaments.model.state import MOST_PLAYERS, Decision, Result, System
from bot.features.tournaments.service.scorekeeping import Ruling
from bot.matches.core import Core
from bot.matches.model.conditions import Conditions
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.runtime.uptime import Time
from tests.matches.room import MOD, actor_at

_MOST_DELAY = 0.25
_HOST = actor_at(MOD, Place(1, 2))


@asynccontextmanager
async def _watching(what: str, targets: Targets) -> AsyncIterator[None]:
    gaps = [0.0]

    async def tick() -> None:
        while True:
            before = time.perf_counter()
            await asyncio.sleep(0.001)
            gaps.append(time.perf_counter() - before)

    began, ticking = time.perf_counter(), asyncio.create_task(tick())
    await asyncio.sleep(0)
    yield
    await asyncio.sleep(0.002)
    ticking.cancel()
    targets.report(
        f"{what}: {time.perf_counter() - began:.2f} s, holding the event loop for {ms(max(gaps))}",
        f"no more than {ms(_MOST_DELAY)} at a time",
        max(gaps) <= _MOST_DELAY,
    )


async def _league_near_its_end(core: Core) -> int:
    cups = Features(core).tournaments
    setup = TournamentSetup("League", System.LEAGUE, Conditions(Terms()))
    league = (await cups.organising.create(_HOST.place, setup, _HOST, 1)).id
    for number in range(MOST_PLAYERS):
        await cups.entries.join(league, Player(100 + number, f"Player {number}"))
    await cups.organising.start(league, _HOST)
    store = cups.entries._store
    for _ in range(MOST_PLAYERS - 3):
        async with store.locked(league) as old:
            won = [
                pairing._replace(result=Result(Decision.PLAYED, pairing.first, (5, 2)))
                for pairing in old.tournament.undecided
            ]
            await store.save(old, replace(old, tournament=progress.decide(old.tournament, *won)))
    await core.database.write("DELETE FROM outbox")
    return league


async def late_rounds(folder: Path, targets: Targets) -> None:
    def new_service() -> Core:
        return Core(folder / "league.db", Engine(), Time(time.time, time.monotonic))

    await (core := new_service()).open()
    league = await _league_near_its_end(core)
    await core.close()
    await (core := new_service()).open()
    cups = Features(core).tournaments
    async with _watching("A league of 128 in round 126, loaded and drawn", targets):
        edition = await cups.lookup.find(league)
        await tournament_card(edition, [], can_attach=True)
    async with _watching("Its 64 results, and the next round's draw", targets):
        for fixture in edition.waiting:
            winner, loser = edition.players(fixture)
            await cups.scorekeeping.rule(league, Ruling(winner.id, loser.id), _HOST, fixture.id)
    async with _watching("The 64 invitations of its last round", targets):
        for fixture in (await cups.lookup.find(league)).waiting:
            await cups.lookup.find(league)
            await cups.fixtures.thread_opened(league, fixture.id, fixture.id)
            await cups.fixtures.invited(league, fixture.id, fixture.id, None)
    await core.close()
