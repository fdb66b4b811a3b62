"""Each player's running totals, of the matches without a team, and of points won in chouettes.

Take a finished match out before changing it, and add it again afterwards.
"""

from bot.matches.store.personal import PersonalData
from bot.runtime.storage.database import Transaction

PERSONAL = PersonalData(
    {"careers": "SELECT * FROM careers WHERE player_id = :id"},
    ["UPDATE careers SET player_id = :stand_in WHERE player_id = :id"],
)

TOTALS = (
    "matches",
    "games_won",
    "games_lost",
    "gammons_won",
    "gammons_lost",
    "point_games_won",
    "point_games_lost",
    "points",
    "loss",
    "decisions",
    "reviews",
)
COUNT = f"""INSERT INTO careers
    SELECT player_id, server_id, variant, {", ".join(f":times * {name}" for name in TOTALS)}
    FROM career_shares WHERE match_id = :match
    AND (SELECT teams FROM matches WHERE id = :match) IS NULL
    ON CONFLICT DO UPDATE
    SET {", ".join(f"{name} = {name} + excluded.{name}" for name in TOTALS)}"""
_COUNT_CHOUETTE = """INSERT INTO careers
    SELECT player_id, server_id, variant, :times, :times * won, :times * lost, 0, 0,
           :times * won, :times * lost, :times * points, 0, 0, 0
    FROM matches m CROSS JOIN (SELECT * FROM chouette_shares WHERE match_id = :match)
    WHERE m.id = :match AND chouette NOTNULL AND rated AND status = 'finished'
    ON CONFLICT DO UPDATE SET """ + ", ".join(f"{n} = {n} + excluded.{n}" for n in TOTALS)


def add(tx: Transaction, match_id: int) -> None:
    for sql in (COUNT, _COUNT_CHOUETTE):
        tx.queue(sql, {"match": match_id, "times": 1})


def take_out(tx: Transaction, match_id: int) -> None:
    for sql in (COUNT, _COUNT_CHOUETTE):
        tx.queue(sql, {"match": match_id, "times": -1})
