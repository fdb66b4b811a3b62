-- A digest of a match's checker plays, which is the same in every file of it.
-- NULL until a private record needs it.
ALTER TABLE reviews ADD COLUMN moves TEXT;
