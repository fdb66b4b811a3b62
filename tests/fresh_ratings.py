"""Rates every finished match from scratch, and holds a database's ratings to the result.

The FIBS formula is written out again here, so that a slip in the bot's own would show.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from math import isclose, sqrt

from bot.matches.model.seats import Player


def wrong_ratings(database: sqlite3.Connection) -> Iterator[str]:
    due = defaultdict(lambda: (1500.0, 0))
    for *player, value, experience in database.execute(
        """SELECT player_id, server_id, variant, value, experience FROM starting_ratings
           ORDER BY import_id"""
    ):
        due[tuple(player)] = value, experience
    for match_id, server, variant, length, black, white, winner, changes in database.execute(
        """SELECT m.id, server_id, variant, length, black_id, white_id, winner, count(r.id)
           FROM matches m LEFT JOIN rating_changes r ON r.match_id = m.id
           WHERE status = 'finished' AND rated AND format = 'match'
           GROUP BY m.id ORDER BY min(r.id)"""
    ):
        if changes != 2:
            yield f"Match {match_id} changed {changes} ratings"
        won, lost = ((p, server, variant) for p in ((white, black) if winner else (black, white)))
        upset = 1 / (10 ** ((due[won][0] - due[lost][0]) * sqrt(length) / 2000) + 1)
        for player, sign in ((won, 1), (lost, -1)):
            rating, experience = due[player]
            boost = max(1, 5 - experience / 100)
            due[player] = rating + sign * 4 * sqrt(length) * upset * boost, experience + length
    stored = {
        row[:3]: row[3:]
        for row in database.execute(
            "SELECT player_id, server_id, variant, value, experience FROM standings "
            "WHERE ladder = 'rating'"
        )
    }
    # An erased player has no standing.
    for player in {each for each in due if not Player(each[0], "").is_erased} | stored.keys():
        has, earned = stored.get(player, (0, 0)), due[player]
        if not (isclose(has[0], earned[0], abs_tol=1e-6) and has[1] == earned[1]):
            yield f"The rating of {player} is {stored.get(player)}, and not {earned}"
