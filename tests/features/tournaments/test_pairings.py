from dataclasses import replace

import pytest

from bot.backgammon.rules import BACKGAMMON, Terms
from bot.chat.framework.markup import LONGEST_MESSAGE, length
from bot.features.tournaments.chat.pairings import draw_posts
from bot.features.tournaments.model import progress
from bot.features.tournaments.model.edition import Edition, Stage, TournamentSetup
from bot.features.tournaments.model.notices import Notice, NoticeKind
from bot.features.tournaments.model.state import System, Tournament
from bot.matches.model.conditions import Conditions
from bot.matches.model.place import Place
from bot.matches.model.seats import Player


@pytest.mark.parametrize("system", System)
@pytest.mark.parametrize("size", [3, 40, 65, 127])
def test_everyone_is_called_once_in_messages_that_fit(system, size):
    setup = TournamentSetup("Cup", system, Conditions(Terms(BACKGAMMON, length=5)))
    players = tuple(Player(10**18 + seed, "Ann") for seed in range(size))
    edition = Edition(1, Place(1, 1), 1, 1, 1, setup, Stage.RUNNING, entrants=players)
    edition = replace(edition, tournament=progress.advance(Tournament(system, size)))
    posts = draw_posts(
        edition, Notice(NoticeKind.DRAWN, round=0, tables=range(64), free=range(size))
    )
    assert sorted(each for post in posts for each in post.pings) == [p.id for p in players]
    assert all(length(post.text) <= LONGEST_MESSAGE and len(post.pings) <= 100 for post in posts)
    assert len(posts) == 1 or size > 64
