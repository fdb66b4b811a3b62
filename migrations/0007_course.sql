-- How far each person has got in /learn.
CREATE TABLE course (
    player_id INTEGER PRIMARY KEY,
    solved    TEXT NOT NULL -- the key of the exercise that they last solved
);
