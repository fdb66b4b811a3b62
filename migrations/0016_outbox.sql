-- One outbox takes the place of the stored events and of every other record of an unposted message.

CREATE TABLE outbox (
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    id         INTEGER NOT NULL, -- rises with each item
    server_id  INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    details    TEXT NOT NULL, -- a JSON object
    PRIMARY KEY (kind, subject, id)
) WITHOUT ROWID;

INSERT INTO outbox
    SELECT iif(consumer = 'delivery', 'board', consumer), match_id, e.revision, server_id, channel_id,
           json_object('event', json_array(e.revision, kind, request_id))
    FROM events e JOIN matches m ON m.id = match_id;
DROP TABLE events;

-- The matches that have lost their channel, and wait to be carried on.
CREATE TABLE stranded (
    match_id    INTEGER PRIMARY KEY REFERENCES matches,
    expires_at  REAL NOT NULL, -- on the server's uptime
    was_public  INTEGER NOT NULL, -- every member could view the channel
    proposed_by INTEGER, -- the colour of the side that wants to go on in proposed_in
    proposed_in INTEGER
);
INSERT INTO stranded (match_id, expires_at, was_public)
    SELECT subject, due_at, 0 FROM deadlines JOIN matches ON id = subject WHERE kind = 'stranded';
INSERT INTO outbox
    SELECT 'stranded', id, 1, server_id, channel_id, '{}'
    FROM deadlines JOIN matches ON id = subject WHERE kind = 'stranded notice';
DELETE FROM deadlines WHERE kind = 'stranded notice';

-- Only an organiser's rulings stay with their tournament.
INSERT INTO outbox
    SELECT iif(kind = 'invitation', 'tournament invitation', 'tournament news'), t.id, n.id,
           server_id,
           iif(kind = 'invitation', channel_id, coalesce(n.thread_id, p.thread_id, channel_id)),
           json_object('kind', kind, 'fixture_id', pairing_id, 'round', n.round, 'player', player,
                       'other', other, 'by_id', by_id, 'thread_id', n.thread_id)
    FROM notices n JOIN tournaments t ON t.id = n.tournament_id
    LEFT JOIN pairings p ON p.id = pairing_id WHERE NOT posted;
INSERT INTO outbox
    SELECT 'tournament card', id, 1, server_id, channel_id, '{}'
    FROM tournaments WHERE shown < revision;
DELETE FROM deadlines WHERE kind = 'tournament posts';
DELETE FROM notices WHERE kind <> 'awarded' OR thread_id IS NOT NULL;
DROP INDEX notices_by_tournament;
ALTER TABLE notices DROP COLUMN posted;
ALTER TABLE notices DROP COLUMN thread_id;
ALTER TABLE notices DROP COLUMN pairing_id;
ALTER TABLE notices RENAME TO rulings;
CREATE INDEX rulings_by_tournament ON rulings (tournament_id);

INSERT INTO outbox
    SELECT 'analysis', id, 1, server_id, channel_id, json_object('message_id', message_id)
    FROM reviews WHERE result IS NULL;
ALTER TABLE reviews DROP COLUMN message_id;
