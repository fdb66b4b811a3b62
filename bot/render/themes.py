"""The colours of a board."""

from dataclasses import dataclass
from functools import cached_property

from bot.render.drawing.colors import EBONY, IVORY, Finish, Ink, ink, mix
from bot.runtime.i18n import Message

GOLD, RED, CREAM = ink("fcc840"), ink("f04838"), ink("f8f4ec")


@dataclass(frozen=True, eq=False)
class Theme:
    """Compared by identity, which keeps it cheap as part of a cache key."""

    name: Message
    panel: Ink
    frame: Ink
    numbers: Ink
    felt: Ink
    lettering: Ink
    """What is printed on the felt."""
    points: tuple[Ink, Ink]
    tray: Ink
    accent: Ink = GOLD
    hit: Ink = RED
    text: Ink = CREAM
    finishes: tuple[Finish, Finish] = (EBONY, IVORY)

    @property
    def label(self) -> str:
        """Return the theme's name in the current language."""
        return str(self.name)

    @cached_property
    def muted(self) -> Ink:
        return mix(self.panel, self.text, 0.72)


THEMES = {
    "classic": Theme(
        # Translators: this and the next three name the colours of a board.
        Message("Classic"),
        panel=ink("201814"),
        frame=ink("603c28"),
        numbers=ink("f8e8c8"),
        felt=ink("2c7458"),
        lettering=ink("d4ecdc"),
        points=(ink("dcbc84"), ink("a84434")),
        tray=ink("205440"),
    ),
    "ocean": Theme(
        Message("Ocean"),
        panel=ink("101824"),
        frame=ink("243850"),
        numbers=ink("dce8f8"),
        felt=ink("5084ac"),
        lettering=ink("fcfcfc"),
        points=(ink("a4c4d4"), ink("2c5884")),
        tray=ink("386488"),
    ),
    "maple": Theme(
        Message("Maple"),
        panel=ink("241814"),
        frame=ink("542c20"),
        numbers=ink("f8e4c4"),
        felt=ink("dcb480"),
        lettering=ink("4c2818"),
        points=(ink("a85434"), ink("587060")),
        tray=ink("8c6040"),
    ),
    "contrast": Theme(
        Message("High contrast"),
        panel=ink("000000"),
        frame=ink("2c2c30"),
        numbers=ink("fcfcfc"),
        felt=ink("909498"),
        lettering=ink("000000"),
        points=(ink("c8ccd0"), ink("0c54ac")),
        tray=ink("5c6064"),
        accent=ink("fce400"),
        hit=ink("fc7800"),
        text=ink("fcfcfc"),
        finishes=(
            Finish(ink("000000"), ink("000000"), ink("404040"), ink("fcfcfc"), ink("fcfcfc")),
            Finish(ink("fcfcfc"), ink("d0d0d0"), ink("fcfcfc"), ink("000000"), ink("000000")),
        ),
    ),
}
DEFAULT_THEME = "classic"


def theme_for(key: str) -> Theme:
    """Return the theme that `key` names, or the default if there is none."""
    return THEMES.get(key) or THEMES[DEFAULT_THEME]
