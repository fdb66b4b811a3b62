-- A roll that comes again after a take-back was thrown only once.
DROP TRIGGER count_roll;
CREATE TRIGGER count_roll AFTER INSERT ON actions
WHEN new.kind = 'roll' AND new.color NOTNULL AND new.cause <> 'kept'
BEGIN
    INSERT INTO roll_counts
        SELECT iif(new.color, white_id, black_id), server_id, new.detail, 1
        FROM matches WHERE id = new.match_id AND teams IS NULL
        ON CONFLICT DO UPDATE SET times = times + 1;
END;
