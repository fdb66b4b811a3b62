"""Runs a server step by step: a few requests at once, perhaps a mishap, and then every check."""

import asyncio
import logging
import re
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from unittest.mock import patch

from simcord import SetupError
from simcord.backend.errors import BackendError

from tests.chat.club import DAY, HOUR
from tests.simulation import checks, mishaps, requests, students

_AT_ONCE = (1, 2, 3, 5)
_CHANCE_OF_A_MISHAP = 0.12
_CHANCE_OF_AN_ERASURE = 0.02
_SECONDS_BETWEEN_STEPS = 3
_WEEKS_TO_END = 12
_LINES_REPORTED = 30
_LETTERS_THAT_TELL_KINDS_APART = 60


@dataclass
class Step:
    erased_before: list
    sent: list = field(default_factory=list)
    """Each request, with what simcord returned for it."""
    sightings: list = field(default_factory=list)
    errors: list = field(default_factory=list)
    troubled: bool = False
    """Discord was refusing some posts, so an answer may come only later."""


class Simulation:
    def __init__(self, server, errors_logged):
        self.server = server
        self.problems = {}
        """The first of each kind, with the events that led to it."""
        self.requests_sent = 0
        self._errors_logged = errors_logged
        self._sightings_checked = 0

    async def run(self, steps):
        await students.ask_for_grades(self.server)
        for number in range(1, steps + 1):
            self.server.tell(f"-- Step {number}")
            await self._take_a_step()
        await self.wind_down()

    async def _take_a_step(self):
        server, chance = self.server, self.server.chance
        if chance.random() < _CHANCE_OF_AN_ERASURE:
            server.leaving = chance.choice(server.regulars + server.hermits)
        async with self.checked() as step:
            kinds = self._choose(requests.REQUESTS, chance.choice(_AT_ONCE))
            prepared = [await prepare(server) for prepare in kinds]
            # An erasure goes last, since a request made after it may rightly leave a trace.
            prepared += [await requests.erase(server, server.leaving)] if server.leaving else []
            await self._send_at_once(filter(None, prepared), step)
            if chance.random() < _CHANCE_OF_A_MISHAP:
                await self._choose(mishaps.MISHAPS, 1)[0](server)
            await server.club.wait(_SECONDS_BETWEEN_STEPS)

    def _choose(self, weights, how_many):
        return self.server.chance.choices(list(weights), list(weights.values()), k=how_many)

    async def _send_at_once(self, prepared, step):
        for request in prepared:
            # simcord refuses what no member could do, such as press a button that has just gone.
            with self._not_waiting_for_the_bot(), suppress(SetupError, BackendError):
                step.sent.append((request, await request.send()))
                self.server.tell(request.words)
                self.requests_sent += 1
            for _ in range(self.server.chance.choice((1, 5, 50))):
                await asyncio.sleep(0)

    @contextmanager
    def _not_waiting_for_the_bot(self):
        async def go_on(**_):
            return

        with patch.object(self.server.club.env, "_settle_internal", go_on):
            yield

    @asynccontextmanager
    async def checked(self):
        """Apply every check to what happens in the block."""
        server, step = self.server, Step(self.server.erased[:])
        step.troubled = server.is_troubled
        yield step
        step.troubled |= server.is_troubled
        step.sightings = server.witness.sightings[self._sightings_checked :]
        self._sightings_checked += len(step.sightings)
        step.errors = [logging.Formatter().format(record) for record in self._errors_logged]
        self._errors_logged.clear()
        if server.leaving and any("Your data is erased" in seen.text for seen in step.sightings):
            server.erased.append(server.leaving)
            server.replace_member(server.leaving)
        server.leaving = None
        self._report([found for check in checks.AFTER_EVERY_STEP for found in check(server, step)])

    async def wind_down(self):
        """Check that nothing is stuck: once all is well, every match plays on, and all can end."""
        server = self.server
        async with self.checked():
            server.backend.faults.clear()
            await mishaps.let_the_bot_back_in(server)
            await server.club.wait(1)
            await server.club.wait(HOUR)
        for channel in server.channels():
            async with self.checked():
                await self._play_on_and_resign(channel)
        for week in range(_WEEKS_TO_END):
            if not list(checks.everything_has_ended(server)):
                return
            server.tell(f"-- Week {week + 1} with nobody playing")
            async with self.checked():
                for seconds in (HOUR, HOUR, 7 * DAY):
                    await server.club.wait(seconds)
        self._report(checks.everything_has_ended(server))

    async def _play_on_and_resign(self, channel):
        server = self.server
        playing = "SELECT id FROM matches WHERE channel_id = ? AND status = 'playing'"
        for (number,) in server.rows(playing, channel.id):
            server.tell(f"-- Match {number} is played on in {channel.name}, and resigned")
            self._report(checks.match_has_its_board(server, channel, number))
            self._report(
                [problem async for problem in checks.match_plays_on(server, channel, number)]
            )
            for member in server.people_in(channel):
                if server.rows(playing, channel.id) == [(number,)]:
                    await member.slash(channel, "resign", what="match")

    def _report(self, problems):
        for problem in problems:
            kind = re.sub(r"\d+", "", problem)[:_LETTERS_THAT_TELL_KINDS_APART]
            story = self.server.story[-_LINES_REPORTED:]
            self.problems.setdefault(kind, "\n".join([f"PROBLEM: {problem}", "After:", *story]))
