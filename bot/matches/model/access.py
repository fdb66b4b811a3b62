"""The access policy: who may see a match or a tournament, and who may moderate.

A member sees what is played in the channels that they can read. Its players also see a match in a
private thread, or in a channel that is deleted or hidden from the bot. A player's own list of
open matches spans every server. An answer that the whole channel reads holds only what all of its
readers may see.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple, Protocol

from bot.backgammon.rules import Refusal
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.runtime.i18n import Message


class Audience(Enum):
    """Who reads the answer to a request."""

    ACTOR = auto()
    CHANNEL = auto()
    """Everyone who can read the channel in which it was made."""


class Rights(NamedTuple):
    """What a member can do in a channel."""

    view: bool = False
    read_history: bool = False
    write: bool = False
    write_in_threads: bool = False


class ChannelFacts(Protocol):
    """What Discord says about a server's channels. A thread goes by the channel that holds it."""

    def ids(self) -> Iterable[int]: ...

    def rights_in(self, channel_id: int) -> Rights | None:
        """Return the actor's rights, or None if the channel is deleted or hidden from the bot."""

    def readers_also_read(self, channel_id: int, other_id: int) -> bool:
        """Return whether all who can view the first channel can read back the other."""


class Visibility(NamedTuple):
    """What `Actor.may_see` allows, as values with which a query filters a list."""

    server_id: int
    channel_id: int
    """Where the actor asks. Every match there is listed."""
    readable: list[int]
    """The channels whose matches are listed, except those in private threads."""
    player_id: int | None
    closed: list[int]
    """The matches of `player_id` are listed from anywhere except these channels."""


class Actor(NamedTuple):
    """A member who makes a request, and the place where they make it."""

    player: Player
    place: Place
    channels: ChannelFacts
    is_moderator: bool = False

    def may_see(self, place: Place, audience: Audience, *, played: bool = False) -> bool:
        """Return whether what happens in `place` may be shown. `played`: it is their own match."""
        if place.server_id != self.place.server_id:
            return False
        if place.channel_id == self.place.channel_id:
            return True
        rights = self.channels.rights_in(_home(place))
        if played and audience is Audience.ACTOR:
            return rights is None or rights.view
        if rights is None or place.private or not (rights.view and rights.read_history):
            return False
        here, there = _home(self.place), _home(place)
        return (
            audience is Audience.ACTOR
            or here == there
            or self.channels.readers_also_read(here, there)
        )

    def visibility(self, audience: Audience) -> Visibility:
        server_id, readable, closed = self.place.server_id, [], []
        for channel_id in self.channels.ids():
            any_thread = Place(server_id, 0, channel_id)
            if self.may_see(any_thread, audience):
                readable.append(channel_id)
            elif not self.may_see(any_thread, audience, played=True):
                closed.append(channel_id)
        player_id = self.player.id if audience is Audience.ACTOR else None
        return Visibility(server_id, self.place.channel_id, readable, player_id, closed)

    def may_play_in(self, place: Place) -> bool:
        """Return whether they can take part in a match there."""
        if place.channel_id == self.place.channel_id:
            return self.channels.rights_in(_home(place)) is not None
        return place.server_id == self.place.server_id and can_write_in(self.channels, place)

    def may_see_result(self, place: Place, audience: Audience, *, rated: bool) -> bool:
        """Return whether a result may be shown. A moderator sees any rated one, in private."""
        is_servers = rated and place.server_id == self.place.server_id
        in_private = audience is Audience.ACTOR
        return (self.is_moderator and is_servers and in_private) or self.may_see(place, audience)

    def require_moderator(self) -> None:
        if not self.is_moderator:
            raise Refusal(Message("You need the Manage Server permission."))

    def require_organiser(self, creator_id: int) -> None:
        """Refuse anyone but a tournament's creator or a moderator."""
        if not self.is_moderator and self.player.id != creator_id:
            raise Refusal(Message("Only the tournament's creator, or a moderator, can do that."))


def can_write_in(channels: ChannelFacts, place: Place) -> bool:
    """Return whether a member surely can. Who is in a private thread is not known."""
    rights = channels.rights_in(_home(place)) or Rights()
    writes = rights.write_in_threads if place.parent_id else rights.write
    return rights.view and writes and not place.private


def _home(place: Place) -> int:
    return place.parent_id or place.channel_id
