"""Two teams of two, and a channel that votes against the computer, playing as a `Pair` does."""

import asyncio
import json
from collections.abc import Iterator

from tests.loopback.channels import Asked, Shown
from tests.loopback.pair import COMPUTER, Onlooker, Pair
from tests.loopback.payloads import Channel, Person
from tests.loopback.server import Loopback, until

_MEMBERS = "SELECT player_id FROM members WHERE match_id = ?"
_LAST_TO_ACT = """SELECT color, member FROM actions WHERE match_id = ? AND cause = 'player'
                  ORDER BY version DESC LIMIT 1"""
_BETWEEN_CHANGES = 0.2
"""Seconds. Changing a vote that is still open must not crowd out the other tables."""


class TwoTeams(Pair):
    def __init__(
        self, discord: Loopback, onlooker: Onlooker, channel: Channel, people: list[Person]
    ) -> None:
        super().__init__(discord, onlooker, channel, (people[0], people[2]))
        self._teams = people[:2], people[2:]

    @property
    def on_turn(self) -> Person:
        """Either member. When the turn comes straight back, a teammate would have to confirm."""
        team = self._teams[self.match.to_act]
        for color, member in self._onlooker.rows(_LAST_TO_ACT, self.match_id):
            if color == self.match.to_act:
                return team[member]
        return self.chance.choice(team)

    async def act(self, resigning: float = 0) -> Asked:
        self.look()
        discord, opener = self._discord, self._teams[0][0]
        if self.status == "offered":
            joined = {row[0] for row in self._onlooker.rows(_MEMBERS, self.match_id)}
            for label, team in zip(("Join Black", "Join White"), self._teams, strict=True):
                for person in (person for person in team if person.id not in joined):
                    return await discord.click(person, self.board, label)
            return await discord.click(opener, self.board, "Start")
        if self.status != "playing":
            return await discord.slash(self.channel, opener, "teams")
        ((stored,),) = self._onlooker.rows("SELECT teams FROM matches WHERE id = ?", self.match_id)
        for team, state in zip(self._teams, json.loads(stored), strict=True):
            for asked in state["resigning"]:
                return await discord.slash(self.channel, team[1 - asked], "resign", what="match")
        return await super().act(resigning)


class Voters(Pair):
    def __init__(
        self, discord: Loopback, onlooker: Onlooker, channel: Channel, people: list[Person]
    ) -> None:
        super().__init__(discord, onlooker, channel, (people[0], COMPUTER))
        self._people = people
        self.counted: set[tuple[int, int, int]] = set()
        """The match, version and person of each vote that the bot acknowledged."""

    async def step(self, resigning: float = 0) -> Shown:
        await until(self._awaits_people)
        if self.status != "playing":
            asked = await self._discord.slash(
                self.channel, self.players[0], "teams", level="beginner"
            )
            return await asked
        decision = self.match_id, self.version
        waited_for = [one for one in self._people if (*decision, one.id) not in self.counted]
        if not waited_for:
            await asyncio.sleep(_BETWEEN_CHANGES)
        voter, game = self.chance.choice(waited_for or self._people), self.match.game
        notation = self.play_in(game)
        shown = await (await self._discord.slash(self.channel, voter, "move", notation=notation))
        self.look()
        has_moved_on = decision != (self.match_id, self.version)
        if "Your vote" in shown.text and shown.private:
            # One that crossed with the deadline may have counted for the next decision.
            if not has_moved_on or "has closed" in shown.text:
                self.counted.add((*decision, voter.id))
        elif not has_moved_on:
            raise RuntimeError(f"The bot refused a legal vote: {self.latest_messages}")
        return shown

    def _awaits_people(self) -> bool:
        self.look()
        return self.status != "playing" or self.on_turn != COMPUTER

    def problems(self) -> Iterator[str]:
        stored = self._onlooker.rows(
            """SELECT match_id, version, player_id FROM game_votes JOIN members USING (match_id)
               WHERE member = number"""
        )
        for lost in self.counted - set(map(tuple, stored)):
            yield f"A vote was acknowledged and is lost: {lost}"
        for row in self._onlooker.rows(
            """SELECT a.match_id, a.version FROM actions a JOIN matches m ON m.id = a.match_id
               WHERE origin = 'vote' AND cause = 'player' AND a.kind = 'move' AND NOT EXISTS (
                   SELECT 1 FROM game_votes v WHERE v.match_id = a.match_id
                   AND v.version + 1 = a.version AND v.detail = a.detail)"""
        ):
            yield f"A play was made that nobody voted for: {tuple(row)}"
