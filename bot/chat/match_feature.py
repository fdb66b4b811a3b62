"""The match core's own commands and boards, joined to what the features add to them."""

from collections.abc import Sequence

from bot.chat.commands import (
    away,
    carry_on,
    challenge,
    config,
    elsewhere,
    ending,
    help,
    moderation,
    move,
    next_match,
    preferences,
    rules,
    self_test,
    status,
    tap,
    turn,
)
from bot.chat.commands.answering import Answering
from bot.chat.delivery.board_sender import BoardSender
from bot.chat.delivery.boards import BoardPublisher
from bot.chat.delivery.greeting import Greeting
from bot.chat.delivery.lost_channels import LostChannels
from bot.chat.delivery.requests import deliver_asides
from bot.chat.delivery.unasked_boards import UnaskedBoards
from bot.chat.framework.app import App
from bot.chat.framework.feature import Feature
from bot.chat.typed import buttons

_HANDLERS = (
    buttons,
    away,
    carry_on,
    challenge,
    config,
    elsewhere,
    ending,
    help,
    moderation,
    move,
    next_match,
    preferences,
    rules,
    self_test,
    status,
    tap,
    turn,
)


def match_feature(app: App, others: Sequence[Feature]) -> Feature:
    deliver_asides(app)
    LostChannels(app, [each.new_home for each in others if each.new_home])
    Greeting(app)
    return Feature(
        handlers=_HANDLERS,
        given={
            "after_config": [each.after_config for each in others if each.after_config],
        },
    )


def board_publisher(app: App, others: Sequence[Feature]) -> BoardPublisher:
    result_lines = [each.result_line for each in others if each.result_line]
    cards = {kind: card for each in others for kind, card in each.cards.items()}
    sender = BoardSender(app, result_lines, cards)
    UnaskedBoards(app, sender)
    return BoardPublisher(app, sender)


def answering_for(app: App, boards: BoardPublisher, others: Sequence[Feature]) -> Answering:
    askers = [each.asker for each in others if each.asker]
    before_play = [each.before_play for each in others if each.before_play]
    after_play = [each.after_play for each in others if each.after_play]
    return Answering(app.core, boards, askers, before_play, after_play)
