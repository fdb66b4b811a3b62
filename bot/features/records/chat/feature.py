"""What the records add to the bot in Discord."""

from bot.chat.framework.feature import Feature
from bot.features.records.chat import dice, export, history, leaderboard, stats
from bot.features.records.service.records import Records
from bot.features.tournaments.service import Tournaments


def records_feature(records: Records, tournaments: Tournaments) -> Feature:
    return Feature(
        handlers=[dice, export, history, leaderboard, stats],
        given={"records": records, "tournaments": tournaments},
    )
