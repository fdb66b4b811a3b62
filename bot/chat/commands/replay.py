"""Stepping through a match, and a game as an animation."""

import asyncio
from functools import partial
from typing import NamedTuple

from bot.chat.framework.access import (
    table_to_read,
    table_to_show,
)
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold_names, latest
from bot.chat.framework.post import NO_FILES, Button, Post, Upload
from bot.chat.framework.routes import Cost, button, command
from bot.chat.views.pictures import styled, with_board
from bot.chat.views.records import match_heading
from bot.domain.table import Table
from bot.i18n import Message, _
from bot.narration.story import tell
from bot.narration.words import names_of
from bot.render import Scene, game_gif
from bot.rules import Color, Event, GameLog, Move, Phase, Refusal, Roll, events


class Frame(NamedTuple):
    event: Event
    scene: Scene


def _frames(table: Table, game: GameLog, viewer: Color) -> list[Frame]:
    frames = []
    for event in events(*game):
        before, action, after = event
        opening = before.game.phase is Phase.OPENING and after.game.phase is not Phase.OPENING
        if isinstance(action, Move) and not after.game.result:
            # Drawn as a draft, a play appears together with its dice.
            frames.append(Frame(event, Scene(before, names_of(table), viewer, draft=action.steps)))
        elif opening or not isinstance(action, Roll):
            frames.append(Frame(event, Scene(after, names_of(table), viewer)))
    return frames


async def _game(ctx: Context, table: Table, number: int) -> tuple[list[Frame], int, int]:
    """The frames of the game nearest to `number`, its index, and how many games there are."""
    games = await ctx.service.matches.games(table)
    if not games:
        raise Refusal(Message("That match never began."))
    number = max(0, min(number, len(games) - 1))
    viewer = table.color_of(ctx.player.id) or Color.BLACK
    preferences = await ctx.service.choices.preferences(ctx.player.id)
    frames = await asyncio.to_thread(_frames, table, games[number], viewer)
    return [Frame(e, styled(scene, preferences)) for e, scene in frames], number, len(games)


@button("replay", private=True)
@command("replay", private=True)
async def replay(ctx: Context, match: int | None = None, game: int = 1) -> None:
    """Step through a match, or post one of its games as a GIF

    Args:
        match: Its number, from /history. The latest here, unless you give one
        game: The game to start at
    """
    table = await table_to_show(ctx, "replay", match, ended=True)
    await ctx.reply(await _post(ctx, table, game - 1, 0))


@button("frame", Cost.PAGE, private=True)
async def frame(ctx: Context, game: int, step: int, _direction: str) -> None:
    await ctx.update(await _post(ctx, await table_to_read(ctx, None), game, step))


async def _post(ctx: Context, table: Table, game: int, step: int) -> Post:
    """A negative step counts from the end of the game."""
    frames, game, games = await _game(ctx, table, game)
    last = len(frames) - 1
    step = last if step < 0 else min(step, last)

    def to(label: str, name: str, target: tuple[int, int]) -> Button:
        # The name only keeps two buttons with one target apart.
        beyond = not 0 <= target[0] < games or target == (game, step)
        return Button.of(label, "frame", table, *target, name, disabled=beyond)

    rows = [
        [
            to("⏮", "start", (game, 0) if step else (game - 1, 0)),
            to("◀", "back", (game, step - 1) if step else (game - 1, -1)),
            to("▶", "on", (game, step + 1) if step < last else (game + 1, 0)),
            to("⏭", "end", (game, last) if step < last else (game + 1, 0)),
        ],
        [Button.of(_("Post this game as a GIF"), "gif", table, game)],
    ]
    heading = _(
        "Game {game} of {games} · step {step} of {steps}",
        game=game + 1,
        games=games,
        step=step,
        steps=last,
    )
    lines = latest(tell([frames[step].event], bold_names(table)), 800)
    post = Post("\n".join([match_heading(table), heading, *lines]), rows=rows)
    return await with_board(post, frames[step].scene, can_attach=ctx.can_attach)


@button("gif", Cost.HEAVY)
async def gif(ctx: Context, game: int) -> None:
    if not ctx.can_attach:
        raise Refusal(NO_FILES)
    table = await table_to_read(ctx, None)
    frames, game, _games = await _game(ctx, table, game)
    await ctx.defer()
    scenes = [frame.scene for frame in frames]
    animation = await ctx.app.throttle.one_at_a_time(partial(game_gif, rest=4), scenes)
    alt = _("Game {game}, play by play.", game=game + 1)
    file = Upload(f"match-{table.id}-game-{game + 1}.gif", animation, alt)
    await ctx.reply(Post(f"{match_heading(table)}\n{alt}", file))
