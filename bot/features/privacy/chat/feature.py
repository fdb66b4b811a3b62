"""What privacy adds to the bot in Discord."""

from bot.chat.framework.feature import Feature
from bot.features.privacy.chat import commands
from bot.features.privacy.service import Privacy


def privacy_feature(privacy: Privacy) -> Feature:
    return Feature(handlers=[commands], given={"privacy": privacy})
