"""What training adds to the bot in Discord."""

from bot.chat.framework.app import App
from bot.chat.framework.feature import Feature
from bot.features.coach.service.coach import Coach
from bot.features.training.chat import drill, learn, pasted_position, puzzle
from bot.features.training.chat.daily_puzzle import DailyPuzzle
from bot.features.training.chat.questions import TrainingAsker
from bot.features.training.service import Training


def training_feature(app: App, training: Training, coach: Coach) -> Feature:
    DailyPuzzle(app, training.puzzles)
    return Feature(
        handlers=[drill, learn, pasted_position, puzzle],
        given={"training": training, "coach": coach},
        asker=TrainingAsker(training),
        after_config=training.puzzles.post_at_once,
    )
