"""The words that are typed for a command or a cube action, beside their own names."""

from collections.abc import Collection, Iterable

from bot.backgammon.rules import CUBE_ACTIONS, CubeAction
from bot.chat.commands.answering import offers
from bot.chat.framework.context import Context
from bot.chat.framework.question import Question
from bot.runtime.i18n import ENGLISH

ALIASES = {
    "analyse": "analyze",
    "no double": "roll",
    "pass": "drop",
    "prefs": "preferences",
    "refuse": "decline",
    "reject": "decline",
    "score": "board",
}
ANSWER_VERBS = {"accept": "accept", "agree": "accept", "decline": "decline", "disagree": "decline"}
"""The verbs of the buttons that say yes or no, and the command that does the same."""
_CUBE_WORDS = {**CUBE_ACTIONS, "roll": None, "pass": CUBE_ACTIONS["drop"]}


def cube_actions_named(said: Collection[str]) -> list[CubeAction]:
    return [action for word, action in _CUBE_WORDS.items() if word in said]


def is_offered(action: CubeAction, questions: Iterable[Question], player_id: int) -> bool:
    return any(offers(question, action, player_id) for question in questions)


def languages_of(ctx: Context) -> tuple[str, ...]:
    """Return the languages in which a member may type: English, the server's and their own."""
    return tuple(dict.fromkeys([ENGLISH, ctx.public_language, ctx.private_language]))
