-- Lets a moderator page through a server's rated matches without reading them all.
CREATE INDEX rated_matches ON matches (server_id, closed_at)
    WHERE rated AND status IN ('finished', 'void');
