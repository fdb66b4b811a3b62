"""What the coach adds to the bot in Discord."""

from functools import partial

from bot.chat.framework.app import App
from bot.chat.framework.feature import Feature
from bot.features.coach.chat import commands, replay, tutor
from bot.features.coach.chat.analysis_jobs import AnalysisJobs
from bot.features.coach.chat.review_pages import SideIn, result_line
from bot.features.coach.service.coach import Coach
from bot.features.coach.service.tutor import Tutor


def coach_feature(app: App, coach: Coach, side_in: SideIn) -> Feature:
    jobs, policy = AnalysisJobs(app, coach), Tutor(coach, app.core.settings)
    return Feature(
        handlers=[commands, replay, tutor],
        given={"coach": coach, "jobs": jobs, "side_in": side_in, "tutor": policy},
        before_play=partial(tutor.warned, policy),
        result_line=partial(result_line, coach),
    )
