-- Votes in a game that a channel plays against the computer.

CREATE TABLE game_votes (
    match_id INTEGER NOT NULL REFERENCES matches,
    version  INTEGER NOT NULL, -- the length of the log before the decision
    member   INTEGER NOT NULL, -- the voter's number in `members`
    kind     TEXT NOT NULL, -- 'move', or the word for a cube action
    detail   TEXT NOT NULL, -- a move's steps, as in `actions`
    event_id INTEGER NOT NULL,
    cast_at  REAL NOT NULL, -- the member's first vote on this decision, on the server's uptime
    PRIMARY KEY (match_id, version, member)
) WITHOUT ROWID;
