"""The reason for a mistake in words. Each sentence compares two plays by a counted fact."""

from collections.abc import Sequence

from bot.backgammon.engine import Merit, PlayFacts, RankedPlay, Reason, find_reasons, points_held
from bot.backgammon.rules import Game, Move
from bot.features.coach.narration.coaching import choice_text
from bot.runtime.i18n import _, ngettext


def why_better(game: Game, plays: Sequence[RankedPlay], made: RankedPlay) -> str | None:
    """Say what the good plays have and `made` lacks. Return None if nothing tells them apart."""
    sentences = []
    for reason in find_reasons(game.position, plays, made):
        if reason.worse is not made:
            other = _quoted(game, reason.worse)
            sentences.append(_("That alone is not enough, as {other} shows.", other=other))
        sentences.append(_sentence(game, plays[0], reason))
    return " ".join(sentences) or None


def _quoted(game: Game, play: RankedPlay) -> str:
    return f"`{choice_text(game, Move(play.steps))}`"  # or its stars would be Markdown


def _sentence(game: Game, best: RankedPlay, reason: Reason) -> str:
    good, bad = (PlayFacts(game.position, play.result) for play in (best, reason.worse))
    play, other, point = _quoted(game, best), _quoted(game, reason.worse), reason.point
    match reason.merit:
        case Merit.HITS if bad.hits:
            return _("{play} hits more checkers than {other}.", play=play, other=other)
        case Merit.HITS:
            return _("{play} hits, and {other} does not.", play=play, other=other)
        case Merit.HITS_ON:
            return _(
                "{play} hits on the {point} point, and {other} does not.",
                play=play,
                other=other,
                point=point,
            )
        case Merit.DOES_NOT_HIT:
            return _("{other} hits, and {play} does not.", play=play, other=other)
        case Merit.RACES:
            return ngettext(
                "{play} turns the game into a race, {n} pip ahead.",
                "{play} turns the game into a race, {n} pips ahead.",
                good.lead,
                play=play,
            )
        case Merit.KEEPS_CONTACT:
            return _("{play} keeps contact, and {other} leaves a race.", play=play, other=other)
        case Merit.LEAVES_NO_SHOT | Merit.FEWER_SHOTS:
            return _shots(play, other, good, bad)
        case Merit.NO_BLOT_ON:
            return _(
                "{other} leaves a blot on the {point} point, and {play} does not.",
                play=play,
                other=other,
                point=point,
            )
        case Merit.FEWER_BLOTS:
            return _("{play} leaves fewer blots than {other}.", play=play, other=other)
        case Merit.HOLDS if point in points_held(game.position.mine):
            return _(
                "{play} keeps the {point} point, which {other} gives up.",
                play=play,
                other=other,
                point=point,
            )
        case Merit.HOLDS:
            return _(
                "{play} makes the {point} point, and {other} does not.",
                play=play,
                other=other,
                point=point,
            )
        case Merit.PRIMES:
            return _(
                "{play} blocks with more points in a row than {other}.", play=play, other=other
            )
        case Merit.BEARS_OFF:
            return _("{play} bears off more checkers than {other}.", play=play, other=other)
        case Merit.COMES_HOME:
            return _("{play} brings more checkers home than {other}.", play=play, other=other)
        case Merit.ESCAPES:
            return _("{play} leaves fewer checkers back than {other}.", play=play, other=other)
        case Merit.STAYS_BACK:
            return _("{play} keeps more checkers back than {other}.", play=play, other=other)
        case Merit.MOVES_BACK_CHECKERS:
            return _(
                "{play} gets the back checkers nearer to escaping than {other}.",
                play=play,
                other=other,
            )
        case Merit.LEAVES_BACK_CHECKERS:
            return _(
                "{play} keeps the back checkers further back than {other}.", play=play, other=other
            )
        case Merit.KEEPS_IN_PLAY:
            return _(
                "{other} takes more checkers past the 3 point, and out of play, than {play}.",
                play=play,
                other=other,
            )
        case Merit.CLEARS:
            return _(
                "{play} clears the {point} point, and {other} does not.",
                play=play,
                other=other,
                point=point,
            )
        case Merit.OCCUPIES:
            return _(
                "{play} has a checker on the {point} point, and {other} has none.",
                play=play,
                other=other,
                point=point,
            )
        case Merit.UNSTACKS:
            return _(
                "{other} leaves a taller stack on the {point} point than {play}.",
                play=play,
                other=other,
                point=point,
            )


def _shots(play: str, other: str, good: PlayFacts, bad: PlayFacts) -> str:
    blots = ngettext(
        "{other} leaves a blot to be hit on the {points} point.",
        "{other} leaves blots to be hit on points {points}.",
        len(bad.targets),
        other=other,
        points=", ".join(map(str, bad.targets)),
    )
    rolls = ngettext(
        "{n} roll in 36 hits, against {fewer} after {play}.",
        "{n} rolls in 36 hit, against {fewer} after {play}.",
        bad.shots,
        play=play,
        fewer=good.shots,
    )
    return f"{blots} {rolls}"
