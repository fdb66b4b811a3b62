"""Kills the bot in the middle of play, again and again, and checks what each kill leaves."""

import asyncio
import random
from collections import Counter
from pathlib import Path

from tests.loopback.audit import Audit
from tests.loopback.channels import Shown
from tests.loopback.groups import Chouette, TwoTeams, Voters
from tests.loopback.pair import COMPUTER, Onlooker, Pair
from tests.loopback.payloads import Person
from tests.loopback.process import DATABASE, Process
from tests.loopback.server import Loopback, until

_RESIGNING = 0.15
"""High, so that many kills fall near the end of a rated match."""
_MOST_ANSWERS_BEFORE_A_KILL = 40


class Crashes:
    def __init__(self, discord: Loopback, folder: Path, chance: random.Random) -> None:
        self.tally: Counter[str] = Counter()
        self.problems: list[str] = []
        self._discord = discord
        self._folder = folder
        self._chance = chance
        self._audit = Audit()
        self._audited: set[int] = set()
        self.onlooker = onlooker = Onlooker(folder)
        discord.rest.recommended_shards = 2
        # Three people share all the tables, so that one rating is often changed from two of them.
        people = [Person(number) for number in (11, 12, 13)]
        self._pairs = [
            Pair(
                discord,
                onlooker,
                discord.add_channel(1 + n % 2),
                (people[n % 3], people[n % 3 - 1]),
            )
            for n in range(6)
        ]
        alone = (Person(14), COMPUTER)
        self._pairs.append(Pair(discord, onlooker, discord.add_channel(), alone, level="beginner"))
        two = (people[0], people[1])
        self._pairs.append(Pair(discord, onlooker, discord.add_channel(), two, variant="tavla"))
        friends = [Person(number) for number in range(15, 19)]
        self.voters = Voters(discord, onlooker, discord.add_channel(), friends[:2])
        self._pairs += [TwoTeams(discord, onlooker, discord.add_channel(), friends), self.voters]
        self.chouette = Chouette(discord, onlooker, discord.add_channel(), friends)
        self._pairs.append(self.chouette)

    @property
    def shown(self) -> list[Shown]:
        return [shown for history in self._discord.channels.history.values() for shown in history]

    async def kill_in_play(self) -> None:
        async with Process(self._discord.port, self._folder) as bot:
            await self._recovery(bot)
            playing = [asyncio.create_task(self._play(pair)) for pair in self._pairs]
            # Counted in answers, so that a slow machine gets as far into play as a fast one.
            enough = self.tally["answers"] + self._chance.randint(1, _MOST_ANSWERS_BEFORE_A_KILL)
            await until(lambda: self.tally["answers"] >= enough or any(t.done() for t in playing))
            await asyncio.sleep(self._chance.uniform(0, 0.03))
            bot.kill()
            for task in playing:
                task.cancel()
            outcomes = await asyncio.gather(*playing, return_exceptions=True)
            self.problems += [
                f"{type(o).__name__}: {o}" for o in outcomes if isinstance(o, Exception)
            ]
        self.tally["kills"] += 1
        await self._check(bot)

    async def start_once_more(self) -> None:
        """What the last kill left unshown has to arrive as well."""
        async with Process(self._discord.port, self._folder) as bot:
            await self._recovery(bot)
        await self._check(bot)

    async def _play(self, pair: Pair) -> None:
        while True:
            await pair.step(_RESIGNING)
            self.tally["answers"] += 1

    async def _recovery(self, bot: Process) -> None:
        """Nobody asks for anything until every channel has its board."""
        try:
            await until(lambda: all(pair.has_its_board() for pair in self._pairs))
        except TimeoutError as error:
            for pair in (pair for pair in self._pairs if not pair.has_its_board()):
                error.add_note(pair.latest_messages)
            error.add_note(bot.log)
            raise

    async def _check(self, bot: Process) -> None:
        await asyncio.sleep(0.02)  # for posts that had left the bot when it died
        await until(lambda: not self._discord.in_flight)
        for pair in self._pairs:
            if not pair.has_its_board():
                thinking = pair.status == "playing" and pair.on_turn == COMPUTER
                self.tally["thinking" if thinking else "unshown"] += 1
        self.problems += [*self.voters.problems(), *self.chouette.problems()]
        self.onlooker.look_away()
        fresh = [shown for shown in self.shown if id(shown) not in self._audited]
        self._audited.update(map(id, fresh))
        self.problems += [*bot.errors, *await self._audit.problems(self._folder / DATABASE, fresh)]
