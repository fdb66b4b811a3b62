"""Finds the actions of a match that need judging, and adds their verdicts up to a review."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.engine.analysis.judging import Verdict, is_judged
from bot.engine.equity.match_equity import Table
from bot.engine.equity.stakes import Stakes
from bot.engine.review import Mistake, PlayerReview, Review
from bot.engine.validation import check
from bot.i18n import Message
from bot.rules import Action, Color, GameLog, Illegal, Match, Move, events, next_game, replay

SMALLEST_MISTAKE = 0.02


class Place(NamedTuple):
    game: int
    action: int


def to_judge(games: Sequence[GameLog]) -> dict[Place, tuple[Match, Action]]:
    """Checks everything first, so that a bad file is refused before any engine time is spent."""
    if not games:
        raise Illegal(Message("There is no game to review."))
    found = {}
    for number, game in enumerate(games):
        check(game.start)
        for index, (before, action, _) in enumerate(events(*game)):
            if is_judged(before, action):
                check(before)
                found[Place(number, index)] = before, action
    return found


def add_up(games: Sequence[GameLog], verdicts: Mapping[Place, Verdict]) -> Review:
    chances: list[float] = []
    starts = []
    for number, game in enumerate(games):
        starts.append(len(chances))
        chances.append(_at_the_start(game.start))
        chances += [
            verdict.chance if verdict.color is Color.BLACK else 1 - verdict.chance
            for place, verdict in verdicts.items()
            if place.game == number and verdict.chance is not None
        ]
        if (end := replay(*game)).game.result:
            chances.append(_at_the_end(end))
    mistakes = [
        Mistake(*place, color, decision.loss, decision.made, decision.best)
        for place, (color, decision, _, _) in verdicts.items()
        if decision and decision.loss >= SMALLEST_MISTAKE
    ]
    black, white = (_player([v for v in verdicts.values() if v.color is c]) for c in Color)
    return Review(
        players=(black, white),
        chances=tuple(round(chance, 4) for chance in chances),
        game_starts=tuple(starts),
        mistakes=tuple(sorted(mistakes, key=lambda mistake: -mistake.loss)),
        is_match=games[0].start.terms.is_match,
    )


def _player(verdicts: list[Verdict]) -> PlayerReview:
    decisions = [verdict.decision for verdict in verdicts if verdict.decision]
    checker = [decision.loss for decision in decisions if isinstance(decision.made, Move)]
    cube = [decision.loss for decision in decisions if not isinstance(decision.made, Move)]
    luck = sum(verdict.luck for verdict in verdicts)
    return PlayerReview(sum(checker), len(checker), sum(cube), len(cube), luck)


def _at_the_start(match: Match) -> float:
    stakes = Stakes.of(match, Color.BLACK)
    if stakes.away is None:
        return 0.5
    return stakes.match_equity(*stakes.away, Table.CRAWFORD if stakes.crawford else stakes.table)


def _at_the_end(match: Match) -> float:
    assert match.game.result is not None
    if match.terms.is_match and not match.over:
        return _at_the_start(next_game(match))
    return float(match.game.result.winner is Color.BLACK)
