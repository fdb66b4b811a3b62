"""Small turns of phrase."""

from bot.rules import Dice


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"


def roll(dice: Dice) -> str:
    return f"{dice.high}-{dice.low}"


def duration(seconds: int) -> str:
    for size, unit in ((24 * 3600, "day"), (3600, "hour")):
        if seconds % size == 0:
            return count(seconds // size, unit)
    return count(seconds // 60, "minute")


def signed(number: float, decimals: int = 0) -> str:
    return f"{number:+.{decimals}f}".replace("-", "−")
