"""Stepping through a match or an uploaded file, and a game as an animation."""

import asyncio
from functools import partial

from bot.backgammon.engine import Mistake
from bot.backgammon.rules import Color, GameLog, Refusal
from bot.chat.framework.access import actor_of, open_to_all, table_to_show
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold
from bot.chat.framework.post import NO_FILES, Post, Upload
from bot.chat.framework.routes import Cost, button, command
from bot.chat.views.pictures import styled, with_board
from bot.chat.views.records import match_heading
from bot.features.coach.chat.replay_pages import (
    AT_AN_ACTION,
    TO_A_MISTAKE,
    Replay,
    frame_post,
    frames_of,
    games_post,
)
from bot.features.coach.service.coach import NO_ANALYSIS, Coach
from bot.matches.model.table import Table
from bot.narration.words import names_of
from bot.render import game_gif
from bot.runtime.i18n import _


async def _of_match(coach: Coach, ctx: Context, table: Table, game: int) -> Replay:
    log, game, games = await ctx.core.matches.game(table, game)
    review = await coach.review_of(table.id)
    return Replay(
        source=table,
        heading=match_heading(table),
        names=names_of(table),
        viewer=table.color_of(ctx.player.id) or Color.BLACK,
        log=log,
        game=game,
        numbers=range(1, games + 1),
        mistakes=review.mistakes if review else (),
        review_id=await coach.review_id_of(table.id),
    )


async def _of_file(coach: Coach, ctx: Context, review_id: int, color: int, game: int) -> Replay:
    analysis = await coach.analysis_to_read(actor_of(ctx), review_id)
    if analysis.file is None:
        raise Refusal(NO_ANALYSIS)
    subject = await coach.subject(analysis)
    game = max(0, min(game, len(subject.numbers) - 1))
    black, white = map(bold, subject.names)
    return Replay(
        source=review_id,
        heading=_("Uploaded file: {black} against {white}", black=black, white=white),
        names=subject.names,
        viewer=Color.WHITE if color else Color.BLACK,
        log=await coach.game(analysis, game),
        game=game,
        numbers=subject.numbers,
        mistakes=analysis.review.mistakes if analysis.review else (),
        review_id=review_id,
    )


async def _clicked(coach: Coach, ctx: Context, game: int, review_id: int, color: int) -> Replay:
    if review_id:
        return await _of_file(coach, ctx, review_id, color, game)
    return await _of_match(coach, ctx, await table_to_show(ctx, "replay"), game)


@button("replay", private=True)
@command("replay", private=True)
async def replay(coach: Coach, ctx: Context, match: int | None = None, game: int = 1) -> None:
    """Step through a match, or post one of its games as a GIF

    Args:
        match: The match's number, from /history. Leave it out for the latest one here
        game: The game to start at
    """
    table = await table_to_show(ctx, "replay", match, ended=True)
    await ctx.reply(await _post(coach, ctx, await _of_match(coach, ctx, table, game - 1), 0))


@button("refile", private=True)
async def replay_file(coach: Coach, ctx: Context, review_id: int, color: int) -> None:
    await ctx.reply(await _post(coach, ctx, await _of_file(coach, ctx, review_id, color, 0), 0))


@button("frame", Cost.PAGE, private=True)
async def frame(
    coach: Coach, ctx: Context, game: int, step: int, name: str, review_id: int = 0, color: int = 0
) -> None:
    shown = await _clicked(coach, ctx, game, review_id, color)
    if name == TO_A_MISTAKE:  # it may have become today's puzzle since the button was made
        ahead = await _next_mistake(coach, ctx, shown, step)
        game, step = (ahead.game, ahead.index) if ahead else (game, -1)
        if game != shown.game:
            shown = await _clicked(coach, ctx, game, review_id, color)
    by_action = name in (TO_A_MISTAKE, AT_AN_ACTION)
    await ctx.update(await _post(coach, ctx, shown, step, by_action=by_action))


@button("games", Cost.PAGE, private=True)
async def games(
    coach: Coach, ctx: Context, page: int, game: int, review_id: int = 0, color: int = 0
) -> None:
    await ctx.update(games_post(await _clicked(coach, ctx, game, review_id, color), page))


async def _post(
    coach: Coach, ctx: Context, shown: Replay, step: int, *, by_action: bool = False
) -> Post:
    """Return one step of a replay. A negative step is the end of the game."""
    frames = await asyncio.to_thread(frames_of, shown)
    if by_action:
        step = next((n for n, each in enumerate(frames) if step in each.actions), -1)
    step = len(frames) - 1 if step < 0 else min(step, len(frames) - 1)
    actions = frames[step].actions
    here = (m for m in shown.mistakes if m.game == shown.game and m.index in actions)
    marked = await coach.mistakes_to_show(ctx.place.server_id, shown.log, here)
    ahead = await _next_mistake(coach, ctx, shown, actions.stop)
    post = frame_post(shown, frames, step, marked, ahead)
    scene = styled(frames[step].scene, await ctx.core.settings.preferences(ctx.player.id))
    return await with_board(post, scene, can_attach=ctx.can_attach)


async def _next_mistake(coach: Coach, ctx: Context, shown: Replay, index: int) -> Mistake | None:
    """Return the first mistake from an action of this game on that anyone may be told of."""
    logs = {shown.game: shown.log}
    ahead = (m for m in shown.mistakes if (m.game, m.index) >= (shown.game, index))
    for mistake in sorted(ahead, key=lambda each: (each.game, each.index)):
        if mistake.game not in logs:
            logs[mistake.game] = await _log(coach, ctx, shown, mistake.game)
        if await coach.mistakes_to_show(ctx.place.server_id, logs[mistake.game], [mistake]):
            return mistake
    return None


async def _log(coach: Coach, ctx: Context, shown: Replay, game: int) -> GameLog:
    if isinstance(shown.source, Table):
        return (await ctx.core.matches.game(shown.source, game))[0]
    return await coach.game(await coach.analysis_to_read(actor_of(ctx), shown.source), game)


@button("gif", Cost.HEAVY)
async def gif(coach: Coach, ctx: Context, game: int, review_id: int = 0, color: int = 0) -> None:
    if not ctx.can_attach:
        raise Refusal(NO_FILES)
    shown = await _clicked(coach, ctx, game, review_id, color)
    if isinstance(shown.source, Table):
        ctx.answer_privately(not open_to_all(ctx, shown.source.place))
    await ctx.defer()
    preferences = await ctx.core.settings.preferences(ctx.player.id)
    frames = await asyncio.to_thread(frames_of, shown)
    scenes = [styled(each.scene, preferences) for each in frames]
    animation = await ctx.app.throttle.one_at_a_time(partial(game_gif, rest=4), scenes)
    number = shown.numbers[shown.game]
    alt = _("Game {game}, play by play.", game=number)
    name = f"match-{shown.source.id}" if isinstance(shown.source, Table) else "file"
    file = Upload(f"{name}-game-{number}.gif", animation, alt)
    await ctx.reply(Post(f"{shown.heading}\n{alt}", file))
