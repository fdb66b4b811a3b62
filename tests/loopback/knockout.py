"""A knockout on the real process, whose players press Ready and then resign."""

import asyncio
import random
from pathlib import Path

from tests.loopback.channels import Shown
from tests.loopback.pair import Onlooker
from tests.loopback.payloads import TEXT, Channel, Person
from tests.loopback.process import Process
from tests.loopback.server import Loopback, until


class Knockout:
    def __init__(self, discord: Loopback, folder: Path, size: int, kind: int = TEXT) -> None:
        self.channel = discord.add_channel(kind=kind)
        self.onlooker = Onlooker(folder)
        self.host = Person(99)
        self.kills = 0
        self._discord = discord
        self._folder = folder
        self._players = [Person(100 + number) for number in range(size)]
        self._errors: list[str] = []

    @property
    def threads(self) -> list[Channel]:
        return list(self._discord.channels.threads)

    def said(self, words: str, channel: Channel | None = None) -> list[Shown]:
        """Each message once, as it first stood."""
        history = self._discord.channels.history[channel or self.channel]
        return list({shown.id: shown for shown in history[::-1] if words in shown.text}.values())

    async def fill(self) -> None:
        discord = self._discord
        asked = await discord.slash(
            self.channel, self.host, "tournament create", name="Cup", length=1
        )
        card = await asked
        for player in self._players:
            await (await discord.click(player, card, "Join"))

    async def start(self) -> None:
        await (await self._discord.slash(self.channel, self.host, "tournament start"))

    async def play_through_kills(self, chance: random.Random, posts_between: range) -> None:
        """Each kill falls within 20 ms of a post, and half before the bot has its answer."""
        while not self.said("is the champion") or self._unposted():
            self.onlooker.look_away()
            bot = Process(self._discord.port, self._folder)
            self._kill_later(bot, chance.choice(posts_between), chance.uniform(-0.02, 0.02))
            playing = asyncio.create_task(self.play(bot))
            try:
                await until(lambda: playing.done() or not bot.running)  # noqa: B023
                self.kills += not bot.running
            finally:
                playing.cancel()
                bot.kill()
            (outcome,) = await asyncio.gather(playing, return_exceptions=True)
            self._errors += bot.errors + [repr(outcome)] * isinstance(outcome, Exception)

    def _kill_later(self, bot: Process, posts: int, delay: float) -> None:
        def count() -> None:
            nonlocal posts
            posts -= 1
            if posts == 0 and delay <= 0:
                bot.kill()
            elif posts == 0:
                asyncio.get_running_loop().call_later(delay, bot.kill)

        self._discord.rest.before_answering = count

    def _unposted(self) -> bool:
        waiting = "SELECT 1 FROM outbox WHERE kind LIKE 'tournament%' OR kind LIKE 'result%'"
        return bool(self.onlooker.rows(waiting))

    async def play(self, bot: Process) -> None:
        await until(lambda: "Ready in" in bot.log)
        if not self.onlooker.rows("SELECT 1 FROM tournaments"):
            await self.fill()
        if not self.onlooker.rows("SELECT 1 FROM pairings"):
            await self.start()
        while not self.said("is the champion") or self._unposted():
            await asyncio.gather(asyncio.sleep(0.01), *map(self._step, self._open_pairings()))

    def _open_pairings(self) -> list:
        return self.onlooker.rows(
            """SELECT thread_id, first_ready, status, a.player_id AS one, b.player_id AS other
               FROM pairings p JOIN entrants a ON a.seed = first JOIN entrants b ON b.seed = second
               LEFT JOIN matches m ON m.id = match_id
               WHERE decision ISNULL AND (p.due_at NOTNULL OR status = 'playing')"""
        )

    async def _step(self, row) -> None:
        discord, thread = self._discord, self._discord.channels.by_id[row["thread_id"]]
        if row["status"]:
            await (await discord.slash(thread, Person(row["one"]), "resign", what="match"))
        else:
            player = Person(row["one"] if row["first_ready"] is None else row["other"])
            await (await discord.click(player, self.said("**Ready**", thread)[0], "Ready"))

    def problems(self) -> list[str]:
        rows, matches = self.onlooker.rows, len(self._players) - 1
        counted = """SELECT 1 FROM pairings p JOIN matches m ON m.id = match_id
                     WHERE decision = 'played' AND p.winner = second AND m.winner = 1"""
        counts = {
            "threads": (self.threads, matches),
            "invitations": ([s for t in self.threads for s in self.said("**Ready**", t)], matches),
            "matches": (rows("SELECT 1 FROM matches"), matches),
            "results": (rows(counted), matches),
            "rating changes": (rows("SELECT 1 FROM rating_changes"), 2 * matches),
            "announcements of results": (self.said(" wins the match"), matches),
            "announcements of the start": (self.said("has begun"), 1),
            "announcements of the champion": (self.said("is the champion"), 1),
        }
        wrong = [
            f"{len(found)} {what}, not {n}"
            for what, (found, n) in counts.items()
            if len(found) != n
        ]
        return self._errors + wrong
