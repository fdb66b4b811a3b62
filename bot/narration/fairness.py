"""Whether the dice were fair, in plain sentences."""

from collections.abc import Mapping
from math import erfc, exp, lgamma, log, pi, sqrt

from bot.narration.words import count
from bot.rules import Dice
from bot.service.matches.proof import Proof

ROLLS_TO_JUDGE = 36
_UNUSUAL = 0.01
"""Two things are tested, so fair dice are called unusual for about one player in fifty."""


def proof_sentence(proof: Proof, match_id: int) -> str:
    if not proof.seed_fits:
        return f"The dice of match {match_id} do NOT check out: the seed does not fit its hash."
    if proof.wrong:
        return (
            f"The dice of match {match_id} do NOT check out: the seed gives something else for "
            f"{len(proof.wrong)} of {count(proof.rolls, 'roll')}, first at roll {proof.wrong[0]}."
        )
    return (
        f"The dice of match {match_id} check out: every roll ({proof.rolls} in all) follows "
        "from the seed whose hash was shown at the start."
    )


def dice_lines(counts: Mapping[Dice, int]) -> list[str]:
    rolls = sum(counts.values())
    doubles = sum(times for dice, times in counts.items() if dice.is_double)
    lines = [
        f"{count(rolls, 'roll')} and {count(doubles, 'double')} ({doubles / rolls:.0%}). "
        f"Fair dice average {rolls / 6:.1f} doubles (17%)."
    ]
    if rolls < ROLLS_TO_JUDGE:
        return [*lines, f"It takes {ROLLS_TO_JUDGE} rolls to say whether anything is unusual."]
    faces = [sum(n * dice.count(face) for dice, n in counts.items()) for face in range(1, 7)]
    return [
        *lines,
        _verdict("That number of doubles", chance_of_doubles(doubles, rolls)),
        _verdict("The spread of the six faces", chance_of_faces(faces)),
    ]


def chance_of_doubles(doubles: int, rolls: int) -> float:
    """The exact two-sided binomial test: the chance of a count this unlikely, or more so."""

    def log_chance(k: int) -> float:
        ways = lgamma(rolls + 1) - lgamma(k + 1) - lgamma(rolls - k + 1)
        return ways + k * log(1 / 6) + (rolls - k) * log(5 / 6)

    seen = log_chance(doubles) + 1e-9
    return min(1, sum(exp(c) for c in map(log_chance, range(rolls + 1)) if c <= seen))


def chance_of_faces(faces: list[int]) -> float:
    """The chi-squared test, in its closed form for five degrees of freedom."""
    expected = sum(faces) / 6
    x = sum((seen - expected) ** 2 for seen in faces) / expected
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)


def _verdict(subject: str, chance: float) -> str:
    if chance >= _UNUSUAL:
        return (
            f"{subject} is ordinary: fair dice stray at least this far for {chance:.0%} of players."
        )
    one_in = f"about 1 player in {1 / chance:,.0f}" if chance > 1e-6 else "under 1 in a million"
    return f"{subject} is unusual: fair dice stray this far for {one_in}."
