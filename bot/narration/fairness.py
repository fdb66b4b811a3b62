"""Whether the dice were fair, in plain sentences."""

from collections.abc import Mapping
from math import erfc, exp, lgamma, log, pi, sqrt

from bot.backgammon.rules import Dice
from bot.matches.service.proof import Proof
from bot.runtime.i18n import _, format_number, ngettext

ROLLS_TO_JUDGE = 36
_UNUSUAL = 0.01
"""Two things are tested, so fair dice are called unusual for about one player in fifty."""


def proof_sentence(proof: Proof, match_id: int) -> str:
    if not proof.seed_fits:
        return _(
            "The dice of match {number} do NOT check out: the seed does not fit its hash.",
            number=match_id,
        )
    if proof.wrong:
        return ngettext(
            "The dice of match {number} do NOT check out: {n} roll differs from the seed's, "
            "starting at roll {first}.",
            "The dice of match {number} do NOT check out: {n} rolls differ from the seed's, "
            "starting at roll {first}.",
            len(proof.wrong),
            number=match_id,
            first=proof.wrong[0],
        )
    return _(
        "The dice of match {number} check out: every roll ({rolls} in all) follows "
        "from the seed whose hash was shown at the start.",
        number=match_id,
        rolls=proof.rolls,
    )


def what_it_proves(proof: Proof) -> str:
    if proof.wrong or not proof.seed_fits:
        return _("The record is damaged or has been changed. Show this file to the bot's host.")
    return _(
        "The seed is a secret number, chosen before the match. The rolls came only from it and "
        "from the times at which the players acted, never from the board or the score. Anyone can "
        "check that with this file."
    )


def dice_lines(counts: Mapping[Dice, int]) -> list[str]:
    rolls = sum(counts.values())
    doubles = sum(times for dice, times in counts.items() if dice.is_double)
    # Translators: doubles on the dice, not with the cube.
    tally = _(
        "{rolls} and {doubles} ({share}). Fair dice average {fair} doubles (17%).",
        rolls=ngettext("{n:,} roll", "{n:,} rolls", rolls),
        # Translators: on the dice, not with the cube.
        doubles=ngettext("{n:,} double", "{n:,} doubles", doubles),
        share=format_number(doubles / rolls, ".0%"),
        fair=format_number(rolls / 6, ",.1f"),
    )
    if rolls < ROLLS_TO_JUDGE:
        too_few = ngettext(
            "I need {n} roll to say whether anything is unusual.",
            "I need {n} rolls to say whether anything is unusual.",
            ROLLS_TO_JUDGE,
        )
        return [tally, too_few]
    faces = [sum(n * dice.count(face) for dice, n in counts.items()) for face in range(1, 7)]
    of_doubles, of_faces = chance_of_doubles(doubles, rolls), chance_of_faces(faces)
    verdicts = (
        _("That number of doubles is ordinary.")
        if of_doubles >= _UNUSUAL
        else _("That number of doubles is unusual."),
        _("The spread of the six faces is ordinary.")
        if of_faces >= _UNUSUAL
        else _("The spread of the six faces is unusual."),
    )
    return [
        tally,
        f"{verdicts[0]} {_how_often(of_doubles)}",
        f"{verdicts[1]} {_how_often(of_faces)}",
    ]


def chance_of_doubles(doubles: int, rolls: int) -> float:
    """The exact two-sided binomial test: the chance of a count this unlikely, or more so."""

    def log_chance(k: int) -> float:
        ways = lgamma(rolls + 1) - lgamma(k + 1) - lgamma(rolls - k + 1)
        return ways + k * log(1 / 6) + (rolls - k) * log(5 / 6)

    seen = log_chance(doubles) + 1e-9
    # Counts further out add less than 1e-12, and the work would grow with the rolls.
    mean, reach = rolls // 6, round(8 * sqrt(rolls * 5 / 36)) + 10
    likely = range(max(0, mean - reach), min(rolls, mean + reach) + 1)
    return min(1, sum(exp(c) for c in map(log_chance, likely) if c <= seen))


def chance_of_faces(faces: list[int]) -> float:
    """The chi-squared test, in its closed form for five degrees of freedom."""
    expected = sum(faces) / 6
    x = sum((seen - expected) ** 2 for seen in faces) / expected
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)


def _how_often(chance: float) -> str:
    if chance >= _UNUSUAL:
        return _(
            "With fair dice, {share} of players are at least this far from the average.",
            share=format_number(chance, ".0%"),
        )
    if chance > 1e-6:
        return _(
            "With fair dice, about 1 player in {many} is this far from the average.",
            many=format_number(1 / chance, ",.0f"),
        )
    return _("With fair dice, fewer than 1 player in a million is this far from the average.")
