"""`python -m benchmarks limits` does the same with latency and limits at their full length."""

from tests.loopback.rated_match import play_to_the_leaderboard


async def test_a_rated_match_goes_from_challenge_to_leaderboard(discord, launch, seat, onlooker):
    pair = seat(length=1)
    await launch().ready()
    (first, more), (second, less) = await play_to_the_leaderboard(discord, pair)
    ((winner,),) = onlooker.rows("SELECT winner FROM matches")
    assert pair.match.over
    assert (first, second) == (pair.players[winner].id, pair.players[1 - winner].id)
    assert more > 1500 > less
