-- The first release stored a stop without saying whether it ended the session there and then.
-- It did so exactly when it is the last action of a session that has a result.
UPDATE actions SET detail = iif(
    (SELECT status FROM matches WHERE id = match_id) IN ('finished', 'void')
    AND version = (SELECT max(version) FROM actions a WHERE a.match_id = actions.match_id),
    'at once', 'last game')
WHERE kind = 'stop' AND detail = '';

-- Every review now says whether boards were left out, and none names its format.
UPDATE reviews SET result = json_insert(json_remove(result, '$.format'), '$.withheld', json('false'))
WHERE json_valid(result);
