"""The questions that `/lookup` reads, and the games in which each answer would be advice."""

import re
from dataclasses import dataclass

from bot.backgammon.notation.moves import named_openings
from bot.backgammon.race import Race
from bot.backgammon.rules import LONGEST_MATCH, Color, Dice, Malformed, Match, Play
from bot.runtime.i18n import Message
from bot.runtime.values.names import fold
from bot.runtime.values.phrases import narrow

LONGEST_QUESTION = 100

_MOST_PIPS = 375
_FILLER = re.compile(
    r"\b(?:vs?|versus|against|and|then|at|the|for|score|opening|reply|roll|pips?|counts?"
    r"|what(?:'s| is| are)|how (?:to|do i)|play|take ?points?|gammon values?"
    r"|match equity(?= (?:at |for )?-?\d))\b"
)
_POST_CRAWFORD = re.compile(r"\b(?:post|after)[ -]?crawford\b|\bpc\b")
_AWAY = r"-?(\d+)[ -]?(?:away|a)"
_SCORES = (rf"-?(\d+)(?:[ -]?(?:away|a)[ -]*|[ -]){_AWAY}", r"-(\d+) ?-(\d+)")
_POINTS_WON = r"(\d+)[ :-]+(\d+) (?:to|of|in) (\d+)"
_ROLL = r"([1-6])[ -]?([1-6])"
_TABLE = r"met|(?:match )?(?:equity )?table|match equit(?:y|ies)"
_RACE = r"(?:(?:race|keith) ?)+"
_UNREAD = Message(
    "I can look up:\n"
    "- a score: `2-away 4-away`, or `5-3 to 7`\n"
    "- the match equity table: `table`\n"
    "- an opening roll or a reply: `62`, or `31 43`\n"
    "- the race in this channel: `race`\n"
    "- a race by its pips, the roller's first: `race 70 76`"
)


@dataclass(frozen=True, slots=True)
class Score:
    away: tuple[int, int]
    post_crawford: bool = False

    def advises(self, match: Match) -> bool:
        """A cube decision rests on the scores that it leads to, so those count as well."""
        still_needed = sorted(map(match.away, Color)) if _is_scored(match) else [0, 0]
        return all(a <= b for a, b in zip(sorted(self.away), still_needed, strict=True))


@dataclass(frozen=True, slots=True)
class EquityTable:
    def advises(self, match: Match) -> bool:
        return _is_scored(match)


@dataclass(frozen=True, slots=True)
class Opening:
    first: Dice
    reply: Dice | None = None
    play: Play | None = None
    """How the first roll was played. None stands for its best play."""

    def advises(self, match: Match) -> bool:
        return match.game.moves < 2


@dataclass(frozen=True, slots=True)
class RaceCount:
    race: Race | None = None
    """None for the board in the channel."""

    def advises(self, match: Match) -> bool:
        return not match.game.position.has_contact


Lookup = Score | EquityTable | Opening | RaceCount


def read_lookup(text: str) -> Lookup:
    """Read a question. Raise `Malformed`, with examples, if it is none of these."""
    text = re.sub(r"[–—−ー]", "-", fold(narrow(text)))
    text = re.sub(r"\bpip ?counts?\b", "race", text)
    text, post_crawford = _POST_CRAWFORD.subn(" ", text)
    text, crawford = re.subn(r"\bcrawford\b", " ", text)
    text = " ".join(_FILLER.sub(" ", re.sub(r"[,/?.!`()]", " ", text)).split())
    if away := _read_score(text):
        return _score(away, bool(post_crawford), bool(crawford))
    if re.fullmatch(_TABLE, text):
        return EquityTable()
    if found := re.fullmatch(rf"{_ROLL}(?: ?(?P<letter>[a-z$]))?(?:[ -]{_ROLL})?", text):
        dice = [int(die) for die in found.group(1, 2, 4, 5) if die]
        return _opening(Dice(*dice[:2]), Dice(*dice[2:]) if dice[2:] else None, found["letter"])
    if found := re.fullmatch(rf"{_RACE}(?:(\d+)(?:[ :-]+| to )(\d+))?", text):
        return _race(int(found[1]), int(found[2])) if found[1] else RaceCount()
    raise Malformed(_UNREAD)


def _is_scored(match: Match) -> bool:
    """Whether the score can change how a game is played."""
    return match.terms.is_match and max(map(match.away, Color)) > 1


def _read_score(text: str) -> tuple[int, int] | None:
    if text in ("dmp", "double match point"):
        return 1, 1
    if found := re.fullmatch(_POINTS_WON, text):
        mine, theirs, length = map(int, found.groups())
        return length - mine, length - theirs
    found = next(filter(None, (re.fullmatch(each, text) for each in _SCORES)), None)
    return (int(found[1]), int(found[2])) if found else None


def _score(away: tuple[int, int], post_crawford: bool, crawford: bool) -> Score:
    if not all(1 <= points <= LONGEST_MATCH for points in away):
        raise Malformed(Message("Each player must need 1 to {most} points.", most=LONGEST_MATCH))
    if (post_crawford or crawford) and 1 not in away:
        raise Malformed(Message("The Crawford rule applies only once a player is 1-away."))
    return Score(away, post_crawford)


def _opening(first: Dice, reply: Dice | None, letter: str | None) -> Opening:
    if first.is_double:
        raise Malformed(
            Message("No game opens with a double. Ask for it as a reply: `31 {roll}`.", roll=first)
        )
    if letter is None:
        return Opening(first, reply)
    plays = named_openings(first)
    if letter.upper() not in plays:
        known = ", ".join(f"`{first}{each}`" for each in plays)
        # Translators: {plays} is a list of opening plays by their letters, such as "62S, 62R".
        raise Malformed(Message("For that roll I know these plays: {plays}.", plays=known))
    return Opening(first, reply, plays[letter.upper()])


def _race(mine: int, theirs: int) -> RaceCount:
    if not all(1 <= pips <= _MOST_PIPS for pips in (mine, theirs)):
        raise Malformed(Message("A pip count is from 1 to {most}.", most=_MOST_PIPS))
    return RaceCount(Race((mine, theirs)))
