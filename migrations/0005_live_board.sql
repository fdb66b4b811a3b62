-- A replaced board is deleted, unless it holds something that must stay, such as the dice hash.
ALTER TABLE boards ADD COLUMN keep INTEGER NOT NULL DEFAULT 1;

-- The matches in which White has confirmed typing the points as Black counts them.
CREATE TABLE climbing (
    match_id INTEGER PRIMARY KEY REFERENCES matches
);
