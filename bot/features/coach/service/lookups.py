"""Finds the boards that a lookup is about, and refuses one that would be advice in a game."""

from contextlib import suppress

from bot.backgammon.engine import Hint
from bot.backgammon.notation.moves import write_joined
from bot.backgammon.rules import Dice, Format, Match, Move, Refusal, Roll, Terms, apply
from bot.features.coach.model.lookups import Lookup, Opening
from bot.features.coach.model.secrets import KeptSecret
from bot.features.coach.service.coach import Coach
from bot.features.coach.store import contests
from bot.matches.model.table import Table
from bot.matches.service.requests import DamagedMatch
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message
from bot.runtime.storage.database import Database

_SINGLE_GAME = Terms(format=Format.SINGLE, length=0)


class Lookups:
    def __init__(self, database: Database, store: MatchStore, coach: Coach) -> None:
        self._database = database
        self._store = store
        self._coach = coach

    async def check(self, lookup: Lookup, user_id: int, read_in: int | None) -> None:
        """Refuse advice to the asker, or to the players in the channel that will read it."""
        for match_id in await contests.without_hints(self._database, user_id):
            if await self._advises(lookup, match_id):
                raise KeptSecret(
                    Message(
                        "That could help you in a game that you are playing against a person. "
                        "Ask again when that game has moved on."
                    )
                )
        here = read_in and await self._store.open_id_in(read_in)
        if here and await self._advises(lookup, here):
            raise Refusal(
                Message("That could help the players here. Ask with `/lookup`, which is private.")
            )

    async def opening(
        self, opening: Opening, server_id: int, user_id: int, *, public: bool
    ) -> tuple[Match, Hint, str | None]:
        """Return the turn that is asked about, its hint, and the play that it replies to."""
        dice = Dice(opening.first.high, opening.first.low)  # so that Black starts
        match = apply(Match.start(_SINGLE_GAME), Roll(dice))
        hint = await self._coach.hint(server_id, match, user_id, public=public)
        if opening.reply is None:
            return match, hint, None
        first = Move((opening.play or hint.plays[0]).steps)
        reply = apply(apply(match, first), Roll(opening.reply))
        answer = await self._coach.hint(server_id, reply, user_id, public=public)
        return reply, answer, write_joined(first.steps)

    async def _advises(self, lookup: Lookup, match_id: int) -> bool:
        with suppress(DamagedMatch):
            table = await self._store.find(match_id)
            if isinstance(table, Table) and table.computer is None and not table.conditions.hints:
                return lookup.advises(table.match)
        return False
