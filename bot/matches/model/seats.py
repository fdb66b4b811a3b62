"""Who plays. A side is one person, the computer, or a team with a way to decide."""

import unicodedata
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, NamedTuple

from bot.backgammon.rules import Level
from bot.runtime.errors import Refusal
from bot.runtime.i18n import Message, _
from bot.runtime.values.names import fold

ANONYMOUS = "Anonymous"
LONGEST_NAME = 32
"""Discord's limit for a person's name, which a team's name also keeps to."""
LONGEST_GUEST_NAME = 64
GUEST_IDS = range(-(2**62) - 2**61, -(2**62))
"""Below the stand-ins for erased players. Only a positive ID is a Discord account."""


class Player(NamedTuple):
    id: int
    name: str

    @property
    def is_erased(self) -> bool:
        """Whether this stands in for someone who erased their data."""
        return self.id < 0 and not self.is_guest

    @property
    def is_guest(self) -> bool:
        """Whether this is someone without Discord, who plays on real boards."""
        return self.id in GUEST_IDS

    @property
    def members(self) -> tuple["Player"]:
        return (self,)


def guest_name(text: str) -> str:
    """Return a name from a file or a command, tidied. Refuse one that a guest could not have."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    # The joiner is invisible too, but emoji and some scripts need it.
    name = "".join(c for c in spaced if c.isprintable() or c == "\u200d").strip("\u200d ")
    if not fold(name):
        raise Refusal(Message("A name is missing."))
    if len(name) > LONGEST_GUEST_NAME:
        raise Refusal(Message("A name can have {most} characters.", most=LONGEST_GUEST_NAME))
    return name


COMPUTER = Player(0, "Computer")
"""The computer in the records, whatever its level."""


@dataclass(frozen=True, slots=True)
class Computer:
    level: Level
    id: ClassVar[int] = COMPUTER.id
    name: ClassVar[str] = COMPUTER.name

    @property
    def members(self) -> tuple["Computer"]:
        return (self,)


Seat = Player | Computer


class Deciding(StrEnum):
    """How a team makes up its mind."""

    ANY_MEMBER = "any member"
    VOTE = "vote"
    CHOUETTE = "chouette"
    """All who have joined a chouette, whichever side they are on in this game."""


@dataclass(frozen=True, slots=True)
class Team:
    members: tuple[Seat, ...]
    """In order of joining. The log knows members by their numbers, so none leaves in play."""
    deciding: Deciding = Deciding.ANY_MEMBER
    resigning: frozenset[int] = frozenset()
    """The numbers of the members who want to give up the match."""
    answer_by: float = 0
    """The moment from which those members may resign without the ones who have said nothing."""

    @property
    def name(self) -> str:
        """Return the name used in files, which is not translated."""
        if self.deciding is Deciding.VOTE:
            return "The channel"
        if self.deciding is Deciding.CHOUETTE:
            return "Chouette"
        return _joined([member.name for member in self.members], LONGEST_NAME)

    def plus(self, member: Seat) -> "Team":
        return replace(self, members=(*self.members, member))

    def playing_on(self) -> "Team":
        return replace(self, resigning=frozenset(), answer_by=0)

    def without(self, player_id: int) -> "Team":
        return replace(self, members=tuple(each for each in self.members if each.id != player_id))


Side = Seat | Team


def chouette_sides(members: tuple[Seat, ...]) -> tuple[Team, Team]:
    """Return a chouette's members as they are stored, which is as one team."""
    return Team(members, Deciding.CHOUETTE), Team((), Deciding.CHOUETTE)


def people_of(side: Side) -> tuple[Player, ...]:
    """Return the side's members, without the computer and anyone who erased their data."""
    return tuple(each for each in side.members if isinstance(each, Player) and each.id > 0)


def deciders_of(side: Side) -> tuple[Player, ...]:
    """Return the people who may each act for the side, and are called when it is its turn."""
    return () if is_voting(side) else people_of(side)


def is_voting(side: Side) -> bool:
    return isinstance(side, Team) and side.deciding is Deciding.VOTE


def name_of(side: Side) -> str:
    """Return the name to show, in the reader's language."""
    if is_voting(side):
        # Translators: the name of the side in a vote game, for which anyone in the channel votes.
        return _("The channel")
    if isinstance(side, Team) and side.deciding is Deciding.CHOUETTE:
        # Translators: a game in which one player, the box, plays against all the others.
        return _("Chouette")
    if isinstance(side, Team):
        room = LONGEST_NAME - len(_team_name(""))
        return _team_name(_joined([name_of(member) for member in side.members], room))
    if side.id == COMPUTER.id:
        return _("Computer")
    # Translators: stands in for the name of a player who erased their data.
    return _("Anonymous") if isinstance(side, Player) and side.is_erased else side.name


def _team_name(names: str) -> str:
    # Translators: as in "Team Ann & Bob", or "Team Ann +3".
    return _("Team {names}", names=names)


def _joined(names: list[str], room: int) -> str:
    """Join the names if they fit. Otherwise give one first name, and count the others."""
    if len(whole := " & ".join(names)) <= room:
        return whole
    others = f" +{len(names) - 1}" if len(names) > 1 else ""
    return names[0].partition(" ")[0][: room - len(others)] + others
