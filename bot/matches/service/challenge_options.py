"""From what a challenger asked for, with gaps, to complete terms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.backgammon.engine import require_available
from bot.backgammon.rules import (
    BACKGAMMON,
    LONGEST_MATCH,
    VARIANTS,
    Format,
    Level,
    Refusal,
    Terms,
    Variant,
    variant_named,
)
from bot.matches.model.conditions import DAY, MINUTE, Conditions, TimeControl
from bot.matches.model.preferences import Config
from bot.matches.model.seats import Computer
from bot.runtime.i18n import Message
from bot.runtime.values.durations import duration_in, leading_duration
from bot.runtime.values.names import fold

SHORTEST_LIMIT = 2 * MINUTE
LONGEST_LIMIT = 14 * DAY
DEFAULT_LEVEL = Level.INTERMEDIATE

_BANKS = range(MINUTE, DAY + 1)
_DELAYS = range(1, 10 * MINUTE + 1)
_SWITCHES = ("crawford", "jacoby", "beavers", "cube", "rated", "hints", "thread", "friendly")
_NAMES = ("to", "game", "opponent:", "length", "variant", "format", "level", "time_limit", "clock")
"""Words that only say what the next one is."""
_WORDS: dict[str, tuple[str, object]] = {
    **{str(format_): ("format", format_) for format_ in Format},
    **{str(level): ("level", level) for level in Level},
    **{name: (name, True) for name in _SWITCHES},
    **{f"no{name}": (name, False) for name in _SWITCHES},
    "easy": ("level", Level.BEGINNER),
    "hard": ("level", Level.MASTER),
    "beaver": ("beavers", True),
    "unrated": ("rated", False),
}


class Pace(NamedTuple):
    """A match clock whose bank grows with the length of the match."""

    delay: int
    bank_per_point: int

    def for_length(self, length: int) -> TimeControl:
        """One game, however few points it is for, gets two points' worth."""
        return TimeControl(self.delay, self.bank_per_point * max(2, length))


# A turn in Discord takes several round trips, so the delays are longer than over a real board.
PACES = {"fast": Pace(15, MINUTE), "normal": Pace(20, 2 * MINUTE), "slow": Pace(30, 4 * MINUTE)}


def read_clock(text: str) -> Pace | TimeControl:
    """Read a pace, or a bank and a delay. Bare numbers are minutes and seconds, as in `14+12`."""
    if fold(text) in PACES:
        return PACES[fold(text)]
    first, _plus, second = (part.strip() for part in fold(text).partition("+"))
    bank = duration_in(f"{first}m" if first.isdigit() else first)
    delay = duration_in(f"{second}s" if second.isdigit() else second)
    if bank is None or delay is None:
        raise Refusal(
            Message(
                "A clock is `fast`, `normal` or `slow`, or your own, like `14m+12s`. That is 14 "
                "minutes for the match, and 12 free seconds each turn."
            )
        )
    if bank not in _BANKS or delay not in _DELAYS:
        raise Refusal(
            Message(
                "A clock can have 1 minute to 24 hours for the match, and 1 to 600 free seconds "
                "each turn."
            )
        )
    return TimeControl(delay, bank)


def read_time_limit(text: str) -> int:
    seconds = duration_in(text)
    if seconds is None:
        raise Refusal(Message("Write the time limit like `10m`, `12h` or `3d`."))
    if not SHORTEST_LIMIT <= seconds <= LONGEST_LIMIT:
        raise Refusal(Message("A time limit must be from 2 minutes to 14 days."))
    return seconds


def check_length(length: int) -> int:
    if not 1 <= length <= LONGEST_MATCH:
        raise Refusal(
            Message("A match is played to between 1 and {most} points.", most=LONGEST_MATCH)
        )
    return length


@dataclass(frozen=True, slots=True)
class ChallengeOptions:
    """None leaves the choice to the defaults."""

    length: int | None = None
    variant: Variant | None = None
    format: Format | None = None
    crawford: bool | None = None
    jacoby: bool | None = None
    beavers: bool | None = None
    cube: bool | None = None
    rated: bool | None = None
    hints: bool | None = None
    level: Level | None = None
    time_limit: int | None = None
    thread: bool | None = None
    clock: Pace | TimeControl | None = None
    friendly: bool | None = None

    @classmethod
    def from_slash(
        cls,
        *,
        variant: str | None = None,
        format: str | None = None,
        level: str | None = None,
        time_limit: str | None = None,
        clock: str | None = None,
        **as_given: Any,
    ) -> "ChallengeOptions":
        """Read a slash command's options. The length and the switches need no reading."""
        return cls(
            variant=VARIANTS[variant] if variant else None,
            format=Format(format) if format else None,
            level=Level(level) if level else None,
            time_limit=read_time_limit(time_limit) if time_limit else None,
            clock=read_clock(clock) if clock else None,
            **as_given,
        )

    @classmethod
    def from_words(cls, words: Sequence[str]) -> "ChallengeOptions":
        """Reads typed options in any order, such as `5 nackgammon no crawford 12h`."""
        text = re.sub(r",(?![0-9]\D)|(?<![0-9]),", " ", fold(" ".join(words)))
        text = re.sub(r"\b(length|variant|format|level|time[_ -]limit|clock) ?[:=]", r"\1 ", text)
        text = re.sub(r"(\w+)[:=] ?(?:true|on|yes)\b", r"\1", text)
        text = re.sub(r"(\w+)[:=] ?(?:false|off|no)\b", r"no\1", text)
        text = re.sub(r"\bno[\s-]+", "no", re.sub(r" ?\+ ?", "+", text))
        text = re.sub(r"([0-9])[\s-]*(points?|pts?)\b", r"\1", text)
        rest = re.sub(r"\btime[ -]limit\b", "time_limit", text).split()
        chosen: dict[str, Any] = {}
        value: object
        named = None
        while rest:
            used = leading_duration(rest) or 1
            word, rest = " ".join(rest[:used]), rest[used:]
            after, named = named, word
            if word in _NAMES:
                continue
            if word in PACES or "+" in word or (after == "clock" and "clock" not in chosen):
                name, value = "clock", read_clock(word)
            elif after == "time_limit" or duration_in(word) is not None:
                name, value = "time_limit", read_time_limit(word)
            elif re.fullmatch(r"-?[0-9]{1,6}", word):
                name, value = "length", check_length(int(word))
            elif variant := variant_named(word):
                name, value = "variant", variant
            elif word in _WORDS:
                name, value = _WORDS[word]
            else:
                raise Refusal(
                    Message(
                        "I could not read those terms. Mention your opponent, and add any of: a "
                        "length, `nackgammon`, `hypergammon`, `tavla`, `single`, `session`, "
                        "`beavers`, `no cube`, `no crawford`, `no jacoby`, `unrated`, `hints`, "
                        "`thread`, `friendly`, a time limit like `12h`, a clock like `fast` or "
                        "`14m+12s`, or the computer's level."
                    )
                )
            if chosen.setdefault(name, value) != value:
                raise Refusal(
                    Message(
                        "You gave two different values for `{option}`. Choose one.", option=name
                    )
                )
        return cls(**chosen)

    def computer(self) -> Computer:
        return Computer(self.level or DEFAULT_LEVEL)

    def conditions(self, config: Config, *, computer: bool) -> Conditions:
        if self.friendly:
            return self._friendly().conditions(config, computer=computer)
        terms = self._terms(config)
        time = self._time(config, terms)
        if not computer:
            if self.level:
                raise Refusal(
                    Message(
                        "Only the computer has a level. To play it, choose me as your opponent."
                    )
                )
            if self.hints and self.rated:
                raise Refusal(Message("Hints are only allowed in an unrated game."))
            rated = not self.hints and self.rated is not False
            return Conditions(terms, rated, bool(self.hints), time)
        require_available(terms.variant)
        if self.rated:
            raise Refusal(Message("A game against the computer is never rated."))
        return Conditions(terms, False, self.hints is not False, time)

    def _friendly(self) -> "ChallengeOptions":
        longer = self.length is not None or self.format not in (None, Format.SINGLE)
        if longer or self.rated or self.cube or self.hints is False:
            raise Refusal(Message("A friendly game is one unrated game, with hints and no cube."))
        return replace(self, friendly=None, format=Format.SINGLE, cube=False, hints=True)

    def _time(self, config: Config, terms: Terms) -> TimeControl:
        if self.clock is None:
            return TimeControl(self.time_limit or config.time_limit)
        if self.time_limit:
            raise Refusal(Message("Choose a clock or a time limit for each turn, not both."))
        if terms.format is Format.SESSION:
            raise Refusal(Message("A session has no fixed length, so it cannot have a clock."))
        return self.clock.for_length(terms.length) if isinstance(self.clock, Pace) else self.clock

    def _terms(self, config: Config) -> Terms:
        variant = self.variant or BACKGAMMON
        if not variant.has_cube and (self.cube or self.jacoby or self.beavers or self.crawford):
            raise Refusal(Message("{variant} has no doubling cube.", variant=variant.name))
        cube = self.cube is not False
        format_ = self.format or self._implied_format(variant)
        if not cube and (self.jacoby or self.beavers or self.crawford):
            raise Refusal(
                Message("Crawford, Jacoby and beavers are cube rules, so they need the cube.")
            )
        if format_ is Format.MATCH:
            if self.jacoby or self.beavers:
                raise Refusal(
                    Message(
                        "The Jacoby rule and beavers are only for single games and sessions, not "
                        "for matches."
                    )
                )
            usual = variant.usual_length or config.length
            length = check_length(usual if self.length is None else self.length)
            return Terms(variant, format_, length, cube, cube and self.crawford is not False)
        if self.length is not None:
            raise Refusal(
                Message("Only a match has a length. Leave it out, or choose the match format.")
            )
        if self.crawford:
            raise Refusal(
                Message("The Crawford rule is only for matches, not for single games or sessions.")
            )
        jacoby = cube and self.jacoby is not False
        return Terms(variant, format_, 0, cube, False, jacoby, bool(self.beavers))

    def _implied_format(self, variant: Variant) -> Format:
        if (
            self.length is not None
            or self.crawford
            or variant is BACKGAMMON
            or variant.usual_length
        ):
            return Format.MATCH
        return Format.SINGLE
