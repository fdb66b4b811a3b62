"""What group games add to the bot in Discord."""

from bot.chat.framework.feature import Feature
from bot.features.groups.chat import teams
from bot.features.groups.model.teams import TEAMS
from bot.features.groups.service.groups import Groups


def groups_feature(groups: Groups) -> Feature:
    return Feature(
        handlers=[teams],
        given={"teams": groups.teams},
        cards={TEAMS.kind: teams.teams_card},
    )
