"""Places, worked out afresh from the results."""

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
    """To at least one match. A bye, or a win over someone who had left, does not show that."""
    unplayed_wins: int = 0
    """Byes and walkovers."""
    unplayed_losses: int = 0
    reached: int = 0
    """How many rounds the player got through."""
    opponents: list[int] = field(default_factory=list)
    """Everyone that the player has been paired with."""
    played: list[int] = field(default_factory=list)
    """The opponents of the matches that have been played."""
    beaten: list[int] = field(default_factory=list)

    @property
    def never_came(self) -> bool:
        return self.missed > 0 and not self.came


class Standing(NamedTuple):
    place: int
    """Within the player's division."""
    player: int
    record: Record
    buchholz: int
    """The points of the opponents played. A bye or walkover adds the player's own points."""
    still_in: bool
    division: int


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
    is_bye = result.decision is Decision.BYE
    if is_bye or result.decision.is_walkover:
        record.byes += is_bye
        record.unplayed_wins += won
        record.unplayed_losses += not won
        record.missed += not won
        record.came |= won and result.decision is Decision.WALKOVER
    elif opponent is not None:
        record.came = True
        record.played.append(opponent)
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
    """Rank the players, division by division. Only in a knockout can a place be shared."""
    found = records(tournament)
    buchholz = [
        sum(found[opponent].points for opponent in r.played)
        + (r.unplayed_wins + r.unplayed_losses) * r.points
        for r in found
    ]
    alive = [still_in(tournament, player, record) for player, record in enumerate(found)]
    rows: list[Standing] = []
    for division, seeds in enumerate(tournament.division_seeds):
        keys: dict[int, tuple[int, ...]]
        if tournament.system is System.KNOCKOUT:
            keys = {
                p: (0, r.losses) if alive[p] else (1, r.never_came, -r.reached)
                for p, r in enumerate(found)
            }
        else:
            keys = _tie_broken(tournament, {player: found[player] for player in seeds}, buchholz)
        places: dict[tuple[int, ...], int] = {}
        for number, p in enumerate(sorted(seeds, key=keys.__getitem__), 1):
            place = places.setdefault(keys[p], number)
            rows.append(Standing(place, p, found[p], buchholz[p], alive[p], division))
    return rows


def _tie_broken(
    tournament: Tournament, found: dict[int, Record], buchholz: list[int]
) -> dict[int, tuple[int, ...]]:
    is_over, is_swiss = tournament.is_over, tournament.system is System.SWISS
    keys = {
        p: (
            not r.came if is_over else r.never_came,
            -r.points,
            p != tournament.crowned,
            r.missed,
            -buchholz[p] * is_swiss,
        )
        for p, r in found.items()
    }
    return {
        p: (*keys[p], -sum(keys[other] == keys[p] for other in r.beaten), -r.difference, p)
        for p, r in found.items()
    }


def champion(tournament: Tournament) -> int | None:
    """Return the winner of a tournament that is over. They must have come to a match."""
    if not tournament.is_over:
        return None
    best = standings(tournament)[0]
    if tournament.has_bracket:
        final = tournament.rounds[-1].get(0)
        if not final or final.winner is None or final.round + 1 != tournament.total_rounds:
            return None
        return final.winner if records(tournament)[final.winner].came else None
    has_won = best.still_in if tournament.system is System.KNOCKOUT else best.record.points > 0
    return best.player if has_won and best.record.came else None
