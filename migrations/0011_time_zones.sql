-- A server that typed GMT+3 was given Etc/GMT+3, which is three hours behind UTC, not ahead.
-- Etc/GMT-13 and Etc/GMT-14 have no opposite, so they can only have been meant.
UPDATE servers
SET time_zone = 'Etc/GMT' || CASE substr(time_zone, 8, 1) WHEN '+' THEN '-' ELSE '+' END
    || substr(time_zone, 9)
WHERE time_zone GLOB 'Etc/GMT[+-][1-9]' OR time_zone GLOB 'Etc/GMT[+-]1[0-2]';

-- The zones EST and MST have no summer time, unlike most of the people who type those names.
UPDATE servers SET time_zone = 'America/New_York' WHERE time_zone = 'EST';
UPDATE servers SET time_zone = 'America/Denver' WHERE time_zone = 'MST';
