"""Who may join a team, and when two teams can play."""

from bot.backgammon.rules import Color, Refusal
from bot.matches.model.conditions import Origin
from bot.matches.model.seats import Player, Team
from bot.runtime.i18n import Message

TEAMS = Origin("teams")
LARGEST_TEAM = 4


def joined(teams: tuple[Team, Team], player: Player, color: Color) -> tuple[Team, Team]:
    """Return the teams with the player in that of `color`, and out of the other."""
    if any(member.id == player.id for member in teams[color].members):
        raise Refusal(Message("You are in that team already."))
    if len(teams[color].members) >= LARGEST_TEAM:
        raise Refusal(Message("That team is full."))
    own, other = teams[color].plus(player), teams[color.opponent].without(player.id)
    return (own, other) if color is Color.BLACK else (other, own)


def ready(teams: tuple[Team, Team]) -> tuple[Team, Team]:
    """Return the teams, or refuse if they cannot play yet."""
    if not all(team.members for team in teams):
        raise Refusal(Message("Each team needs at least one player."))
    return teams
