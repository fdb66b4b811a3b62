"""What the coach adds to the bot in Discord."""

from functools import partial

from bot.chat.framework.app import App
from bot.chat.framework.feature import Feature
from bot.features.coach.chat import (
    analysis,
    commands,
    grades,
    lookup,
    private_record,
    replay,
    tutor,
)
from bot.features.coach.chat.analysis_jobs import AnalysisJobs
from bot.features.coach.chat.review_pages import result_line
from bot.features.coach.service.coach import Coach
from bot.features.coach.service.grades import Grades
from bot.features.coach.service.lookups import Lookups
from bot.features.coach.service.private_record import PrivateRecord
from bot.features.coach.service.tutor import Tutor


def coach_feature(app: App, coach: Coach, record: PrivateRecord, grading: Grades) -> Feature:
    jobs, policy = AnalysisJobs(app, coach), Tutor(coach, app.core.settings)
    lookups = Lookups(app.core.database, app.core.matches, coach)
    return Feature(
        handlers=[analysis, commands, grades, lookup, private_record, replay, tutor],
        given={
            "coach": coach,
            "jobs": jobs,
            "record": record,
            "grades": grading,
            "lookups": lookups,
            "tutor": policy,
        },
        before_play=partial(tutor.warned, policy),
        after_play=partial(grades.tell_grade, grading),
        result_line=partial(result_line, coach),
    )
