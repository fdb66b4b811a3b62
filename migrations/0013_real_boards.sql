-- A result from a real board is only its score. It was stored as a forfeit with an empty seed.

ALTER TABLE matches ADD COLUMN new_seed BLOB; -- NULL on a real board, as is the fingerprint
ALTER TABLE matches ADD COLUMN new_fingerprint TEXT;
UPDATE matches SET new_seed = seed, new_fingerprint = fingerprint WHERE origin <> 'real board';
ALTER TABLE matches DROP COLUMN seed;
ALTER TABLE matches DROP COLUMN fingerprint;
ALTER TABLE matches RENAME COLUMN new_seed TO seed;
ALTER TABLE matches RENAME COLUMN new_fingerprint TO fingerprint;

UPDATE matches SET start = NULL WHERE origin = 'real board';
DELETE FROM actions WHERE match_id IN (SELECT id FROM matches WHERE origin = 'real board');
DELETE FROM games WHERE match_id IN (SELECT id FROM matches WHERE origin = 'real board');
DELETE FROM boards WHERE match_id IN (SELECT id FROM matches WHERE origin = 'real board');
DELETE FROM events WHERE consumer IN ('delivery', 'coach')
    AND match_id IN (SELECT id FROM matches WHERE origin = 'real board');
