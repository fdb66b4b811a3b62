"""Tap to move. The draft lives in the buttons alone, so nothing is stored until it is confirmed."""

import re
from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.delivery.boards import played
from bot.chat.framework.access import (
    request_at,
    table_here,
)
from bot.chat.framework.context import Context
from bot.chat.framework.markup import code_block
from bot.chat.framework.post import Button, Post, in_rows
from bot.chat.framework.routes import Cost, button
from bot.chat.views.pictures import picture, styled, text_board
from bot.domain.table import Table
from bot.i18n import Message
from bot.narration.words import names_of
from bot.notation import write_play, write_steps
from bot.render import Scene, board_text
from bot.rules import Dice, Illegal, Move, Phase, Step, expect, next_steps
from bot.service.matches.requests import on_turn, seat_of

_ROWS_FOR_STEPS = 4


def _code(steps: Sequence[Step]) -> str:
    """A letter for the point that each step leaves, and its die."""
    return "".join(f"{chr(ord('a') + step.source)}{step.die}" for step in steps)


async def _draft(ctx: Context, code: str) -> tuple[Table, Dice, tuple[Step, ...]]:
    table = await table_here(ctx)
    on_turn(table, seat_of(table, request_at(ctx, table)))
    expect(table.match, Phase.TO_MOVE)
    game = table.match.game
    assert game.dice is not None
    steps: list[Step] = []
    for piece in re.findall("..?", code):
        open_steps = {_code([step]): step for step in next_steps(game.position, game.dice, steps)}
        if piece not in open_steps:
            raise Illegal(f"That is not a legal way to play {game.dice.spoken}.")
        steps.append(open_steps[piece])
    return table, game.dice, tuple(steps)


def play_button(label: str, table: Table, steps: Sequence[Step]) -> Button:
    return Button.of(label, "play", table, _code(steps), style=ButtonStyle.success)


async def draft_post(ctx: Context, table: Table, steps: Sequence[Step], die: int = 0) -> Post:
    game = table.match.game
    assert game.dice is not None
    options = next_steps(game.position, game.dice, steps)
    controls = [Button.of("Undo", "step", table, _code(steps[:-1]))] if steps else []
    if options:
        rows, swap = _step_rows(table, steps, options, die)
        controls += swap
        so_far = f"`{write_steps(steps)}` so far. " if steps else ""
        text = f"Playing {game.dice.spoken}: {so_far}Choose a step."
    else:
        rows = []
        controls.insert(0, play_button("Confirm", table, steps))
        play = write_play(game.position, game.dice, steps)
        text = f"Playing {game.dice.spoken}: `{play}`. Nothing counts until you confirm."
    rows += [controls] if controls else []
    scene = Scene(table.match, names_of(table), game.turn, table.progress.last_play, tuple(steps))
    scene = styled(scene, await ctx.service.choices.preferences(ctx.player.id))
    if not ctx.can_attach:
        return Post(f"{text}\n{text_board(scene)}", rows=rows)
    # Play is never refused, so someone who taps without end gets a cheaper board instead.
    if not ctx.app.throttle.drafts.take(ctx.player.id):
        return Post(f"{text}\n{code_block(board_text(scene))}", rows=rows)
    return Post(text, await picture(scene), rows)


def _step_rows(
    table: Table, steps: Sequence[Step], options: Sequence[Step], die: int
) -> tuple[list[Sequence[Button]], list[Button]]:
    """Each die has its own rows. Where both will not fit, a button swaps between them."""
    labels = [write_steps([step]) for step in options]
    by_die: dict[int, list[Button]] = {}
    for step, label in zip(options, labels, strict=True):
        if labels.count(label) > 1:
            label += f" with the {step.die}"
        style = ButtonStyle.primary
        buttons = by_die.setdefault(step.die, [])
        buttons.append(Button.of(label, "step", table, _code([*steps, step]), style=style))
    rows = [row for buttons in by_die.values() for row in in_rows(buttons)]
    if len(rows) <= _ROWS_FOR_STEPS:
        return rows, []
    shown, other = sorted(by_die, key=lambda each: each != die)
    swap = Button.of(f"Play the {other} first", "step", table, _code(steps), other)
    return in_rows(by_die[shown]), [swap]


@button("tap", Cost.PLAY, private=True)
async def tap(ctx: Context) -> None:
    table, _dice, steps = await _draft(ctx, "")
    await ctx.reply(await draft_post(ctx, table, steps))


@button("step", Cost.PLAY, private=True)
async def step(ctx: Context, code: str, die: int = 0) -> None:
    table, _dice, steps = await _draft(ctx, code)
    await ctx.update(await draft_post(ctx, table, steps, die))


@button("play", Cost.PLAY)
async def confirm(ctx: Context, code: str) -> None:
    table, dice, steps = await _draft(ctx, code)
    moved = await ctx.service.turns.decide(request_at(ctx, table), Move(steps))
    play = write_play(table.match.game.position, dice, steps)
    await played(ctx, moved, receipt=Message("You played `{play}`.", play=play))
