-- The erasures that this database has been through. A restore compares them with a list outside it.
CREATE TABLE erasures (
    id TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL
) WITHOUT ROWID;
