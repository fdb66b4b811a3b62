"""The terms of a challenge in plain words."""

from bot.narration.words import count, duration
from bot.rules import BACKGAMMON, Format, Terms
from bot.storage.table import Offer


def title(terms: Terms) -> str:
    if terms.is_match:
        return f"{terms.variant.name} match to {count(terms.length, 'point')}"
    return f"{terms.variant.name} {'game' if terms.format is Format.SINGLE else 'session'}"


def term_lines(offer: Offer) -> list[str]:
    terms = offer.terms
    lines = []
    if terms.format is Format.SINGLE:
        lines.append("A single game.")
    elif terms.format is Format.SESSION:
        lines.append("Game after game with a running score, until either player says `/stop`.")
    lines += [*_cube(terms), _stakes(offer)]
    if offer.hints:
        lines.append("Hints are allowed.")
    if offer.time_limit and not offer.level:
        lines.append(f"{duration(offer.time_limit)} for each turn.")
    return lines


def _cube(terms: Terms) -> list[str]:
    if not terms.cube or terms.length == 1:
        return ["No doubling cube."]
    if terms.is_match and terms.crawford:
        return [
            "Cube and Crawford rule: no doubling in the game after a player gets to match point."
        ]
    if terms.is_match:
        return ["Cube, without the Crawford rule."]
    jacoby = (
        "Cube and Jacoby rule: gammons count only once a double has been taken."
        if terms.jacoby
        else "Cube, without the Jacoby rule."
    )
    beavers = "Beavers: a player who is doubled may redouble at once and keep the cube."
    return [jacoby, beavers] if terms.beavers else [jacoby]


def _stakes(offer: Offer) -> str:
    terms = offer.terms
    if offer.level:
        return f"Unrated, against the computer at its {offer.level} level."
    if not offer.rated:
        return "Unrated: it counts for no leaderboard."
    if terms.is_match:
        return "Rated."
    if terms.variant is BACKGAMMON:
        return "It counts for the points table, not for ratings."
    return "It counts for the points table. For a rated match, give `/challenge` a `length`."
