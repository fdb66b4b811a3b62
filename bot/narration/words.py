"""Small turns of phrase."""


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"


def duration(seconds: int) -> str:
    for size, unit in ((24 * 3600, "day"), (3600, "hour")):
        if seconds % size == 0:
            return count(seconds // size, unit)
    return count(seconds // 60, "minute")


def signed(number: float) -> str:
    return f"{number:+.0f}".replace("-", "−")
