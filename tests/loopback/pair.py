"""Two players who play match after match in one channel, choosing their plays at random."""

import random
import sqlite3
from functools import cached_property
from pathlib import Path

from bot.backgammon.rules import Color, Game, Match, Phase, apply, legal_plays
from bot.matches.store.actions import decode
from bot.matches.store.match_columns import terms_of
from tests.loopback.channels import Asked, Shown
from tests.loopback.payloads import BOT, Channel, Person
from tests.loopback.process import DATABASE
from tests.loopback.server import Loopback
from tests.moves import typed

COMPUTER = Person(BOT)


class Onlooker:
    """Reads the bot's database and never writes it, since these players cannot read a picture."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / DATABASE

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        connection = sqlite3.connect(f"{self._path.as_uri()}?mode=ro", uri=True)
        connection.row_factory = sqlite3.Row
        return connection

    def rows(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        return self._connection.execute(sql, parameters).fetchall()

    def look_away(self) -> None:
        """With a connection left open, the next start would not have to recover the log."""
        if connection := self.__dict__.pop("_connection", None):
            connection.close()


class Pair:
    def __init__(
        self,
        discord: Loopback,
        onlooker: Onlooker,
        channel: Channel,
        players: tuple[Person, Person],
        **terms: object,
    ) -> None:
        self.channel = channel
        self.players = players
        self.chance = random.Random(channel.id)
        self.status: str | None = None
        self.match_id = self.version = 0
        self._discord = discord
        self._onlooker = onlooker
        self._terms = terms

    @property
    def board(self) -> Shown | None:
        return self._discord.channels.live_board(self.channel, self.match_id)

    @property
    def latest_messages(self) -> str:
        """For a failure's report."""
        history = self._discord.channels.history[self.channel][-6:]
        lines = (f"  {shown.id} {shown.board} {shown.text!r}" for shown in history)
        return "\n".join([f"{self.status} match {self.match_id}, version {self.version}:", *lines])

    def look(self) -> None:
        """Catches up with the latest match in the channel."""
        latest = "SELECT * FROM matches WHERE channel_id = ? ORDER BY id DESC LIMIT 1"
        for row in self._onlooker.rows(latest, self.channel.id):
            self.status = row["status"]
            if row["id"] != self.match_id:
                self.match_id, self.version = row["id"], 0
                self.match = Match.start(terms_of(row))
        for kind, detail, color in self._onlooker.rows(
            "SELECT kind, detail, color FROM actions WHERE match_id = ? AND version > ? "
            "ORDER BY version",
            self.match_id,
            self.version,
        ):
            action = decode(kind, detail, None if color is None else Color(color))
            self.match, self.version = apply(self.match, action), self.version + 1

    def _current_boards(self) -> list[tuple[int, int]]:
        """A stop is in the log, but gets no board of its own."""
        sql = "SELECT 1 FROM actions WHERE match_id = ? AND version = ? AND detail = 'last game'"
        stops = len(self._onlooker.rows(sql, self.match_id, self.version))
        return [(self.match_id, self.version - back) for back in range(stops + 1)]

    def has_its_board(self) -> bool:
        """The channel shows the match as the disk has it, and the computer is not on turn."""
        self.look()
        if self.status is None:
            return True
        if self.status == "playing" and self.on_turn == COMPUTER:
            return False
        return self.board is not None and self.board.board in self._current_boards()

    @property
    def on_turn(self) -> Person:
        return self.players[self.match.to_act]

    def play(self) -> str:
        self.look()
        return self.play_in(self.match.game)

    def play_in(self, game: Game) -> str:
        steps = self.chance.choice(legal_plays(game.position, game.dice)).steps
        return typed(game, steps)

    async def act(self, resigning: float = 0) -> Asked:
        """Sends whatever comes next. `resigning` is the chance that this gives up the match."""
        self.look()
        discord, (black, white) = self._discord, self.players
        if self.status == "offered":
            return await discord.click(white, self.board, "Accept")
        if self.status != "playing":
            terms = {"opponent": white, **self._terms}
            return await discord.slash(self.channel, black, "challenge", **terms)
        if self.chance.random() < resigning:
            return await discord.slash(self.channel, self.on_turn, "resign", what="match")
        if self.match.game.resignation:
            return await discord.slash(self.channel, self.on_turn, "accept")
        if self.match.game.phase is Phase.DOUBLED:
            return await self._click("Take")
        if self.match.game.phase is Phase.TO_ROLL:
            return await self._click("Roll")
        notation = self.play()
        return await discord.slash(self.channel, self.on_turn, "move", notation=notation)

    async def _click(self, label: str) -> Asked:
        """Press a button on the lowest board in the channel, as a person would."""
        if self.board is None or label not in self.board.buttons:
            raise RuntimeError(f"The lowest board has no {label} button: {self.latest_messages}")
        return await self._discord.click(self.on_turn, self.board, label)

    async def step(self, resigning: float = 0) -> Shown:
        shown = await (await self.act(resigning))
        if shown.private or not shown.board:
            raise RuntimeError(f"The bot refused a legal request: {self.latest_messages}")
        return shown

    async def begin(self) -> None:
        """Goes on until a match is in play."""
        self.look()
        while self.status != "playing":
            await self.step()
            self.look()
