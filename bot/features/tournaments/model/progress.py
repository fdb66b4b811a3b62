"""What moves a tournament on. Each function returns it with every pairing made that is due."""

from dataclasses import replace
from itertools import islice

from bot.backgammon.rules import Refusal
from bot.features.tournaments.model import bracket, draw
from bot.features.tournaments.model.standings import records, still_in
from bot.features.tournaments.model.state import (
    MOST_PLAYERS,
    Decision,
    Pairing,
    Result,
    System,
    Tournament,
)
from bot.runtime.i18n import Message

FULL = Message("This tournament is full.")
_TOO_LATE = Message("It is too late to join this tournament.")


def advance(tournament: Tournament) -> Tournament:
    while changes := _unplayable(tournament) or _due(tournament):
        tournament = tournament.with_pairings(*changes)
    return tournament


def _unplayable(tournament: Tournament) -> list[Pairing]:
    """Byes, and pairings that a player has left, with their results."""
    waiting = [pairing for pairing in tournament.undecided if not pairing.begun]
    gone = tournament.withdrawn
    if tournament.lives > 1 and waiting:
        # A correction can take the last life of a player who is already paired.
        found = enumerate(records(tournament))
        gone = frozenset(player for player, r in found if not still_in(tournament, player, r))
    settled = []
    for pairing in waiting:
        present = [player for player in pairing.players if player not in gone]
        if len(present) < 2:
            decision = Decision.BYE if present and pairing.second is None else Decision.WITHDRAWAL
            settled.append(pairing._replace(result=Result(decision, next(iter(present), None))))
    return settled


def _due(tournament: Tournament) -> list[Pairing]:
    if tournament.has_bracket:
        return bracket.due(tournament)
    number, total = len(tournament.rounds), tournament.total_rounds
    if tournament.undecided or (total is not None and number >= total):
        return []
    if tournament.system is System.LEAGUE:
        divisions = tournament.division_seeds
        pairs = [pair for seeds in divisions for pair in draw.rotation(seeds, number)]
    else:
        found = records(tournament)
        scores = {
            player: record.points if tournament.system is System.SWISS else -record.losses
            for player, record in enumerate(found)
            if still_in(tournament, player, record)
        }
        if len(scores) < 2:
            return []
        if total is None:
            pairs = draw.by_score(scores, found)
        else:
            pairs = draw.swiss(scores, found, total - number - 1)
    return [Pairing(number, table, *pair) for table, pair in enumerate(pairs)]


def decide(tournament: Tournament, *decided: Pairing) -> Tournament:
    """Take in pairings that now have results, and withdraw those who keep others waiting."""
    tournament = tournament.with_pairings(*decided)
    absent = {p for pairing in decided for p in _absent(pairing) if _is_dropped(tournament, p)}
    return advance(replace(tournament, withdrawn=tournament.withdrawn | absent))


def _absent(pairing: Pairing) -> list[int]:
    if pairing.result and pairing.result.decision is Decision.WALKOVER:
        return [player for player in pairing.players if player != pairing.winner]
    return []


def _is_dropped(tournament: Tournament, player: int) -> bool:
    """Tell whether the player's latest match was a no-show in a Swiss, or two were in a league."""
    if tournament.system is System.KNOCKOUT:
        return False
    needed = 1 if tournament.system is System.SWISS else 2
    called_to = (
        pairing
        for tables in reversed(tournament.rounds)
        for pairing in tables.values()
        if player in pairing.players
        and not (pairing.result and pairing.result.decision is Decision.WITHDRAWAL)
    )
    return sum(player in _absent(pairing) for pairing in islice(called_to, needed)) == needed


def withdraw(tournament: Tournament, player: int, *, opponent_came: bool = False) -> Tournament:
    """Take a player out. Results so far stand, and a match that has begun is played out."""
    if opponent_came:
        (pairing,) = (each for each in tournament.undecided if player in each.players)
        walkover = Result(Decision.WALKOVER, pairing.opponent(player))
        tournament = tournament.with_pairings(pairing._replace(result=walkover))
    return advance(replace(tournament, withdrawn=tournament.withdrawn | {player}))


def takes_players_back(tournament: Tournament) -> bool:
    """Tell whether a player who has withdrawn would have a round to come back for."""
    rounds_left = (tournament.total_rounds or 0) - len(tournament.rounds)
    return tournament.system is not System.KNOCKOUT and rounds_left > 0


def rejoin(tournament: Tournament, player: int) -> Tournament:
    """Bring a player back from the next round."""
    if tournament.system is System.KNOCKOUT:
        raise Refusal(Message("You cannot come back into a knockout."))
    if not takes_players_back(tournament):
        raise Refusal(_TOO_LATE)
    return replace(tournament, withdrawn=tournament.withdrawn - {player})


def without_opponent(tournament: Tournament, number: int) -> list[int]:
    """Return who has no match in a round: for a bye, a rest, or an opponent who had left."""
    tables = tournament.rounds[number].values()
    free = {
        pairing.result.winner
        for pairing in tables
        if pairing.result and pairing.result.decision in (Decision.BYE, Decision.WITHDRAWAL)
    }
    if tournament.system is System.LEAGUE:
        paired = {player for pairing in tables for player in pairing.players}
        for seeds in tournament.division_seeds:
            if paired.intersection(seeds):  # a smaller division finishes sooner
                free |= set(seeds) - paired
    return [p for p in range(tournament.size) if p in free and p not in tournament.withdrawn]


def takes_late_entries(tournament: Tournament) -> bool:
    """A Swiss does, until more than half its rounds have begun."""
    total = tournament.total_rounds or 0
    return tournament.system is System.SWISS and 2 * len(tournament.rounds) <= total


def enter_late(tournament: Tournament) -> Tournament:
    """Add a player as the last seed, who plays from the next round."""
    if not takes_late_entries(tournament):
        raise Refusal(_TOO_LATE)
    if tournament.size >= MOST_PLAYERS:
        raise Refusal(FULL)
    rounds = tournament.swiss_rounds or tournament.total_rounds
    return replace(tournament, size=tournament.size + 1, swiss_rounds=rounds)


def award(
    tournament: Tournament, pairing: Pairing, winner: int, score: tuple[int, int] | None = None
) -> Tournament:
    """Set or correct a result. Rounds already drawn stand, but a bracket follows the winner.

    With a score the match was played. A no-show that is corrected no longer withdraws its player.
    """
    result = Result(Decision.PLAYED if score else Decision.AWARDED, winner, score)
    if pairing.result == result or (pairing.winner == winner and not score):
        raise Refusal(Message("That is already the result."))
    later = [] if pairing.winner == winner else _resting_on(tournament, pairing)
    if any(p.begun or (p.result and p.result.decision is not Decision.BYE) for p in later):
        raise Refusal(
            Message("That result can no longer change, because a later match depends on it.")
        )
    if tournament.has_bracket:
        rounds = [{t: p for t, p in r.items() if p not in later} for r in tournament.rounds]
        while not rounds[-1]:
            rounds.pop()
        tournament = replace(tournament, rounds=tuple(rounds))
    corrected = tournament.with_pairings(pairing._replace(result=result))
    back = {
        player
        for player in (pairing.players if score else [winner])
        if _is_dropped(tournament, player) and not _is_dropped(corrected, player)
    }
    return advance(replace(corrected, withdrawn=corrected.withdrawn - back))


def counted_score(length: int, lost: int, *, first_won: bool) -> tuple[int, int]:
    """Return a pairing's score. However it was won, the winner counts the length and no more."""
    lost = min(lost, length - 1)
    return (length, lost) if first_won else (lost, length)


def _resting_on(tournament: Tournament, pairing: Pairing) -> list[Pairing]:
    if tournament.system is not System.KNOCKOUT:
        return []
    if tournament.has_bracket:
        return bracket.following(tournament, pairing)
    later = (p for tables in tournament.rounds[pairing.round + 1 :] for p in tables.values())
    return [p for p in later if set(p.players) & set(pairing.players)]


def void(tournament: Tournament, pairing: Pairing) -> Tournament:
    """The match scores nothing for either player. In a knockout its winner still goes on."""
    winner = pairing.winner if tournament.system is System.KNOCKOUT else None
    return decide(tournament, pairing._replace(result=Result(Decision.VOID, winner)))
