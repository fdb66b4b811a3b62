"""Hints and reviews as plain text, in lines that fit a phone's code block."""

from collections.abc import Sequence
from textwrap import wrap

from bot.engine import (
    Chances,
    Choice,
    CubeAdvice,
    Hint,
    Mistake,
    PlayerReview,
    RankedPlay,
    ResignationAdvice,
    Review,
    skill_band,
)
from bot.notation import write_play
from bot.rules import Accept, Color, Game, GameLog, Match, Move, Phase

WIDTH = 34
PLAYS_SHOWN = 5


def hint_lines(match: Match, hint: Hint) -> list[str]:
    game, color = match.game, match.to_act
    assert color is not None
    if hint.plays:
        return _play_lines(game, hint.plays)
    if hint.cube:
        return _cube_lines(game, hint.cube)
    if hint.resignation:
        lines = _resignation_lines(game, hint.resignation)
    elif game.dice:
        lines = [f"{color.label} cannot play {game.dice.spoken}."]
    else:
        lines = [f"{color.label} must roll.", *wrap(str(match.why_no_double(color) or ""), WIDTH)]
    return [*lines, "", *_chances_lines(color, hint.chances)]


def review_lines(review: Review, names: Sequence[str]) -> list[str]:
    """`names` are Black's and White's."""
    lines = []
    for color, name, player in zip(Color, names, review.players, strict=True):
        room = WIDTH - len(f" ({color.label})")
        shown = name if len(name) <= room else f"{name[: room - 1]}…"
        lines += [f"{shown} ({color.label})", *_player_lines(player, review.is_match), ""]
    return [*lines, "A lower PR is better."]


def mistake_text(games: Sequence[GameLog], mistake: Mistake) -> str:
    game = mistake.before(games).game
    if game.dice:
        decision = f"to play {game.dice.spoken}"
    else:
        decision = "is doubled" if game.phase is Phase.DOUBLED else "may double"
    return "\n".join(
        [
            f"Game {mistake.game + 1}, move {game.moves + 1}",
            f"{mistake.color.label} {decision}",
            f"Played: {choice_text(game, mistake.made)}",
            f"Best:   {choice_text(game, mistake.best)}",
            f"Cost:   {mistake.loss:.3f}",
        ]
    )


def choice_text(game: Game, choice: Choice) -> str:
    """A play in notation, or `no double`, `double`, `take`, `drop` or `beaver`."""
    if isinstance(choice, Move):
        assert game.dice is not None
        return write_play(game.position, game.dice, choice.steps)
    return type(choice).__name__.lower() if choice else "no double"


def _play_lines(game: Game, plays: Sequence[RankedPlay]) -> list[str]:
    assert game.dice is not None
    lines = [f"{game.turn.label} to play {game.dice.spoken}", "   Equity   Cost    Win Gammon"]
    for place, play in enumerate(plays[:PLAYS_SHOWN], start=1):
        cost = f"{plays[0].equity - play.equity:.3f}" if place > 1 else ""
        win, gammon = _percent(play.chances.win), _percent(play.chances.gammon)
        lines += [
            f"{place}. {choice_text(game, Move(play.steps))}",
            f"   {play.equity:+z.3f} {cost:>6} {win} {gammon}",
        ]
    if len(plays) > PLAYS_SHOWN:
        lines.append(f"and {len(plays) - PLAYS_SHOWN} more")
    return lines


def _cube_lines(game: Game, cube: CubeAdvice) -> list[str]:
    doubler, taker = game.turn.label, game.turn.opponent.label
    answer = choice_text(game, cube.answer)
    if game.phase is Phase.DOUBLED:
        advice = [f"{taker} should {answer}."]
    elif cube.action:
        advice = [f"{doubler} should double.", f"{taker} should {answer}."]
    elif cube.no_double > cube.drop:
        advice = [f"{doubler} is too good to double:", "play on for the gammon."]
    else:
        advice = [f"{doubler} should not double.", f"{taker} would {answer}."]
    return [
        *advice,
        "",
        f"Equity for {doubler}",
        f"No double     {cube.no_double:+z.3f}",
        f"Double, take  {cube.take:+z.3f}",
        f"Double, drop  {cube.drop:+z.3f}",
        "",
        *_chances_lines(game.turn, cube.chances),
    ]


def _resignation_lines(game: Game, advice: ResignationAdvice) -> list[str]:
    assert game.resignation is not None
    answerer = game.resignation.color.opponent.label
    verb = "accept" if isinstance(advice.action, Accept) else "refuse"
    return [
        f"{answerer} should {verb} a {game.resignation.win.name.lower()}.",
        "",
        f"Equity for {answerer}",
        f"Accept   {advice.accept:+z.3f}",
        f"Play on  {advice.play_on:+z.3f}",
    ]


def _chances_lines(color: Color, chances: Chances) -> list[str]:
    lines = ["         Win Gammon Backgammon"]
    for side, own in ((color, chances), (color.opponent, chances.flipped())):
        win, gammon, backgammon = map(_percent, own[:3])
        lines.append(f"{side.label} {win} {gammon} {backgammon:>10}")
    return lines


def _percent(chance: float) -> str:
    return f"{chance:z6.1%}"


def _player_lines(player: PlayerReview, is_match: bool) -> list[str]:
    pr = player.pr
    luck = f"{player.luck:+z.1%} of the match" if is_match else f"{player.luck:+z.2f} points"
    return [
        "  Too few decisions for a PR" if pr is None else f"  PR {pr:.1f}, {skill_band(pr)}",
        f"  Checkers {_part(player.checker_pr, player.checker_decisions)}",
        f"  Cube     {_part(player.cube_pr, player.cube_decisions)}",
        f"  Luck     {luck}",
    ]


def _part(pr: float | None, decisions: int) -> str:
    counted = f"{decisions} decision{'s' * (decisions != 1)}"
    if pr is not None:
        return f"{pr:.1f} in {counted}"
    return f"only {counted}" if decisions else "no decisions"
