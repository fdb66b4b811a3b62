"""Rewrites a chouette as an ordinary session between two, which any program can read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.backgammon.rules import (
    CUBE_ACTIONS,
    Action,
    Color,
    Dice,
    Double,
    Drop,
    Forfeit,
    Match,
    Move,
    Resign,
    Roll,
    Terms,
    apply,
)
from bot.backgammon.rules.chouette import BOX, Played, Stake
from bot.matches.model.progress import Entry

_Game = Sequence[tuple[int, Entry]]
"""A game's entries, each with its place in the board's log."""


class _Step(NamedTuple):
    place: int
    """In the board's log."""
    action: Action
    color: Color | None
    chosen: bool = False
    """It was that side's own choice."""


class Session(NamedTuple):
    start: Match
    actions: list[Action]
    own: dict[int, Action]
    """What the member decided for themselves, by its place in `actions`."""


def member_session(
    terms: Terms, log: Sequence[Entry], games: Sequence[Played], member: int
) -> Session:
    """Return a member's games, with them as Black. The box has one game for each opponent."""
    session, on_board = Session(_start(terms), [], {}), _split(log)
    counted = set()  # the box made each decision once, however many of its games show it
    for game in games:
        is_box = game.box == member
        for stake in (each for each in game.stakes if is_box or each.member == member):
            for step in _replayed(terms, on_board[game.number - 1], stake, member):
                if step.chosen and (step.color is BOX) == is_box and step not in counted:
                    counted.add(step)
                    session.own[len(session.actions)] = step.action
                session.actions.append(step.action if is_box else _mirrored(step))
    return session


def board_session(terms: Terms, log: Sequence[Entry], games: Sequence[Played]) -> Session:
    """Return the box against the team, with the cube that stayed longest in each game."""
    on_board = _split(log)
    actions = [
        step.action
        for game in games
        for step in _replayed(terms, on_board[game.number - 1], _longest(game.stakes))
    ]
    return Session(_start(terms), actions, {})


def _start(terms: Terms) -> Match:
    return Match.start(replace(terms, chouette=False))


def _longest(stakes: Sequence[Stake]) -> Stake:
    def end(stake: Stake) -> float:
        is_dropped = stake.calls and CUBE_ACTIONS.get(stake.calls[-1].answer or "") == Drop()
        return stake.calls[-1].place if is_dropped else float("inf")

    return max(stakes, key=end)


def _split(log: Sequence[Entry]) -> list[_Game]:
    games: list[list[tuple[int, Entry]]] = []
    was_opening = False
    for place, entry in enumerate(log):
        is_opening = isinstance(entry.action, Roll) and entry.color is None
        if is_opening and not was_opening:
            games.append([])
        games[-1].append((place, entry))
        was_opening = is_opening
    return list(games)


def _replayed(
    terms: Terms, game: _Game, stake: Stake, member: int | None = None
) -> Iterator[_Step]:
    """Yield one cube's game. A move or a roll counts as chosen only if `member` made it."""
    match, calls = _start(terms), {call.place: call for call in stake.calls}
    for place, entry in game:
        action, color, steps = entry.action, entry.color, []
        if isinstance(action, Roll | Move):
            steps = [_Step(place, action, color, member is not None and entry.member == member)]
        elif isinstance(action, Forfeit):
            steps = [_Step(place, Resign(action.color, match.most_to_lose(action.color)), color)]
        elif call := calls.get(place):
            by = match.game.turn
            steps = [_Step(place, Double(), by, call.chosen or by is BOX)]
            if answer := CUBE_ACTIONS.get(call.answer or ""):
                steps.append(_Step(place, answer, by.opponent, call.chosen or by is not BOX))
        for step in steps:
            match = apply(match, step.action)
            yield step
        if match.game.result:
            return


def _mirrored(step: _Step) -> Action:
    """Return the action with the colours exchanged. An opening roll has Black's die first."""
    action = step.action
    if isinstance(action, Roll) and step.color is None:
        return Roll(Dice(action.dice.second, action.dice.first))
    return Resign(action.color.opponent, action.win) if isinstance(action, Resign) else action
