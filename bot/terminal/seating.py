"""Finds the terminal's match: one left open earlier, or a new one."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from bot.engine import why_unavailable
from bot.rules import BACKGAMMON
from bot.service import Service
from bot.service.tables import Request
from bot.service.wishes import Wishes
from bot.storage.choices import Config
from bot.storage.table import COMPUTER, TERMINAL, Offer, Place, Player, Status, Table
from bot.terminal.screen import say

BLACK, WHITE = Player(1, "Black"), Player(2, "White")


def new_event() -> int:
    """Stands in for the ID that Discord gives an event."""
    return secrets.randbits(62)


def offer_from(words: Sequence[str]) -> Offer:
    wishes = Wishes.from_words([word for word in words if word not in ("friend", "computer")])
    computer = "friend" not in words
    why = why_unavailable(wishes.variant or BACKGAMMON)
    if computer and why and "computer" not in words and not wishes.level:
        say(why, "So this is a game for two at one keyboard.")
        computer = False
    offer = replace(wishes, rated=False, hints=True).offer(Config(), computer=computer)
    return replace(offer, time_limit=None)


async def open_table(service: Service, offer: Offer | None) -> Table | None:
    """The latest one on these terms, or on any."""
    for match_id in reversed(await service.matches.open_for(BLACK.id)):
        table = await service.tables.get(match_id)
        if offer in (None, table.offer):
            return await _begun(service, table)
    return None


async def new_table(service: Service, offer: Offer) -> Table:
    # Each match has a channel to itself, so starting one never ends another.
    place, opponent = Place(TERMINAL, -new_event()), COMPUTER if offer.level else WHITE
    return await _begun(
        service, await service.lobby.challenge(place, BLACK, opponent, offer, new_event())
    )


async def _begun(service: Service, table: Table) -> Table:
    if table.status is not Status.OFFERED:
        return table
    return await service.lobby.accept(Request(WHITE, new_event(), table.id))
