"""What happened at the board."""

from collections.abc import Sequence
from typing import assert_never

from bot.backgammon.notation.moves import write_joined
from bot.backgammon.rules import (
    Accept,
    Beaver,
    Color,
    Dice,
    Double,
    Drop,
    Ending,
    Event,
    Forfeit,
    Match,
    Move,
    Phase,
    Refuse,
    Resign,
    Roll,
    Stop,
    Take,
    Win,
    next_game,
    only_play,
    win_against,
)
from bot.matches.model.progress import Turn
from bot.narration.words import Names
from bot.render.text import captions
from bot.runtime.i18n import _, ngettext


def tell(events: Sequence[Event], names: Names, member: str | None = None) -> list[str]:
    """Return a line for each event. `member` names who made the first of them for a team."""
    lines = []
    for index, event in enumerate(events):
        is_decision = index == 0 and isinstance(event.action, Move | Double | Take | Drop | Beaver)
        lines.append(_action(event, (member, member) if member and is_decision else names))
        if event.ends_a_game:
            lines += [_game_result(event.after, names), _jacoby(event)]
    return [line for line in lines if line]


def turn_line(turn: Turn, names: Names) -> str:
    fields = {"name": names[turn.color], "roll": turn.dice.spoken}
    if not turn.steps:
        return _("{name} rolls {roll} and has no legal play, so the turn passes.", **fields)
    return _("{name} plays {roll}: `{play}`", play=write_joined(turn.steps), **fields)


def taken_back_lines(turn: Turn, kept: Sequence[Dice], names: Names) -> list[str]:
    lines = [
        _("{name} takes back `{play}`.", name=names[turn.color], play=write_joined(turn.steps))
    ]
    if kept:
        rolls = ", ".join(dice.spoken for dice in kept)
        lines.append(
            ngettext(
                "The next roll stays {rolls}.",
                "The next rolls stay {rolls}.",
                len(kept),
                rolls=rolls,
            )
        )
    return lines


def seen_from(viewer: Color, turns: Sequence[Turn]) -> str | None:
    """Return the opponent's last play in the viewer's numbering, if there is one."""
    if not turns or turns[-1].color is viewer or not turns[-1].steps:
        return None
    play = write_joined(turns[-1].steps, counting_up=True)
    return _("By the numbers on this board, the last play is `{play}`.", play=play)


def score(match: Match, names: Names) -> str:
    black, white = captions.score(match)
    return f"{names[Color.BLACK]} {black}, {names[Color.WHITE]} {white}"


def _action(event: Event, names: Names) -> str | None:
    before, action, after = event
    name = names[before.game.turn if before.to_act is None else before.to_act]
    cube = after.game.cube.value
    match action:
        case Roll():
            return _opening(event, action, names) if before.to_act is None else None
        case Move():
            return _move(before, action, names)
        case Double() if cube > 1:
            return _("{name} redoubles to {cube}.", name=name, cube=cube * 2)
        case Double():
            # Translators: with the cube, not on the dice.
            return _("{name} doubles to {cube}.", name=name, cube=cube * 2)
        case Take():
            return _("{name} takes, and owns the cube at {cube}.", name=name, cube=cube)
        case Drop():
            # Translators: refuses a double.
            return _("{name} drops.", name=name)
        case Beaver():
            return _("{name} beavers, and owns the cube at {cube}.", name=name, cube=cube)
        case Resign(color, win):
            return _resignation(names[color], win, offered=bool(after.game.resignation))
        case Accept():
            return _("{name} accepts the resignation.", name=name)
        case Refuse():
            return _("{name} refuses the resignation.", name=name)
        case Forfeit(color, on_time=True):
            return _("{name} ran out of time.", name=names[color])
        case Forfeit(color):
            return _("{name} resigns.", name=names[color])
        case Stop():
            return _stop(action, after, names)
        case _:
            assert_never(action)


def _stop(stop: Stop, after: Match, names: Names) -> str:
    if stop.color is None:
        return _("Nobody moved, so the session is over. Its finished games count.")
    name = names[stop.color]
    if after.over:
        return _("{name} stops the session.", name=name)
    if after.game.moves == 0:
        return _(
            "{name} stops the session after this game, or now if {opponent} stops too.",
            name=name,
            opponent=names[stop.color.opponent],
        )
    return _("{name} stops the session after this game.", name=name)


def _resignation(name: str, win: Win, *, offered: bool) -> str:
    if offered and win is Win.SINGLE:
        return _("{name} offers to resign a single game.", name=name)
    if offered:
        return _("{name} offers to resign a gammon.", name=name)
    if win is Win.SINGLE:
        return _("{name} resigns a single game.", name=name)
    if win is Win.GAMMON:
        return _("{name} resigns a gammon.", name=name)
    # Translators: here a backgammon is the triple loss, not the game.
    return _("{name} resigns a backgammon.", name=name)


def _opening(event: Event, action: Roll, names: Names) -> str:
    game, dice = event.after.game, action.dice
    if game.phase is Phase.OPENING:
        return _("Both throw {die}, and throw again.", die=dice.first)
    fields = {"number": event.after.game_number, "name": names[game.turn]}
    before = next_game(event.before) if event.before.game.result else event.before
    if before.game.starter is not None:
        return _("Game {number}: {name} won the last game, and starts.", **fields)
    fields |= {"high": dice.high, "low": dice.low}
    if game.crawford:
        return _(
            "Game {number}, the Crawford game (no doubling): "
            "{name} throws {high} against {low}, and starts.",
            **fields,
        )
    return _("Game {number}: {name} throws {high} against {low}, and starts.", **fields)


def _move(before: Match, move: Move, names: Names) -> str:
    game = before.game
    assert game.dice is not None
    if move.steps and only_play(game.position, game.dice):
        return _(
            "{name} plays {roll} (forced): `{play}`",
            name=names[game.turn],
            roll=game.dice.spoken,
            play=write_joined(move.steps),
        )
    return turn_line(Turn(game.turn, game.dice, move.steps), names)


def _game_result(match: Match, names: Names) -> str | None:
    result = match.results[-1]
    if match.terms.is_match and result.ending in (Ending.FORFEITED, Ending.TIMED_OUT):
        return None
    win, points = (Win.SINGLE, 1) if match.terms.length == 1 else (result.win, result.points)
    line = _won(names[result.winner], win, points)
    return line if match.over else " ".join([line, _("Score: {score}.", score=score(match, names))])


def _jacoby(event: Event) -> str | None:
    borne_off = isinstance(event.action, Move) and event.before.jacoby_in_force
    if borne_off and win_against(event.after.game.position.theirs) > Win.SINGLE:
        return _("Nobody took a double, so by the Jacoby rule the gammon counts as a single game.")
    return None


def _won(name: str, win: Win, points: int) -> str:
    if win is Win.SINGLE:
        return ngettext(
            "{name} wins the game and {n} point.",
            "{name} wins the game and {n} points.",
            points,
            name=name,
        )
    if win is Win.GAMMON:
        return ngettext(
            "{name} wins a gammon and {n} point.",
            "{name} wins a gammon and {n} points.",
            points,
            name=name,
        )
    # Translators: here a backgammon is the triple win, not the game.
    return ngettext(
        "{name} wins a backgammon and {n} point.",
        "{name} wins a backgammon and {n} points.",
        points,
        name=name,
    )
