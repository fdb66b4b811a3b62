"""What members who study their own play ask for."""

import re

from tests.features.coach.test_unpacking import zipped

STUDYING = re.compile(r"I was |My weaknesses|My uploads|Remove (\d|it)|Drill|See \d|Explain")
"""Labels of the buttons that lead through a private record."""


async def ask_for_grades(server):
    """Switch grades on for every other regular, since chance alone would seldom do it."""
    for member in server.regulars[::2]:
        await member.slash(server.club.channel, "preferences", grades=True)


def command(server, channel):
    """Return a command and its options."""
    chance = server.chance
    if chance.random() < 0.3:
        return chance.choice((("stats", {}), ("drill", {"theme": "racing"})))
    # Only hermits ever upload this name, so a regular who reads it has seen their upload.
    name = "Recluse" if server.is_secret(channel) else "Ann"
    server.secret_words.add("Recluse")
    files = {
        f"{place}.mat": _match_file(name, play)
        for place, play in enumerate(chance.sample(("13/9", "24/20", "6/2", "no play"), 3))
    }
    file = chance.choice((("match.mat", files["0.mat"]), ("matches.zip", zipped(files))))
    return "analyze", {"file": file, "private": chance.random() < 0.5}


def _match_file(name, play):
    return f" 1 point match\n\n Game 1\n {name} : 0          Bo : 0\n  1) 31: {play}\n".encode()
