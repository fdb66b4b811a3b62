"""What moves a tournament on. Each function returns it with every pairing made that is due."""

from dataclasses import replace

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
            decision = Decision.BYE if present and pairing.second is None else Decision.WALKOVER
            settled.append(pairing._replace(result=Result(decision, next(iter(present), None))))
    return settled


def _due(tournament: Tournament) -> list[Pairing]:
    if tournament.has_bracket:
        return bracket.due(tournament)
    number, total = len(tournament.rounds), tournament.total_rounds
    if tournament.undecided or (total is not None and number >= total):
        return []
    if tournament.system is System.LEAGUE:
        pairs = draw.rotation(tournament.size, number)
    else:
        found = records(tournament)
        scores = {
            player: record.points if tournament.system is System.SWISS else -record.losses
            for player, record in enumerate(found)
            if still_in(tournament, player, record)
        }
        pairs = draw.by_score(scores, found) if len(scores) > 1 else []
    return [Pairing(number, table, *pair) for table, pair in enumerate(pairs)]


def decide(tournament: Tournament, *decided: Pairing) -> Tournament:
    """Takes in pairings that now have results. Those who stayed away may be withdrawn."""
    absent = {
        player
        for pairing in decided
        for player in _absent(pairing)
        if _is_dropped(tournament, player, pairing.round)
    }
    tournament = replace(tournament, withdrawn=tournament.withdrawn | absent)
    return advance(tournament.with_pairings(*decided))


def _absent(pairing: Pairing) -> list[int]:
    if pairing.result and pairing.result.decision is Decision.WALKOVER:
        return [player for player in pairing.players if player != pairing.winner]
    return []


def _is_dropped(tournament: Tournament, player: int, number: int) -> bool:
    """So that nobody else waits for them. In a knockout the lost life sees to that."""
    if tournament.system is not System.LEAGUE:
        return tournament.system is System.SWISS
    earlier = (p for tables in reversed(tournament.rounds[:number]) for p in tables.values())
    previous = next((pairing for pairing in earlier if player in pairing.players), None)
    return previous is not None and player in _absent(previous)


def withdraw(tournament: Tournament, player: int) -> Tournament:
    """Results so far stand, and a match that has begun is played out."""
    return advance(replace(tournament, withdrawn=tournament.withdrawn | {player}))


def rejoin(tournament: Tournament, player: int) -> Tournament:
    """From the next round."""
    if tournament.system is System.KNOCKOUT:
        raise Refusal(Message("You cannot come back into a knockout."))
    return replace(tournament, withdrawn=tournament.withdrawn - {player})


def takes_late_entries(tournament: Tournament) -> bool:
    """A Swiss does, until more than half its rounds have begun."""
    total = tournament.total_rounds or 0
    return tournament.system is System.SWISS and 2 * len(tournament.rounds) <= total


def enter_late(tournament: Tournament) -> Tournament:
    """The newcomer is the last seed, and plays from the next round."""
    if not takes_late_entries(tournament):
        raise Refusal(Message("It is too late to join this tournament."))
    if tournament.size >= MOST_PLAYERS:
        raise Refusal(FULL)
    return replace(tournament, size=tournament.size + 1, swiss_rounds=tournament.total_rounds)


def award(tournament: Tournament, pairing: Pairing, winner: int) -> Tournament:
    """Sets or corrects a result. Rounds already drawn stand, but a bracket follows the winner."""
    if pairing.winner == winner:
        raise Refusal(Message("That is already the result."))
    later = _resting_on(tournament, pairing)
    if any(p.begun or (p.result and p.result.decision is not Decision.BYE) for p in later):
        raise Refusal(Message("That result can no longer change: the knockout has moved on."))
    if tournament.has_bracket:
        rounds = [{t: p for t, p in r.items() if p not in later} for r in tournament.rounds]
        while not rounds[-1]:
            rounds.pop()
        tournament = replace(tournament, rounds=tuple(rounds))
    return decide(tournament, pairing._replace(result=Result(Decision.AWARDED, winner)))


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
