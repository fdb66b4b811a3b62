"""A card that people join until one of them starts the match."""

from collections.abc import Callable

from bot.backgammon.rules import Color, Refusal
from bot.matches.model.challenge import Challenge
from bot.matches.model.seats import Side, Team
from bot.matches.model.table import Table
from bot.matches.service.challenges import Challenges
from bot.matches.service.requests import NoSuchMatch, Request
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.starting import NewMatch, Starter
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message

Lineup = tuple[Team, Team]


class Lobby:
    """Lets people join an open card, and starts its match.

    `Challenges.gather` opens a card, and `Challenges.withdraw` takes a person off it.
    """

    def __init__(
        self, store: MatchStore, challenges: Challenges, starter: Starter, players: PlayerLocks
    ) -> None:
        self._store = store
        self._challenges = challenges
        self._starter = starter
        self._players = players

    async def join(
        self, request: Request, kind: str, joined: Callable[[Lineup], Lineup]
    ) -> Challenge:
        """Change who is on a card whose origin is of this `kind`. `joined` may refuse."""
        async with (
            self._players.seating([request.player.id]),
            self._store.locked(request.match_id) as item,
        ):
            card, lineup = self._open_card(item, kind)
            new = card.with_teams(*joined(lineup))
            return await self._store.save(card, new, request_id=request.event_id)

    async def start(
        self, request: Request, kind: str, seated: Callable[[Lineup], tuple[Side, Side]]
    ) -> Table:
        """Start the match for anyone who has joined. `seated` makes its sides, or refuses."""
        async with self._store.locked(request.match_id) as item:
            card, lineup = self._open_card(item, kind)
            if not card.involves(request.player.id):
                raise Refusal(Message("Join first. Then you can start the match."))
            black, white = seated(lineup)
            starts_as_black = any(each.id == request.player.id for each in black.members)
            absent = Color.WHITE if starts_as_black else Color.BLACK
            new = NewMatch(
                card.place, (black, white), card.conditions, card.origin, None, card.seed, absent
            )
            return await self._starter.start_from(card, new, request.event_id)

    def _open_card(self, item: Challenge | Table, kind: str) -> tuple[Challenge, Lineup]:
        card = self._challenges.still_open(item)
        if card.teams is None or card.origin.kind != kind:
            raise NoSuchMatch
        return card, card.teams
