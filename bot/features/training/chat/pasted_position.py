"""The buttons under a pasted position: the club's vote, and playing on against the computer."""

from dataclasses import replace

from bot.backgammon.rules import Dice, Format, Level, Match, Position
from bot.chat.commands.challenge import propose
from bot.chat.commands.options import VariantKey
from bot.chat.framework.context import Context
from bot.chat.framework.routes import button
from bot.features.coach.service.coach import Coach
from bot.features.training.chat.computer_game import refuse_second_game
from bot.features.training.chat.position_buttons import position_in_button
from bot.features.training.chat.quiz import PollQuestion
from bot.features.training.model.decision import black_to_act
from bot.features.training.service import Training
from bot.matches.model.conditions import Conditions, TimeControl
from bot.matches.model.seats import Computer


@button("vote", private=True)
async def vote(
    training: Training, ctx: Context, variant: VariantKey, fields: str, no_crawford: bool = False
) -> None:
    match = position_in_button(variant, fields, no_crawford)
    poll = await training.voting.poll_on(ctx.place.server_id, match, ctx.player.id)
    await PollQuestion(training, poll).show(ctx)


@button("playfrom")
async def play_from_here(
    coach: Coach, ctx: Context, variant: VariantKey, fields: str, no_crawford: bool = False
) -> None:
    match = black_to_act(position_in_button(variant, fields, no_crawford))
    server_id = ctx.place.server_id
    await coach.check_may_show(server_id, match, ctx.player.id)
    await refuse_second_game(ctx, lambda table: _board(table.start) == _board(match))
    if not match.terms.is_match:
        match = replace(match, terms=replace(match.terms, format=Format.SINGLE), score=(0, 0))
    time = TimeControl((await ctx.core.settings.config(server_id)).time_limit)
    conditions = Conditions(match.terms, rated=False, hints=True, time=time)
    await propose(ctx, Computer(Level.MASTER), conditions, position=match)


def _board(match: Match) -> tuple[Position, Dice | None]:
    return match.game.position, match.game.dice
