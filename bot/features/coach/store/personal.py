"""What the coach stores about a person."""

from bot.matches.store.personal import PersonalData

REVIEWS = PersonalData(
    {
        "analyses_asked_for": """SELECT id, server_id, channel_id, match_id, digest AS file_sha256
                                 FROM reviews WHERE asked_by = :id""",
        "uploads_claimed": """SELECT review_id AS id, color, variant, claimed_at FROM claims
                              WHERE player_id = :id""",
        "grades": "SELECT match_id, place, loss FROM grades WHERE player_id = :id",
    },
    [
        "DELETE FROM claims WHERE player_id = :id",
        "DELETE FROM grades WHERE player_id = :id",
        "DELETE FROM reviews WHERE asked_by = :id AND match_id IS NULL",
        "UPDATE reviews SET asked_by = :stand_in WHERE asked_by = :id",
    ],
)
