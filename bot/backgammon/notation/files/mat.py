"""Reads a `.mat` or `.txt` transcript."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.backgammon.notation.files.limits import check_turns
from bot.backgammon.notation.files.mat_rows import read_entries, spacing_survives
from bot.backgammon.notation.files.mat_text import NOT_A_MATCH, GameText, MatchText, split_file
from bot.backgammon.notation.files.record import (
    OTHER_VARIANT,
    USUAL_CUBE_LIMIT,
    Entry,
    GameRecord,
    MatchRecord,
    has_beaver,
    shown_names,
    stated_terms,
)
from bot.backgammon.rules import (
    BACKGAMMON,
    HYPERGAMMON,
    NACKGAMMON,
    TAVLA,
    Format,
    Malformed,
    Terms,
)

_TURN = re.compile(r"(?<![\d:])[1-6]{2} ?:")
_GALAXY_SINGLE_GAME = 16
"""The match length with which Backgammon Galaxy heads a single game."""
_VARIANTS = {
    "": BACKGAMMON,
    "backgammon": BACKGAMMON,
    "standard": BACKGAMMON,
    "nackgammon": NACKGAMMON,
    "hypergammon": HYPERGAMMON,
    "hypergammon3": HYPERGAMMON,
    "tavla": TAVLA,
    "portes": TAVLA,
}


def read_mat(content: str, most_turns: int) -> MatchRecord:
    check_turns(len(_TURN.findall(content)), most_turns)
    text = split_file(content)
    if text.games:
        names = text.games[0].names
    elif {"player1", "player2"} <= text.tags.keys():
        names = (text.tags["player1"], text.tags["player2"])
    else:
        raise Malformed(NOT_A_MATCH)
    spaced = spacing_survives(text.games)
    games = [_seated(game, read_entries(game, spaced), names) for game in text.games]
    if games and _switch(text, "postcrawford", False):
        games[0].crawford = False
    terms = _terms(text, games)
    other_terms = _with_unstated_jacoby(text, terms)
    return MatchRecord(shown_names(*names), terms, games, has_rows=True, other_terms=other_terms)


def _with_unstated_jacoby(text: MatchText, terms: Terms) -> Terms | None:
    """Return the terms with the Jacoby rule, where only the scores could show that it was on."""
    if not terms.is_match:
        # GNU Backgammon writes no Jacoby tag.
        return None if "jacoby" in text.tags else replace(terms, jacoby=True)
    from_galaxy = "galaxy" in text.tags.get("site", "").lower()
    if from_galaxy and terms.length == _GALAXY_SINGLE_GAME and len(text.games) == 1:
        return replace(terms, format=Format.SINGLE, length=0, crawford=False, jacoby=True)
    return None


def _seated(game: GameText, entries: list[Entry], names: tuple[str, str]) -> GameRecord:
    """Keeps each player in the column they had in the first game."""
    if game.names == names or game.names != names[::-1]:
        return GameRecord(game.number, game.score, entries)
    return GameRecord(game.number, game.score[::-1], list(map(_swapped, entries)))


def _swapped(entry: Entry) -> Entry:
    cube = entry.cube
    if cube and cube.owner is not None:
        cube = replace(cube, owner=cube.owner.opponent)
    player = None if entry.player is None else entry.player.opponent
    return entry._replace(player=player, board=entry.board and entry.board[::-1], cube=cube)


def _switch(text: MatchText, tag: str, default: bool) -> bool:
    value = text.tags.get(tag, "").lower()
    return value in ("on", "yes", "true", "1") if value else default


def _terms(text: MatchText, games: Sequence[GameRecord]) -> Terms:
    variant = _VARIANTS.get(re.sub(r"\W", "", text.tags.get("variation", "").lower()))
    if variant is None:
        raise Malformed(OTHER_VARIANT)
    limit = text.tags.get("cubelimit", "")
    terms = stated_terms(
        variant,
        text.length,
        int(limit) if re.fullmatch(r"[1-9][0-9]{0,5}", limit) else USUAL_CUBE_LIMIT,
        crawford=_switch(text, "crawford", True),
        jacoby=_switch(text, "jacoby", False),
        beavers=_switch(text, "beaver", has_beaver(games)),
    )
    single = text.tags.get("format", "").lower() == "single game"
    return replace(terms, format=Format.SINGLE) if single and not terms.is_match else terms
