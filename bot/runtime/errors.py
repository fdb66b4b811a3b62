"""Trouble that only the host can put right."""


class SetupError(Exception):
    """The bot cannot start. Its text is one plain sentence that says what to change."""
