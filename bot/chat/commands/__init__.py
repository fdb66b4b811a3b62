"""The commands, a module to a subject. Importing one registers what it holds."""

from bot.chat.commands import (
    challenge,
    coach,
    config,
    dice,
    ending,
    guide,
    history,
    interchange,
    leaderboard,
    preferences,
    privacy,
    replay,
    stats,
    tap,
    turn,
)

__all__ = [
    "challenge",
    "coach",
    "config",
    "dice",
    "ending",
    "guide",
    "history",
    "interchange",
    "leaderboard",
    "preferences",
    "privacy",
    "replay",
    "stats",
    "tap",
    "turn",
]
