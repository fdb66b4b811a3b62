"""The two kinds of trouble that are no fault in the code: the host's, and a user's."""

from bot.runtime.i18n import Message


class SetupError(Exception):
    """The bot cannot start. Its text is one plain sentence that says what to change."""


class Refusal(Exception):
    """A user's mistake rather than a fault. `str` gives it in the current language."""

    kind = "refused"

    def __init__(self, message: Message | str) -> None:
        super().__init__(message)
        self.message = message
