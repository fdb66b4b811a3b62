"""What training stores about a person. A puzzle holds no trace of whose mistake it was."""

from bot.matches.store.personal import PersonalData

_EXPORT = {
    "drills": """SELECT server_id, variant, xgid, theme, loss, due_at, answered_at, stability,
                        difficulty
                 FROM drills WHERE player_id = :id ORDER BY id""",
    "analyses_drilled": """SELECT server_id, review_id AS id, color FROM drill_sources
                           WHERE player_id = :id""",
    "votes": """SELECT p.server_id, date('0001-01-01', (day - 1) || ' days') AS puzzle_of,
                       variant, xgid, answer, is_right
                FROM votes JOIN polls p ON p.id = poll_id WHERE player_id = :id ORDER BY p.id""",
    "streaks": """SELECT server_id, name, date('0001-01-01', (last_day - 1) || ' days') AS last_day,
                         days, longest, solved, answered
                  FROM streaks WHERE player_id = :id""",
}

_ERASE = [
    f"DELETE FROM {table} WHERE player_id = :id"
    for table in ("drills", "drill_sources", "votes", "streaks")
]

TRAINING = PersonalData(_EXPORT, _ERASE)
