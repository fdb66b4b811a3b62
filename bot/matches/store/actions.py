"""How an action is spelt in the database. A change to this needs a migration."""

from typing import assert_never

from bot.backgammon.rules import (
    Accept,
    Action,
    Beaver,
    Color,
    Dice,
    Double,
    Drop,
    Forfeit,
    Move,
    Refuse,
    Resign,
    Roll,
    Step,
    Stop,
    Take,
    Win,
)

_PLAIN: dict[str, Action] = {
    "double": Double(),
    "take": Take(),
    "drop": Drop(),
    "beaver": Beaver(),
    "accept": Accept(),
    "refuse": Refuse(),
}
_KINDS = {action: kind for kind, action in _PLAIN.items()}


def encode(action: Action) -> tuple[str, str]:
    """Return the kind and the detail. A step is `source/target/die`, with a star for a hit."""
    match action:
        case Roll(dice):
            return "roll", f"{dice.first}{dice.second}"
        case Move(steps):
            return "move", " ".join(f"{s.source}/{s.target}/{s.die}{'*' * s.hit}" for s in steps)
        case Resign(_, win):
            return "resign", str(win.value)
        case Forfeit(_, on_time):
            return "forfeit", "on time" if on_time else ""
        case Stop(_, at_once):
            return "stop", "at once" if at_once else "last game"
        case Double() | Take() | Drop() | Beaver() | Accept() | Refuse():
            return _KINDS[action], ""
        case _:
            assert_never(action)


def decode(kind: str, detail: str, color: Color | None) -> Action:
    if kind == "roll":
        return Roll(Dice(int(detail[0]), int(detail[1])))
    if kind == "move":
        return Move(tuple(_step(text) for text in detail.split()))
    if kind in _PLAIN:
        return _PLAIN[kind]
    if kind == "stop" and detail in ("at once", "last game"):
        return Stop(color, at_once=detail == "at once")
    if kind == "resign" and color is not None:
        return Resign(color, Win(int(detail)))
    if kind == "forfeit" and color is not None and detail in ("", "on time"):
        return Forfeit(color, on_time=bool(detail))
    raise ValueError(f"there is no such action as {kind!r} {detail!r}")


def _step(text: str) -> Step:
    source, target, die = map(int, text.rstrip("*").split("/"))
    return Step(source, target, die, text.endswith("*"))
