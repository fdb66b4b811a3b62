-- A clock has a named state in place of `running`, `alert` and `pause`. Times left do not change.

-- The reminder of a turn of over four days now comes a day before its end, so it is looked at anew.
UPDATE matches SET clock = json_set(clock, '$.alert', 0)
WHERE time_limit > 4 * 86400 AND json_valid(clock) AND json_extract(clock, '$.alert') = 1;
UPDATE deadlines SET due_at = 0 WHERE kind = 'match' AND subject IN (
    SELECT id FROM matches WHERE time_limit > 4 * 86400 AND deadline NOTNULL);

WITH old AS MATERIALIZED (
    SELECT id,
        json_extract(clock, '$.color') AS color,
        json_extract(clock, '$.turn_left') AS turn_left,
        json_extract(clock, '$.banks[0]') AS black,
        json_extract(clock, '$.banks[1]') AS white,
        json_extract(clock, '$.since') AS since,
        json_extract(clock, '$.running') AS running,
        json_extract(clock, '$.alert') AS alert,
        json_extract(clock, '$.pause[0]') AS until,
        json_extract(clock, '$.pause[1]') AS here,
        json_extract(clock, '$.pause[2]') AS before_start
    FROM matches WHERE json_valid(clock)
)
UPDATE matches SET clock = json_object(
    'state', CASE
        WHEN before_start THEN 'starting'
        WHEN until NOTNULL THEN 'paused'
        WHEN alert = 2 THEN 'overdue'
        WHEN running THEN 'running'
        ELSE 'unseen' END,
    'color', color,
    -- An overdue clock stands at the moment when its time ran out.
    'turn_left', iif(alert = 2, 0, turn_left),
    'since', since + iif(alert = 2, turn_left + iif(color, white, black), 0),
    'banks', json_array(max(0, black), max(0, white)),
    'reminded', alert > 0,
    'until', coalesce(until, 0),
    'here', here,
    'away', json_array(0, 0))
FROM old WHERE old.id = matches.id;

-- A request can name the end of a pause or the size of a resignation, and each turn's are noted.
UPDATE matches SET proposals = json_insert(proposals, '$[#]', json_array())
WHERE json_valid(proposals);
