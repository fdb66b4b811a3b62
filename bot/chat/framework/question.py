"""A position that a member is asked to decide: their turn, a drill, a puzzle, a lesson or a vote.

A feature says what its question is, and what an answer brings. `commands/answering.py` does the
rest for all of them: reading what is typed, taps, previews, and asking which one was meant.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable
from typing import Protocol

from discord import ButtonStyle

from bot.backgammon.notation.moves import Doubt, encode_choice, encode_steps, read_move
from bot.backgammon.rules import Choice, Illegal, Match, Move, Play, Refusal, Step
from bot.chat.framework.context import Context
from bot.chat.framework.post import About, Button
from bot.runtime.i18n import Message

Steps = tuple[Step, ...]
ANYONE = 0


class NotAChoice(Illegal):
    def __init__(self) -> None:
        super().__init__(Message("That is not one of the choices in this position."))


class Question(ABC):
    is_secret = False
    """What an answer brings is only for the one who gave it, so a typed answer needs a tap."""
    about: About = None
    """The match whose board holds its buttons, if any."""

    def __init__(self, kind: str, key: object, match: Match, title: Message) -> None:
        """`kind` and `key` go into its buttons, and `Asker.find` gets them back.

        `match` is the position with its full terms. `title` tells it from another question.
        """
        self.kind = kind
        self.key = str(key)
        self.match = match
        self.title = title

    @abstractmethod
    async def show(self, ctx: Context, steps: Steps = (), die: int = 0) -> None:
        """Show the position with the steps tapped so far. `question_rows` makes the buttons."""

    @abstractmethod
    async def answer(self, ctx: Context, choice: Choice) -> None:
        """Act on a legal choice, and show what it brings."""

    def waits_for(self, player_id: int) -> bool:
        return True

    def draft_owner(self, player_id: int) -> Hashable:
        """Return whose taps this member's typing can finish."""
        return player_id

    async def hint(self, ctx: Context) -> None:
        """Answer `/hint`."""
        raise Refusal(Message("There is no hint for this question. Give your answer first."))

    async def dismiss(self, ctx: Context) -> None:  # noqa: B027
        """Stop waiting for a typed answer, since the member said that they meant their match."""

    async def read(
        self, ctx: Context, text: str, taken: Steps, *, addressed: bool
    ) -> Play | Doubt | None:
        """Return the play that `text` means after the steps `taken`, or None if it is chat."""
        game = self.match.game
        if game.dice is None:
            if addressed:
                raise NotAChoice
            return None
        return read_move(text, game.position, game.dice, game.turn, taken, addressed=addressed)

    def draft_button(self, label: str, steps: Steps, die: int) -> Button:
        return Button.of(label, "draft", self.about, self.kind, self.key, encode_steps(steps), die)

    def answer_button(self, label: str, choice: Choice, only_for: int = ANYONE) -> Button:
        """Return the button that gives an answer.

        `only_for` keeps others from pressing a button that holds one member's typed answer.
        """
        style = ButtonStyle.success if isinstance(choice, Move) else ButtonStyle.primary
        details = self.kind, self.key, encode_choice(choice), only_for
        return Button.of(label, "answer", self.about, *details, style=style)

    def doubt_button(self, label: str, play: Play, doubt: Doubt, only_for: int) -> Button:
        """Return the button for one of the plays that a typed move could mean."""
        return self.answer_button(label, Move(play.steps), only_for)


class Asker(Protocol):
    """A feature that asks questions."""

    @property
    def kinds(self) -> Collection[str]: ...

    async def open_to(self, player_id: int, channel_id: int) -> Question | None:
        """Return the question that this member's typing in this channel would answer."""

    async def find(self, ctx: Context, kind: str, key: str) -> Question:
        """Return the question that a button names, or refuse. The key is not to be trusted."""
