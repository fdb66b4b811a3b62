"""Finds the actions of a match that need judging, and adds their verdicts up to a review."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count

from bot.backgammon.engine.analysis.judging import Verdict, is_judged
from bot.backgammon.engine.equity.match_equity import CubeUse
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.engine.kinds import DecisionKind, Tally
from bot.backgammon.engine.review import Mistake, PlayerReview, Review
from bot.backgammon.engine.validation import check
from bot.backgammon.rules import (
    Action,
    Color,
    GameLog,
    Illegal,
    Match,
    Move,
    Position,
    events,
    next_game,
    replay,
)
from bot.runtime.i18n import Message


def to_judge(
    games: Sequence[GameLog], hidden: Callable[[Position], bool] | None
) -> tuple[dict[int, tuple[Match, Action]], bool]:
    """Return the actions to judge, by their place in the match, and whether any was `hidden`.

    A bad file is refused here, before any engine time is spent.
    """
    if not games:
        raise Illegal(Message("There is no game to review."))
    for game in games:
        check(game.start)
    found, withheld = {}, False
    for place, (before, action, after) in enumerate(e for game in games for e in events(*game)):
        if hidden and (hidden(before.game.position) or hidden(after.game.position)):
            withheld = True
        elif is_judged(before, action):
            check(before)
            found[place] = before, action
    return found, withheld


def add_up(games: Sequence[GameLog], verdicts: Mapping[int, Verdict]) -> Review:
    chances: list[float] = []
    starts, mistakes, in_order, places = [], [], [], count()
    for number, game in enumerate(games):
        # A file's game goes on in a new log after an illegal play that stood.
        if not (chances and game.start.game.moves):
            starts.append(len(chances))
            chances.append(_at_the_start(game.start))
        for index in range(len(game.actions)):
            if (verdict := verdicts.get(next(places))) is None:
                continue
            in_order.append(verdict)
            color, decision, chance = verdict.color, verdict.decision, verdict.chance
            if chance is not None:
                chances.append(chance if color is Color.BLACK else 1 - chance)
            if decision and not decision.is_right:
                made, best, loss = decision
                mistakes.append(Mistake(number, index, color, loss, made, best))
        if (end := replay(*game)).game.result:
            chances.append(_at_the_end(end))
    black, white = (_player([v for v in in_order if v.color is c]) for c in Color)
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
    kinds: dict[DecisionKind, Tally] = {}
    for verdict in verdicts:
        if verdict.decision and verdict.kind:
            one = Tally(1, not verdict.decision.is_right, verdict.decision.loss)
            kinds[verdict.kind] = Tally.total([kinds.get(verdict.kind, Tally()), one])
    return PlayerReview(sum(checker), len(checker), sum(cube), len(cube), luck, kinds)


def _at_the_start(match: Match) -> float:
    stakes = Stakes.of(match, Color.BLACK)
    if stakes.away is None:
        return 0.5
    return stakes.match_equity(
        *stakes.away, CubeUse.CRAWFORD if stakes.crawford else stakes.cube_use
    )


def _at_the_end(match: Match) -> float:
    assert match.game.result is not None
    if match.terms.is_match and not match.over:
        return _at_the_start(next_game(match))
    return float(match.game.result.winner is Color.BLACK)
