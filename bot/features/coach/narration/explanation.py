"""What a mistake cost, and how the better choice differs, from facts that can be counted.

The engine gives no reasons, so these sentences only compare: none says why a play is better.
"""

from collections.abc import Iterator

from bot.backgammon.engine import (
    Choice,
    CubeAdvice,
    Hint,
    PlayFacts,
    RankedPlay,
    find_play,
    gammon_values,
    grade,
    play_facts,
    points_held,
    take_point,
)
from bot.backgammon.rules import Drop, Game, Match, Move, Phase
from bot.features.coach.narration.coaching import choice_text
from bot.runtime.i18n import _, format_number, ngettext

_DIRECT_SHOT = 11
# Smaller differences than these explain nothing.
_FEW_SHOTS = 4
_SMALL_CHANCE = 0.01
# Most valuable first. The deep points and the outfield are seldom what a play is about.
_KEY_POINTS = (5, 20, 4, 21, 7, 18, 6, 22, 3, 8, 9, 19, 23, 10, 11, 13)


def explain(match: Match, hint: Hint, made: Choice) -> list[str]:
    """Return one or two sentences about the answer `made`."""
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
        difference = next(_differences(match.game, best, own), None)
        sentences = _play_cost(match, best, own, cost), difference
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


def _differences(game: Game, best: RankedPlay, made: RankedPlay) -> Iterator[str]:
    """What is true of the best play and not of the one made, the most telling first."""
    play = f"`{choice_text(game, Move(best.steps))}`"  # or its stars would be Markdown
    good, bad = (play_facts(game.position, own.result) for own in (best, made))
    if good.hits > bad.hits:
        if bad.hits:
            yield _("{play} hits more checkers.", play=play)
        yield _("{play} hits, and this play does not.", play=play)
    if bad.contact and not good.contact and good.lead > 0:
        yield ngettext(
            "{play} turns the game into a race, {n} pip ahead.",
            "{play} turns the game into a race, {n} pips ahead.",
            good.lead,
            play=play,
        )
    if good.contact and not bad.contact and bad.lead < 0:
        yield ngettext(
            "{play} keeps contact, and this play leaves a race {n} pip behind.",
            "{play} keeps contact, and this play leaves a race {n} pips behind.",
            -bad.lead,
            play=play,
        )
    if bad.shots >= _DIRECT_SHOT and not good.shots:
        yield _shots(play, good, bad)
    for point in _KEY_POINTS if good.contact else ():
        if point in good.points - bad.points:
            if point in points_held(game.position.mine):
                yield _(
                    "{play} keeps the {point} point, which this play gives up.",
                    play=play,
                    point=point,
                )
            yield _("{play} makes the {point} point.", play=play, point=point)
    if bad.shots - good.shots >= _FEW_SHOTS or (bad.shots and not good.shots):
        yield _shots(play, good, bad)
    if good.off > bad.off:
        yield _("{play} bears off more checkers.", play=play)
    if good.back < bad.back:
        yield _("{play} leaves fewer checkers back in the opponent's home board.", play=play)
    if good.home > bad.home and not good.contact:
        yield _("{play} brings more checkers home.", play=play)


def _shots(play: str, good: PlayFacts, bad: PlayFacts) -> str:
    return ngettext(
        "Back checkers aside, this play is hit by {n} roll in 36, and {play} by {fewer}.",
        "Back checkers aside, this play is hit by {n} rolls in 36, and {play} by {fewer}.",
        bad.shots,
        play=play,
        fewer=good.shots,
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
