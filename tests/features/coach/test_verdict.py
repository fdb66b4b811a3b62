import pytest

from bot.backgammon.engine import PlayerReview, Review
from bot.features.coach.narration.verdict import review_verdict


@pytest.mark.parametrize(
    ("black", "white", "verdict"),
    [
        ((0.2, 50, -0.3), (1.0, 50, 0.2), "Al played better. Bo was luckier."),
        ((1.0, 50, 0.1), (0.2, 50, -0.1), "Bo played better. Al was luckier."),
        ((0.5, 50, 0.01), (0.52, 50, 0.0), "Both played about as well. The luck was about even."),
        (
            (0, 3, 0.5),
            (1, 50, 0),
            "There were too few decisions to say who played better. Al was luckier.",
        ),
    ],
)
def test_who_played_better_and_who_was_luckier(black, white, verdict):
    players = tuple(PlayerReview(loss, plays, luck=luck) for loss, plays, luck in (black, white))
    assert review_verdict(Review(players, (), (), ()), ("Al", "Bo")) == verdict
