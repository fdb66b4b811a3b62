"""Two teams, a channel that votes against the computer, and a chouette, played as by a `Pair`."""

import asyncio
import json
from collections.abc import Iterator

from bot.backgammon.rules import Phase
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


class Chouette(Pair):
    """Four friends, who double often and answer each for themselves."""

    def __init__(
        self, discord: Loopback, onlooker: Onlooker, channel: Channel, people: list[Person]
    ) -> None:
        super().__init__(discord, onlooker, channel, (people[0], people[1]))
        self._people = people
        self.answered: set[tuple[int, int, int, str]] = set()
        """The match, the double's place, the member and the word of each acknowledged answer."""

    def _state(self, match_id: int) -> dict:
        ((text,),) = self._onlooker.rows("SELECT chouette FROM matches WHERE id = ?", match_id)
        return json.loads(text)

    @property
    def on_turn(self) -> Person:
        return self._people[self._state(self.match_id)["awaited"][0]]

    async def step(self, resigning: float = 0) -> Shown:
        self.look()
        discord, opener = self._discord, self._people[0]
        if self.status == "offered":
            joined = len(self._onlooker.rows(_MEMBERS, self.match_id))
            if joined < len(self._people):
                return await (await discord.click(self._people[joined], self.board, "Join"))
            return await (await discord.click(opener, self.board, "Start"))
        if self.status != "playing":
            return await (await discord.slash(self.channel, opener, "chouette", time_limit="3d"))
        state, game, options = self._state(self.match_id), self.match.game, {}
        if game.moves and not self.match.stopping and self.chance.random() < resigning:
            word = "stop"
        elif game.dice:
            word, options = "move", {"notation": self.play()}
        else:
            words = ("take", "drop") if game.phase is Phase.DOUBLED else ("roll", "double")
            word = self.chance.choice(words)
        member, match_id = state["awaited"][0], self.match_id
        shown = await (await discord.slash(self.channel, self._people[member], word, **options))
        if "You can change that" in shown.text:
            (stake,) = (each for each in state["stakes"] if each["member"] == member)
            self.answered.add((match_id, stake["calls"][-1][0], member, word))
        elif shown.private or not (shown.board or word == "stop"):
            raise RuntimeError(f"The bot refused a legal request: {self.latest_messages}")
        return shown

    def problems(self) -> Iterator[str]:
        stored = set()
        for (match_id,) in self._onlooker.rows("SELECT id FROM matches WHERE chouette NOTNULL"):
            state = self._state(match_id)
            games = self._onlooker.rows(
                "SELECT * FROM chouette_stakes WHERE match_id = ?", match_id
            )
            stakes = [{**row, "calls": json.loads(row["calls"])} for row in games]
            if not state["last"] or state["last"][2] != state["stakes"]:
                stakes += [each | {"box": state["box"]} for each in state["stakes"]]
            due = [0] * len(state["scores"])
            for each in stakes:
                due[each["member"]] += each["points"] or 0
                due[each["box"]] -= each["points"] or 0
                for place, answer, _chosen in each["calls"]:
                    stored.add((match_id, place, each["member"], answer or each["said"]))
            if due != state["scores"]:
                yield f"Chouette {match_id} has the scores {state['scores']}, and not {due}"
        for lost in self.answered - stored:
            yield f"An answer to a double was acknowledged and is lost: {lost}"
