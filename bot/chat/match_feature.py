"""The match core's own commands and boards, joined to what the features add to them."""

from collections.abc import Sequence

from bot.chat.commands import (
    carry_on,
    challenge,
    config,
    elsewhere,
    ending,
    help,
    moderation,
    move,
    preferences,
    rules,
    status,
    tap,
    turn,
)
from bot.chat.commands.answering import Answering
from bot.chat.delivery.boards import BoardPublisher
from bot.chat.delivery.greeting import Greeting
from bot.chat.delivery.lost_channels import LostChannels
from bot.chat.delivery.outages import Outages
from bot.chat.framework.app import App
from bot.chat.framework.feature import Feature
from bot.chat.framework.shown_buttons import ShownButtons
from bot.chat.typed import buttons

_HANDLERS = (
    buttons,
    carry_on,
    challenge,
    config,
    elsewhere,
    ending,
    help,
    moderation,
    move,
    preferences,
    rules,
    status,
    tap,
    turn,
)


def match_feature(app: App, others: Sequence[Feature]) -> Feature:
    LostChannels(app, [each.new_home for each in others if each.new_home])
    Greeting(app)
    return Feature(
        handlers=_HANDLERS,
        given={
            "after_config": [each.after_config for each in others if each.after_config],
        },
        parts=[
            ShownButtons(app),
            Answering(
                app,
                [each.asker for each in others if each.asker],
                [each.before_play for each in others if each.before_play],
            ),
            BoardPublisher(
                app,
                [each.result_line for each in others if each.result_line],
                {kind: card for each in others for kind, card in each.cards.items()},
            ),
            Outages(app),
        ],
    )
