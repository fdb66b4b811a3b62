-- The language of a game against the computer, where its player's Discord differs from the server.
CREATE TABLE game_languages (
    match_id INTEGER PRIMARY KEY REFERENCES matches,
    language TEXT NOT NULL
);
