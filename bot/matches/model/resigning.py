"""A team gives up a match only when each member has agreed, or has had time to object."""

from dataclasses import replace

from bot.backgammon.rules import Accept, Action, Color, Forfeit, Match, Refusal, Resign, apply
from bot.matches.model.conditions import DAY, MINUTE
from bot.matches.model.seats import Player, Team, deciders_of
from bot.matches.model.table import Table
from bot.runtime.i18n import Message

_TO_ANSWER_LIVE = 5 * MINUTE


def awaiting_teammates(
    table: Table, color: Color, by: Player, action: Action, at: float
) -> Table | None:
    """Return the table with the member's wish noted, or None if the action may go ahead."""
    team = table.seats[color]
    if not (isinstance(team, Team) and _gives_up(table.match, color, action)):
        return None
    undecided = yet_to_resign(team)
    if all(member.id == by.id for member in undecided) or (team.resigning and at >= team.answer_by):
        return None
    if all(member.id != by.id for member in undecided):
        raise Refusal(Message("You have asked already. Your teammates still have time to answer."))
    number = table.member_number(by.id)
    assert number is not None
    answer_by = team.answer_by if team.resigning else at + _time_to_answer(table)
    team = replace(team, resigning=team.resigning | {number}, answer_by=answer_by)
    return table.with_side(color, team)


def _time_to_answer(table: Table) -> int:
    time = table.conditions.time
    return _TO_ANSWER_LIVE if time and time.is_live else DAY


def resigning_team(table: Table, color: Color) -> Team:
    """Return a side's team if one of its members wants to resign, or refuse."""
    team = table.seats[color]
    if not (isinstance(team, Team) and team.resigning):
        raise Refusal(Message("Nobody in your team wants to resign."))
    return team


def yet_to_resign(team: Team) -> list[Player]:
    agreed = [team.members[number] for number in team.resigning]
    return [member for member in deciders_of(team) if member not in agreed]


def _gives_up(match: Match, color: Color, action: Action) -> bool:
    if isinstance(action, Resign):
        after = apply(match, action)
        return (apply(after, Accept()) if after.game.resignation else after).over
    return isinstance(action, Forfeit) and action.color is color
