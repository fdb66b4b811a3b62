"""Colours, and how they are mixed."""

from typing import NamedTuple

Ink = tuple[int, int, int]
SHADOW: Ink = (0, 0, 0)


def snap(red: float, green: float, blue: float) -> Ink:
    """Pillow matches colours to a palette in steps of 4, so only those map to themselves."""
    r, g, b = (min(252, round(level / 4) * 4) for level in (red, green, blue))
    return r, g, b


def ink(code: str) -> Ink:
    return snap(*bytes.fromhex(code))


def mix(start: Ink, end: Ink, share: float) -> Ink:
    return snap(*(a + (b - a) * share for a, b in zip(start, end, strict=True)))


class Finish(NamedTuple):
    """The colours of one side's checkers and dice. `edge` sets them off from the board."""

    body: Ink
    groove: Ink
    shine: Ink
    edge: Ink
    figure: Ink


EBONY = Finish(ink("28282c"), ink("08080c"), ink("6c6c78"), ink("08080c"), ink("fcfcfc"))
IVORY = Finish(ink("f4f0e4"), ink("c0b498"), ink("f4f0e4"), ink("544c40"), ink("18181c"))
