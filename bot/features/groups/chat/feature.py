"""What group games add to the bot in Discord."""

from functools import partial

from bot.chat.framework.app import App
from bot.chat.framework.feature import Feature
from bot.features.coach.service.coach import Coach
from bot.features.groups.chat import chouette, chouette_seats, own_review, teams, vote_game, voting
from bot.features.groups.chat.chouette_cards import chouette_card
from bot.features.groups.model.teams import TEAMS
from bot.features.groups.model.votes import VOTE_GAME
from bot.features.groups.service.groups import Groups
from bot.matches.model.conditions import CHOUETTE


def groups_feature(app: App, groups: Groups, coach: Coach) -> Feature:
    return Feature(
        handlers=[chouette, chouette_seats, own_review, teams, vote_game, voting],
        given={
            "chouettes": groups.chouettes,
            "coach": coach,
            "own_reviews": groups.own_reviews,
            "teams": groups.teams,
            "votes": groups.votes,
        },
        asker=voting.VoteAsker(groups.votes, app.core.matches),
        before_play=chouette_seats.answer_unseen,
        cards={
            CHOUETTE.kind: chouette_card,
            TEAMS.kind: teams.teams_card,
            VOTE_GAME.kind: partial(vote_game.vote_card, groups.votes),
        },
    )
