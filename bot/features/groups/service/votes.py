"""A channel against the computer: takes the votes, and plays the choice that wins."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.backgammon.rules import Choice, Color, Format, Refusal
from bot.features.groups.model.votes import (
    RECENT_DECISIONS,
    VOTE_GAME,
    Count,
    Vote,
    all_are_in,
    as_counted,
    closing_time,
    tally,
)
from bot.features.groups.store.votes import VoteRows
from bot.matches.model.challenge import Challenge
from bot.matches.model.clock import Clock
from bot.matches.model.conditions import Conditions
from bot.matches.model.place import Place
from bot.matches.model.preferences import Config
from bot.matches.model.progress import Cause, Entry
from bot.matches.model.seats import Computer, Deciding, Player, Team, people_of
from bot.matches.model.table import Table
from bot.matches.service.autoplay import AutoPlay
from bot.matches.service.challenge_options import ChallengeOptions
from bot.matches.service.requests import DamagedMatch, NoSuchMatch, Request
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.starting import NewMatch, Starter
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Database, Transaction
from bot.runtime.uptime import Uptime

CHANNEL = Color.BLACK
_DEADLINE = "vote"


class VoteClosed(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("That vote has closed. The latest board has the next one."))


class Ballot(NamedTuple):
    """The vote on one decision, as it stands."""

    votes: list[Vote]
    closes_at: float | None
    """In Unix time. None before the first vote, and once it has closed."""


def is_up_for_vote(item: Challenge | Table | None) -> bool:
    return isinstance(item, Table) and item.origin == VOTE_GAME and item.to_act is CHANNEL


def vote_conditions(options: ChallengeOptions, config: Config, pace: int) -> Conditions:
    """Return a vote game's conditions. Its time for each turn is how long a vote stays open."""
    if options.format is Format.SESSION:
        raise Refusal(Message("A vote game cannot be a session. Choose a match or a single game."))
    if options.clock or options.time_limit:
        raise Refusal(Message("A vote game has no clock. Choose its `pace`: live or daily."))
    if options.length is None and options.format is not Format.SINGLE:
        options = replace(options, length=1)  # each move takes a vote, so a match is very long
    return replace(options, hints=False, time_limit=pace).conditions(config, computer=True)


class VoteGames:
    def __init__(
        self,
        database: Database,
        rows: VoteRows,
        store: MatchStore,
        starter: Starter,
        autoplay: AutoPlay,
        players: PlayerLocks,
        scheduler: Scheduler,
        uptime: Uptime,
    ) -> None:
        self._database = database
        self._rows = rows
        self._store = store
        self._starter = starter
        self._autoplay = autoplay
        self._players = players
        self._scheduler = scheduler
        self._uptime = uptime
        scheduler.handle(_DEADLINE, self._on_deadline)

    async def start(
        self, place: Place, by: Player, computer: Computer, conditions: Conditions, event_id: int
    ) -> Table:
        """Start a vote game under `vote_conditions`."""
        seats = Team((by,), Deciding.VOTE), computer
        new = NewMatch(place, seats, conditions, VOTE_GAME)
        return (await self._starter.start([new], event_id))[0]

    async def vote(self, request: Request, choice: Choice) -> Ballot:
        """Cast or change a vote. If all recent voters are then in, play the winning choice."""
        async with (
            self._players.seating([request.player.id]),
            self._store.locked_table(request.match_id) as old,
        ):
            if not is_up_for_vote(old) or request.version != old.version:
                raise VoteClosed
            choice, now = as_counted(old.match, choice), self._uptime.now(old.place.server_id)
            table, member = _with_voter(old, request.player)
            standing = {vote.member: vote for vote in await self._rows.on(old.id, old.version)}
            vote = standing.get(member) or Vote(member, choice, request.event_id, now)
            if vote.choice != choice:
                vote = vote._replace(choice=choice, event_id=request.event_id)
            votes = list((standing | {member: vote}).values())
            if all_are_in(votes, await self._recent_voters(table)):
                played = await self._played(table, votes)
                async with self._database.transaction() as tx:
                    self._rows.save(tx, old.id, old.version, vote)
                    await self._close(tx, old, *played)
                return Ballot(votes, None)
            async with self._database.transaction() as tx:
                self._rows.save(tx, old.id, old.version, vote)
                await self._store.write_players(tx, old, table)
                if not standing:
                    await self._open(tx, table, now)
            return self._ballot(table, votes)

    async def ballot(self, table: Table) -> Ballot:
        return self._ballot(table, await self._rows.on(table.id, table.version))

    async def last_tally(self, table: Table) -> list[Count]:
        """Return how the channel voted on its latest decision."""
        decisions = await self._rows.before(table.id, table.version, 1)
        return tally([vote for votes in decisions.values() for vote in votes])

    async def closed_votes(self, table: Table) -> dict[int, list[Vote]]:
        """Return the votes on each decision that was played, by its place in the log."""
        return await self._rows.before(table.id, table.version)

    def _ballot(self, table: Table, votes: list[Vote]) -> Ballot:
        at = closing_time(votes, pace_of(table))
        return Ballot(votes, None if at is None else self._uptime.unix(table.place.server_id, at))

    async def _recent_voters(self, table: Table) -> set[int]:
        """Return their numbers. Nobody waits for a voter who has erased their data."""
        decisions = await self._rows.before(table.id, table.version, RECENT_DECISIONS)
        members, here = table.seats[CHANNEL].members, set(people_of(table.seats[CHANNEL]))
        voters = {vote.member for votes in decisions.values() for vote in votes}
        return {number for number in voters if members[number] in here}

    async def _open(self, tx: Transaction, table: Table, now: float) -> None:
        await self._scheduler.set(
            tx, _DEADLINE, table.id, now + pace_of(table), table.place.server_id
        )
        # A game that waited for days must not expire as abandoned while this vote is open.
        assert table.conditions.time is not None
        fresh = replace(table, clock=Clock.new(table.conditions.time, CHANNEL, now))
        await self._store.write_clock(tx, table, fresh)

    async def _played(self, table: Table, votes: list[Vote]) -> tuple[Table, list[Entry]]:
        # The last vote's ID goes into the dice, as a player's request does in any match.
        event_id = max(vote.event_id for vote in votes)
        action = tally(votes)[0].choice or self._autoplay.next_roll(table, event_id)
        entry = Entry(action, CHANNEL, Cause.PLAYER, event_id)
        return await self._autoplay.play(table, entry, self._uptime.now(table.place.server_id))

    async def _close(self, tx: Transaction, old: Table, new: Table, entries: list[Entry]) -> None:
        await self._scheduler.set(tx, _DEADLINE, old.id, None)
        await self._store.write(tx, old, new, entries)

    async def _on_deadline(self, match_id: int) -> None:
        with suppress(DamagedMatch, NoSuchMatch):
            async with self._store.locked_table(match_id) as table:
                votes = await self._rows.on(table.id, table.version)
                at = closing_time(votes, pace_of(table))
                is_due = at is not None and at <= self._uptime.now(table.place.server_id)
                if is_due and is_up_for_vote(table):
                    played = await self._played(table, votes)
                    async with self._database.transaction() as tx:
                        await self._close(tx, table, *played)


def pace_of(table: Table) -> int:
    """Return for how many seconds a vote stays open."""
    assert table.conditions.time is not None
    return table.conditions.time.per_turn


def _with_voter(table: Table, player: Player) -> tuple[Table, int]:
    """Return the table with the player in the channel's team, and their number there."""
    if (member := table.member_number(player.id)) is not None:
        return table, member
    team = table.seats[CHANNEL]
    assert isinstance(team, Team)
    return table.with_side(CHANNEL, team.plus(player)), len(team.members)
