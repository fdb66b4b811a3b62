"""What tournaments store about a person. Their results stay, under the stand-in."""

from bot.matches.store.personal import PersonalData

_EXPORT = {
    "tournaments_entered": """SELECT server_id, t.name AS tournament, number AS edition, stage,
                                     e.name, seed + 1 AS seed, withdrawn, champion IS seed AS won
                              FROM entrants e JOIN tournaments t ON t.id = tournament_id
                              WHERE player_id = :id ORDER BY t.id""",
    "tournament_pairings": """SELECT t.name AS tournament, number AS edition, round + 1 AS round,
                                     decision, winner = seed AS won, match_id
                              FROM entrants e JOIN tournaments t ON t.id = e.tournament_id
                              JOIN pairings p ON p.tournament_id = t.id AND seed IN (first, second)
                              WHERE player_id = :id ORDER BY p.id""",
    "tournaments_created": """SELECT server_id, name, number AS edition FROM tournaments
                              WHERE creator_id = :id""",
    "tournament_rulings": """SELECT name AS tournament, kind, created_at FROM rulings
                             JOIN tournaments t ON t.id = tournament_id WHERE by_id = :id""",
}

HAND_OVER = (
    # A new revision, so that the card is drawn again without the name.
    """UPDATE tournaments SET revision = revision + 1
       WHERE id IN (SELECT tournament_id FROM entrants WHERE player_id = :id)""",
    """INSERT OR IGNORE INTO outbox
       SELECT 'tournament card', id, revision, server_id, channel_id, '{}' FROM tournaments
       WHERE id IN (SELECT tournament_id FROM entrants WHERE player_id = :id)""",
    "UPDATE entrants SET player_id = :stand_in, name = :name WHERE player_id = :id",
)
"""Gives a player's entries to another."""

_ERASE = (
    *HAND_OVER,
    "UPDATE tournaments SET creator_id = :stand_in WHERE creator_id = :id",
    "UPDATE rulings SET by_id = :stand_in WHERE by_id = :id",
    """UPDATE outbox SET details = json_set(details, '$.by_id', :stand_in)
       WHERE json_extract(details, '$.by_id') = :id""",
)

TOURNAMENTS = PersonalData(_EXPORT, _ERASE)
