"""Places, worked out afresh from the results."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.features.tournaments.model.state import Decision, Pairing, System, Tournament


@dataclass(slots=True)
class Record:
    points: int = 0
    """One for each win, walkovers and byes included."""
    losses: int = 0
    byes: int = 0
    missed: int = 0
    """Walkovers conceded, and Swiss rounds sat out."""
    difference: int = 0
    """Points won less points lost, in the matches played."""
    came: bool = False
    """To at least one match."""
    reached: int = 0
    """How many rounds the player got through."""
    opponents: list[int] = field(default_factory=list)
    beaten: list[int] = field(default_factory=list)

    @property
    def never_came(self) -> bool:
        return self.missed > 0 and not self.came


class Standing(NamedTuple):
    place: int
    player: int
    record: Record
    buchholz: int
    """The points of the player's opponents, added up."""
    still_in: bool


def records(tournament: Tournament) -> list[Record]:
    found = [Record() for _player in range(tournament.size)]
    for tables in tournament.rounds:
        for pairing in tables.values():
            for player in pairing.players:
                _count(found[player], player, pairing)
        if tournament.system is System.SWISS:
            paired = {player for pairing in tables.values() for player in pairing.players}
            for player in set(range(tournament.size)) - paired:
                found[player].missed += 1
    return found


def _count(record: Record, player: int, pairing: Pairing) -> None:
    opponent, result = pairing.opponent(player), pairing.result
    won = pairing.winner == player
    record.reached = pairing.round + won
    if opponent is not None:
        record.opponents.append(opponent)
    if result is None:
        return
    if result.decision is Decision.BYE:
        record.byes += 1
    elif result.decision is Decision.WALKOVER and not won:
        record.missed += 1
    else:
        record.came = True
    if won:
        record.points += 1
        if opponent is not None:
            record.beaten.append(opponent)
    elif result.winner is not None or result.decision is not Decision.VOID:
        record.losses += 1
    if result.score:
        lead = result.score[0] - result.score[1]
        record.difference += lead if player == pairing.first else -lead


def still_in(tournament: Tournament, player: int, record: Record) -> bool:
    knocked_out = tournament.system is System.KNOCKOUT and record.losses >= tournament.lives
    return not knocked_out and player not in tournament.withdrawn


def standings(tournament: Tournament) -> list[Standing]:
    """Best first. Only in a knockout can a place be shared."""
    found = records(tournament)
    buchholz = [sum(found[opponent].points for opponent in r.opponents) for r in found]
    alive = [still_in(tournament, player, record) for player, record in enumerate(found)]
    keys: list[tuple[int, ...]]
    if tournament.system is System.KNOCKOUT:
        keys = [
            (0, record.losses) if is_in else (1, record.never_came, -record.reached)
            for record, is_in in zip(found, alive, strict=True)
        ]
    else:
        keys = _tie_broken(found, buchholz)
    rows: list[Standing] = []
    for index, player in enumerate(sorted(range(tournament.size), key=keys.__getitem__)):
        place = rows[-1].place if rows and keys[rows[-1].player] == keys[player] else index + 1
        rows.append(Standing(place, player, found[player], buchholz[player], alive[player]))
    return rows


def _tie_broken(found: list[Record], buchholz: list[int]) -> list[tuple[int, ...]]:
    keys = [(r.never_came, -r.points, r.missed, -b) for r, b in zip(found, buchholz, strict=True)]
    tied = defaultdict(set)
    for player, key in enumerate(keys):
        tied[key].add(player)
    return [
        (*key, -sum(other in tied[key] for other in record.beaten), -record.difference, player)
        for player, (key, record) in enumerate(zip(keys, found, strict=True))
    ]


def champion(tournament: Tournament) -> int | None:
    """Nobody until it is over, nor if those who could have won it all stayed away."""
    if not tournament.is_over:
        return None
    if tournament.has_bracket:
        final = tournament.rounds[-1].get(0)
        return final.winner if final and final.round + 1 == tournament.total_rounds else None
    best = standings(tournament)[0]
    if tournament.system is System.KNOCKOUT:
        return best.player if best.still_in else None
    return best.player if best.record.came and best.record.points else None
