"""Which match a request is about, and whether the asker may see it."""

from functools import cache, partial

from bot.chat.ask import Ask, MessageAsk
from bot.chat.boundary import Choose
from bot.chat.post import Button, Post
from bot.rules import Refusal
from bot.service.tables import NoSuchMatch, Request
from bot.storage.careers import Seat
from bot.storage.table import Place, Table


def can_see(ask: Ask, place: Place, *, played: bool) -> bool:
    """Only its players keep sight of a match in a private thread or a deleted channel."""
    if place.server_id != ask.place.server_id:
        return False
    if place.channel_id == ask.place.channel_id:
        return True
    channel = ask.member.guild.get_channel(place.parent_id or place.channel_id)
    if channel is None:
        return played
    allowed = channel.permissions_for(ask.member)
    if not allowed.view_channel:
        return False
    return played or (allowed.read_message_history and not place.private)


def open_to_all(ask: Ask, place: Place) -> bool:
    """Whether everyone who can read this channel may see `place` too."""
    if place.channel_id == ask.place.channel_id:
        return True
    server = ask.member.guild
    channel = server.get_channel(place.parent_id or place.channel_id)
    if channel is None or place.private:
        return False
    same = channel.id in (ask.place.channel_id, ask.place.parent_id)
    return same or channel.permissions_for(server.default_role).view_channel


def by_button(verb: str, table: Table) -> Choose:
    """A typed request cannot be answered in private, but a click can."""
    button = Button.of("Show me", verb, table)
    return Choose(Post("That is not for everyone here to see.", rows=[[button]]))


def visible(ask: Ask, seats: list[Seat], *, played: bool) -> list[Seat]:
    sees = cache(partial(can_see, ask, played=played))
    return [seat for seat in seats if sees(seat.place)]


async def table_here(ask: Ask) -> Table:
    """The table that a button belongs to, or else the one open in this channel."""
    if ask.match_id is None:
        table = await ask.service.tables.open_in(ask.place.channel_id)
        if table is None:
            raise Refusal("There is no match in this channel. Start one with `/challenge`.")
        return table
    table = await ask.service.tables.get(ask.match_id)
    if table.place[:2] != ask.place[:2]:
        raise NoSuchMatch
    return table


def request_at(ask: Ask, table: Table) -> Request:
    """A command is meant for the board as it stood on arrival, and a button for its own."""
    version = table.version if ask.version is None else ask.version
    return Request(ask.player, ask.event_id, table.id, version)


async def request_here(ask: Ask) -> Request:
    return request_at(ask, await table_here(ask))


async def table_to_read(ask: Ask, number: int | None, *, ended: bool = False) -> Table:
    """The match named, or the latest here (that has `ended`, if any has), or the asker's last."""
    service = ask.service
    if number is None:
        number = (
            ask.match_id
            or await service.matches.latest_in(ask.place.channel_id, ended=ended)
            or await service.matches.latest_in(ask.place.channel_id, ended=False)
        )
    if number is None:
        seats = await service.careers.finished_seats(ask.place.server_id, ask.player.id)
        if not (seats := visible(ask, seats, played=True)):
            raise Refusal("No match has been played here yet. Start one with `/challenge`.")
        number = seats[0].match_id
    table = await service.tables.get(number)
    if not can_see(ask, table.place, played=table.color_of(ask.player.id) is not None):
        raise NoSuchMatch
    return table


async def table_to_show(ask: Ask, verb: str, number: int | None, *, ended: bool = False) -> Table:
    """As `table_to_read`, for an answer that holds the match itself."""
    table = await table_to_read(ask, number, ended=ended)
    if isinstance(ask, MessageAsk) and not open_to_all(ask, table.place):
        raise by_button(verb, table)
    return table


def elsewhere(ask: Ask, table: Table) -> bool:
    """An answer about another channel's match is private, since others here may not see it."""
    return table.place.channel_id != ask.place.channel_id


def require_moderator(ask: Ask) -> None:
    if not ask.is_moderator:
        raise Refusal("That takes the Manage Server permission.")
