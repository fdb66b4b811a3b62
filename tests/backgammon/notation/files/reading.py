"""What two readings of one match must share."""

from pathlib import Path

from bot.backgammon.notation.files import read_match
from bot.backgammon.rules import Beaver, Drop, Move, Take, events

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def read(content, **options):
    return read_match(content if isinstance(content, bytes) else content.encode(), **options)


def results(content):
    return [(result.winner, result.points) for _, result in read(content).finished]


def turns(games):
    """Each play's dice and position, and each cube action."""
    return [
        (str(before.game.dice), after.game.position, after.game.cube, after.game.turn)
        for game in games
        for before, action, after in events(*game)
        # GNU Backgammon passes a blocked roll even for a player who resigned on seeing it.
        if isinstance(action, Move | Take | Drop | Beaver) and action != Move(())
    ]


def story(transcript):
    """All but the order of a play's steps and the cube limit, which not every format has."""
    starts = [(log.start.score, log.start.game) for log in transcript.games]
    scored = [(number, result.winner, result.points) for number, result in transcript.finished]
    terms = transcript.terms
    return transcript.names, terms.variant, terms.length, starts, turns(transcript.games), scored
