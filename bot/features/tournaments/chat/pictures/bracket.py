"""A knockout's bracket. A phone has room for four columns, so it shows the rounds in play."""

from collections.abc import Sequence

from bot.features.tournaments.chat.pictures.sheet import TOP, titled
from bot.features.tournaments.model.state import Decision, Tournament
from bot.render.charts.plot import BLUE, GOLD, GROUND, LABEL, MARGIN, MUTED, TEXT, WIDTH
from bot.render.drawing.colors import mix
from bot.render.drawing.sketch import Sketch
from bot.runtime.i18n import _, pgettext

_COLUMNS = 4
_LINE, _PITCH, _GAP, _HEADING = 38, 88, 20, 44
_CARD, _JOIN = mix(GROUND, TEXT, 0.1), mix(GROUND, TEXT, 0.3)
_LIVE = mix(GROUND, BLUE, 0.32)


def round_name(tournament: Tournament, number: int) -> str:
    to_go = (tournament.total_rounds or 0) - number if tournament.has_bracket else 0
    names = {1: pgettext("round", "Final"), 2: _("Semi-finals"), 3: _("Quarter-finals")}
    return names.get(to_go) or _("Round {number}", number=number + 1)


def draw_bracket(title: str, status: str, tournament: Tournament, names: Sequence[str]) -> Sketch:
    total = tournament.total_rounds or 1
    in_play = min((pairing.round for pairing in tournament.undecided), default=total)
    first = max(0, min(in_play, total - _COLUMNS))
    # Too many rounds are left to reach the final: two of them, with the halves face to face.
    is_folded = total - first > _COLUMNS
    shown = range(first, first + 2 if is_folded else total)
    columns = _COLUMNS if is_folded else len(shown)
    deep = 2 ** (total - first - 1 - is_folded)
    width = (WIDTH - 2 * MARGIN - (columns - 1) * _GAP) // columns
    sketch = titled(title, status, _HEADING + deep * _PITCH)
    for step, number in enumerate(shown):
        for table in range(2 ** (total - number - 1)):
            side, line = divmod(table, deep >> step)
            left = MARGIN + (columns - 1 - step if side else step) * (width + _GAP)
            y = TOP + _HEADING + (2 * line + 1) * (_PITCH << step) // 2
            if line == 0:
                heading = round_name(tournament, number)
                sketch.write(left + width / 2, TOP + 20, heading, LABEL, MUTED, room=width + 12)
            if step:
                _join(sketch, left + width if side else left - _GAP, y, _PITCH << step >> 2, side)
            _card(sketch, left, y, width, tournament, number, table, names)
    return sketch


def _join(sketch: Sketch, left: int, y: int, reach: int, leftward: int) -> None:
    half = _GAP // 2
    sketch.box((left + half - 1, y - reach - 1, 3, 2 * reach + 3), _JOIN)
    sketch.box((left + half * (not leftward), y - 1, half, 3), _JOIN)
    for feeder in (y - reach, y + reach):
        sketch.box((left + half * leftward, feeder - 1, half, 3), _JOIN)


def _card(
    sketch: Sketch,
    left: int,
    y: int,
    width: int,
    tournament: Tournament,
    number: int,
    table: int,
    names: Sequence[str],
) -> None:
    rounds = [*tournament.rounds, *[{}] * (number + 1)]
    pairing = rounds[number].get(table)
    result = pairing.result if pairing else None
    is_live = pairing is not None and pairing.begun and result is None
    sketch.box((left, y - _LINE, width, 2 * _LINE), _LIVE if is_live else _CARD, 8)
    players: list[int | None]
    if pairing:
        players = [pairing.first, pairing.second]
    else:
        feeders = (rounds[number - 1].get(2 * table + n) for n in (0, 1))
        players = [feeder.winner if feeder else None for feeder in feeders]
    for n, player in enumerate(players):
        middle = y + (2 * n - 1) * (_LINE - 2) / 2
        if player is None:
            if result and result.decision is Decision.BYE:
                # Translators: a round that a player gets through with no opponent.
                bye = pgettext("tournament", "bye")
                sketch.write(left + 8, middle, bye, LABEL - 4, MUTED, "left", width - 16)
            continue
        color, mark = TEXT, ""
        if result:
            color = GOLD if result.winner == player else MUTED
            if result.score:
                mark = str(result.score[n])
            elif result.winner == player and result.decision.is_walkover:
                # Translators: short for "walkover", in a bracket. It has room for three letters.
                mark = pgettext("tournament", "w/o")
            elif result.winner == player and result.decision is not Decision.BYE:
                mark = "✓"
        taken = sketch.write(left + width - 6, middle, mark, LABEL, color, "right")
        sketch.write(left + 8, middle, names[player], LABEL, color, "left", width - 18 - taken)
