"""Hints and reviews as plain text, in lines that fit a phone's code block."""

from collections.abc import Sequence
from textwrap import wrap
from unicodedata import east_asian_width

from bot.backgammon.engine import (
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
from bot.backgammon.notation import write_play
from bot.backgammon.race import Race
from bot.backgammon.rules import (
    Accept,
    Beaver,
    Color,
    Double,
    Drop,
    Game,
    GameLog,
    Match,
    Move,
    Phase,
    Take,
)
from bot.runtime.i18n import _, format_number, ngettext, pgettext

WIDTH = 30
PLAYS_SHOWN = 5


def hint_lines(match: Match, hint: Hint) -> list[str]:
    said = [line for sentence in advice(match, hint) for line in wrap(sentence, WIDTH)]
    return [*said, *([] if hint.plays else [""]), *figure_lines(match, hint)]


def advice(match: Match, hint: Hint) -> list[str]:
    """The verdict, in a sentence or two. For a play it only sets the question."""
    game, color = match.game, match.to_act
    assert color is not None
    if hint.plays:
        return [question(game)]
    if hint.cube:
        return _cube_advice(game, hint.cube)
    if hint.resignation:
        if isinstance(hint.resignation.action, Accept):
            return [_("{color} should accept the resignation.", color=color.label)]
        return [_("{color} should refuse the resignation.", color=color.label)]
    if game.dice:
        return [_("{color} cannot play {roll}.", color=color.label, roll=game.dice.spoken)]
    return [_("{color} must roll.", color=color.label), str(match.why_no_double(color))]


def question(game: Game) -> str:
    """The decision, with no clue to its answer."""
    if game.dice:
        return _("{color} to play {roll}", color=game.turn.label, roll=game.dice.spoken)
    if game.phase is Phase.DOUBLED:
        return _("{color} is doubled", color=game.turn.opponent.label)
    return _("{color} may double", color=game.turn.label)


def figure_lines(match: Match, hint: Hint, marked: RankedPlay | None = None) -> list[str]:
    """Return a hint's figures as a table, which holds the `marked` play however low it ranks."""
    game, color = match.game, match.to_act
    assert color is not None
    if hint.plays:
        return _play_lines(game, hint.plays, marked)
    if hint.cube:
        lines = [*_cube_lines(game, hint.cube), "", *_chances_lines(game.turn, hint.cube.chances)]
        if race := Race.of(game.position):
            lines += ["", *race_lines(race, (game.turn.label, game.turn.opponent.label))]
        return lines
    offer = [*_resignation_lines(color, hint.resignation), ""] if hint.resignation else []
    return [*offer, *_chances_lines(color, hint.chances)]


def race_lines(race: Race, labels: Sequence[str]) -> list[str]:
    """Return a race's counts as a table. The first label is for the player on roll."""
    # Translators: these two head columns of a narrow table. At most 8 letters each.
    heads = "", pgettext("column", "Pips"), pgettext("column", "Keith")
    rows = zip(labels, map(str, race.pips), map(str, race.keith), strict=True)
    return [table_row((-12, 9, 9), *row) for row in (heads, *rows)]


def review_lines(review: Review, names: Sequence[str]) -> list[str]:
    """Return a review's figures as a table. `names` are Black's and White's."""
    lines = []
    for color, name, player in zip(Color, names, review.players, strict=True):
        room = WIDTH - len(f" ({color.label})")
        shown = name if len(name) <= room else f"{name[: room - 1]}…"
        lines.append(f"{shown} ({color.label})")
        for fact in _player_lines(player, review.is_match):
            lines += wrap(fact, WIDTH, subsequent_indent="  ")
        lines.append("")
    if all(player.pr is None for player in review.players):
        return lines[:-1]
    return [*lines, *wrap(_("A lower PR is better."), WIDTH)]


def mistake_text(games: Sequence[GameLog], mistake: Mistake, number: int | None = None) -> str:
    """Describe a mistake. `number` is the game's, where a file has its own numbering."""
    game = mistake.before(games).game
    return "\n".join(
        [
            _("Game {game}, move {move}", game=number or mistake.game + 1, move=game.moves + 1),
            question(game),
            _("Played: {choice}", choice=choice_text(game, mistake.made)),
            _("Best: {choice}", choice=choice_text(game, mistake.best)),
            _("Cost: {cost}", cost=format_number(mistake.loss, ".3f")),
        ]
    )


def choice_text(game: Game, choice: Choice) -> str:
    """A play in notation, or in English `no double`, `double`, `take`, `drop` or `beaver`."""
    match choice:
        case Move(steps):
            assert game.dice is not None
            return write_play(game.position, game.dice, steps)
        case Double():
            return pgettext("cube action", "double")
        case Take():
            return pgettext("cube action", "take")
        case Drop():
            return pgettext("cube action", "drop")
        case Beaver():
            return pgettext("cube action", "beaver")
    return pgettext("cube action", "no double")


def _cube_advice(game: Game, cube: CubeAdvice) -> list[str]:
    doubler = game.turn.label
    taker = game.turn.opponent.label
    answer = {
        Take(): _("{color} should take.", color=taker),
        Drop(): _("{color} should drop.", color=taker),
        Beaver(): _("{color} should beaver.", color=taker),
    }[cube.answer]
    if game.phase is Phase.DOUBLED:
        return [answer]
    if cube.action:
        return [_("{color} should double.", color=doubler), answer]
    if cube.no_double > cube.drop:
        return [_("{color} is too good to double: play on for the gammon.", color=doubler)]
    return [_("{color} should not double.", color=doubler)]


def _play_lines(game: Game, plays: Sequence[RankedPlay], marked: RankedPlay | None) -> list[str]:
    widths = (-6, 6, 5, 6, 5)
    # Translators: heads a column of a narrow table. At most 4 letters; short for wins.
    win = pgettext("column", "Win")
    # Translators: heads a column of a narrow table. At most 4 letters; short for gammons.
    gammon = pgettext("column", "Gam")
    # Translators: heads a column of a narrow table. At most 6 letters.
    equity = pgettext("column", "Equity")
    lines = [
        table_row((17, 11), f"{game.turn.label} %", f"{game.turn.opponent.label} %"),
        table_row(widths, equity, win, gammon, win, gammon),
    ]
    for place, play in enumerate(plays, start=1):
        if place <= PLAYS_SHOWN or play is marked:
            loss = f" (-{format_number(plays[0].equity - play.equity, '.3f')})" if place > 1 else ""
            chances = map(_percent, (*play.chances[:2], *play.chances.flipped()[:2]))
            lines += [
                f"{place}. {choice_text(game, Move(play.steps))}{loss}{' ←' * (play is marked)}",
                table_row(widths, format_number(play.equity, "+z.3f"), *chances),
            ]
    return lines


def _cube_lines(game: Game, cube: CubeAdvice) -> list[str]:
    answers = {
        # Translators: this and the next three head the rows of a table. At most 16 letters.
        Take(): (_("Double, take"), cube.take),
        Drop(): (_("Double, drop"), cube.drop),
        Beaver(): (_("Double, beaver"), cube.beaver),
    }
    waiting = _("No double"), cube.no_double
    doubled = cube.action or game.phase is Phase.DOUBLED
    right = answers[cube.answer] if doubled else waiting
    assert right[1] is not None
    lines = [_("Equity for {color}", color=game.turn.label)]
    for label, equity in (waiting, *answers.values()):
        if equity is not None:
            gap = "✓" if label == right[0] else format_number(equity - right[1], "+z.3f")
            lines.append(table_row((-16, 7, 7), label, format_number(equity, "+z.3f"), gap))
    return lines


def _resignation_lines(color: Color, offer: ResignationAdvice) -> list[str]:
    return [
        _("Equity for {color}", color=color.label),
        table_row((-16, 7), _("Accept"), format_number(offer.accept, "+z.3f")),
        table_row((-16, 7), _("Play on"), format_number(offer.play_on, "+z.3f")),
    ]


def _chances_lines(color: Color, chances: Chances) -> list[str]:
    widths = (-9, 7, 7, 7)
    # Translators: heads a column of a narrow table. At most 4 letters; short for backgammons.
    backgammon = pgettext("column", "Bg")
    lines = [
        table_row(widths, "", pgettext("column", "Win"), pgettext("column", "Gam"), backgammon)
    ]
    for side, own in ((color, chances), (color.opponent, chances.flipped())):
        lines.append(table_row(widths, side.label, *map(_share, own[:3])))
    return lines


def table_row(widths: Sequence[int], *cells: str) -> str:
    """Aligned right, or left where the width is negative. A Japanese letter takes two places."""
    row = ""
    for width, cell in zip(widths, cells, strict=True):
        room = " " * (abs(width) - sum(1 + (east_asian_width(c) in "WF") for c in cell))
        row += cell + room if width < 0 else room + cell
    return row.rstrip()


def _share(chance: float) -> str:
    return format_number(chance, "z.0%" if round(100 * chance, 1) == 100 else "z.1%")


def _percent(chance: float) -> str:
    return format_number(100 * chance, "z.0f" if round(100 * chance, 1) == 100 else "z.1f")


def _player_lines(player: PlayerReview, is_match: bool) -> list[str]:
    if is_match:
        luck = _("Luck: {share} of the match", share=format_number(player.luck, "+z.1%"))
    else:
        luck = _("Luck, in points: {points}", points=format_number(player.luck, "+z.2f"))
    if player.pr is None:
        return [_("Too few decisions for a PR"), luck]
    return [
        f"PR {format_number(player.pr, '.1f')}, {skill_band(player.pr)}",
        ngettext(
            "Checkers {pr}, {n} decision",
            "Checkers {pr}, {n} decisions",
            player.checker_decisions,
            pr=pr_text(player.checker_pr),
        ),
        ngettext(
            "Cube {pr}, {n} decision",
            "Cube {pr}, {n} decisions",
            player.cube_decisions,
            pr=pr_text(player.cube_pr),
        ),
        luck,
    ]


def pr_text(pr: float | None) -> str:
    """A dash when there were too few decisions."""
    return "–" if pr is None else format_number(pr, ".1f")
