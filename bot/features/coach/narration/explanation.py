"""What a mistake cost, and what the better choice has that it lacks."""

from bot.backgammon.engine import (
    Choice,
    CubeAdvice,
    Hint,
    RankedPlay,
    find_play,
    gammon_values,
    grade,
    take_point,
)
from bot.backgammon.rules import Drop, Match, Move, Phase
from bot.features.coach.narration.reasons import why_better
from bot.runtime.i18n import _, format_number

# A smaller difference than this explains nothing.
_SMALL_CHANCE = 0.01


def explain(match: Match, hint: Hint, made: Choice) -> list[str]:
    """Return the cost of the answer `made`, and then the reason if there is one."""
    graded = grade(match, hint, made)
    if graded.is_right:
        if graded.loss < 0.0005:
            return [_("That is the best choice.")]
        return [
            _("That is close enough: it costs only {cost}.", cost=format_number(graded.loss, ".3f"))
        ]
    cost = format_number(graded.loss, ".3f")
    if isinstance(made, Move):
        best, own = hint.plays[0], find_play(match, hint, made)
        sentences = _play_cost(match, best, own, cost), why_better(match.game, hint.plays, own)
    else:
        assert hint.cube is not None
        sentences = _("It costs {cost}.", cost=cost), _cube_fact(match, hint.cube)
    return [sentence for sentence in sentences if sentence]


def _play_cost(match: Match, best: RankedPlay, made: RankedPlay, cost: str) -> str:
    """Names the chance whose change costs most at this score, where a gammon may count nothing."""
    good, bad = best.chances, made.chances
    if_won, if_lost = gammon_values(match)
    wins, risk = good.win - bad.win, if_lost * (bad.lose_gammon - good.lose_gammon)
    most = max(2 * wins, risk, if_won * (good.gammon - bad.gammon))
    if most < 2 * _SMALL_CHANCE:
        return _("It costs {cost}.", cost=cost)
    if most == 2 * wins:
        return _(
            "It costs {cost}: wins fall from {best} to {made}.",
            cost=cost,
            best=format_number(good.win, ".1%"),
            made=format_number(bad.win, ".1%"),
        )
    if most == risk:
        return _(
            "It costs {cost}: the risk of losing a gammon rises from {best} to {made}.",
            cost=cost,
            best=format_number(good.lose_gammon, ".1%"),
            made=format_number(bad.lose_gammon, ".1%"),
        )
    return _(
        "It costs {cost}: gammon wins fall from {best} to {made}.",
        cost=cost,
        best=format_number(good.gammon, ".1%"),
        made=format_number(bad.gammon, ".1%"),
    )


def _cube_fact(match: Match, cube: CubeAdvice) -> str | None:
    game, chances = match.game, cube.chances
    if game.phase is not Phase.DOUBLED and not cube.action and cube.no_double > cube.drop:
        return _(
            "By playing on, {color} wins a gammon {share} of the time.",
            color=game.turn.label,
            share=format_number(chances.gammon, ".0%"),
        )
    needs, has = round(take_point(match, chances), 2), round(chances.lose, 2)
    # The take point is an estimate, so it is left out where the search finds otherwise.
    if not 0 < needs < 1 or needs == has or (has < needs) != (cube.answer == Drop()):
        return None
    return _(
        "Counting gammons and the score, {color} needs about {needs} wins to take, and has {has}.",
        color=game.turn.opponent.label,
        needs=format_number(needs, ".0%"),
        has=format_number(has, ".0%"),
    )
