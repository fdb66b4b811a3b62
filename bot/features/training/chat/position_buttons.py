"""The buttons that lead from a pasted position into a vote or a game."""

from discord import ButtonStyle

from bot.backgammon.engine import why_unavailable
from bot.backgammon.notation import read_id, write_xgid
from bot.backgammon.rules import VARIANTS, Match
from bot.chat.framework.post import Button
from bot.features.training.model.decision import has_choice, lacks_crawford, without_crawford
from bot.runtime.i18n import _


def position_rows(match: Match) -> list[list[Button]]:
    """Return the buttons under a pasted position.

    They hold the whole position, so nothing is stored until someone clicks.
    """
    if match.to_act is None or match.game.resignation or why_unavailable(match.terms.variant):
        return []
    fields = write_xgid(match).removeprefix("XGID=").replace(":", ",")
    details = match.terms.variant.key, fields, lacks_crawford(match)
    vote = Button.of(_("What would you play?"), "vote", None, *details, style=ButtonStyle.primary)
    play = Button.of(_("Play from here"), "playfrom", None, *details)
    return [[vote, play] if has_choice(match) else [play]]


def position_in_button(variant: str, fields: str, no_crawford: bool) -> Match:
    match = read_id(f"XGID={fields.replace(',', ':')}", VARIANTS[variant])
    return without_crawford(match) if no_crawford else match
