"""A decision explained: the board, the engine's figures, and what an answer to it cost."""

import asyncio
from dataclasses import replace
from typing import NamedTuple

from bot.backgammon.engine import Choice, Hint, can_roll_out, find_play, grade
from bot.backgammon.notation import write_xgid
from bot.backgammon.notation.ids import read_id
from bot.backgammon.rules import (
    CUBE_ACTIONS,
    Match,
    Move,
    Refusal,
    legal_plays,
)
from bot.chat.framework.markup import code_block, small
from bot.chat.framework.post import Button, Post, Upload
from bot.chat.views.pictures import picture
from bot.features.coach.narration.coaching import advice, choice_text, figure_lines
from bot.features.coach.narration.explanation import explain
from bot.features.coach.narration.verdict import answer_verdict, setting
from bot.render import Scene, alt_text, side_by_side_png
from bot.runtime.i18n import Message, _

_NO_ANSWER = -1


class Given(NamedTuple):
    """Someone's answer, in which None is no double."""

    choice: Choice


async def decision_post(
    scene: Scene, hint: Hint, given: Given | None = None, heading: str = ""
) -> Post:
    """`scene` shows the decision that `hint` is for. The post has one row of buttons."""
    match, game = scene.match, scene.match.game
    said, marked = [], None
    if given and (hint.plays or hint.cube):
        said.append(answer_verdict(game, grade(match, hint, given.choice)))
        said += await asyncio.to_thread(explain, match, hint, given.choice)
        if isinstance(given.choice, Move):
            marked = find_play(match, hint, given.choice)
    lines = [heading, f"**{' '.join(advice(match, hint))}**", *said]
    lines += [code_block("\n".join(figure_lines(match, hint, marked)))]

    best = replace(scene, draft=hint.plays[0].steps) if hint.plays else scene
    if marked and marked is not hint.plays[0]:
        file = await _both_plays(replace(scene, draft=marked.steps), best)
        lines.append(small(setting(match)))
    else:
        file = await picture(best)
    lines.append(small(f"`{write_xgid(match)}`"))
    row = [figures_button()]
    if can_roll_out(match, hint) and not hint.trials:
        row.insert(0, _look_deeper(match, hint, given))
    return Post("\n".join(lines).strip(), file, [row])


def figures_button() -> Button:
    return Button.of(_("Equity, cost and PR"), "rules", None, "equity")


def read_decision(position: str, crawford_rule: bool, answer: int) -> tuple[Match, Given | None]:
    """From the details of a Look deeper button."""
    match = read_id(f"XGID={position.replace(',', ':')}")
    match = replace(match, terms=replace(match.terms, crawford=crawford_rule))
    if answer == _NO_ANSWER:
        return match, None
    if not 0 <= answer < len(choices := _choices(match)):
        raise Refusal(Message("That button does not work any more."))
    return match, Given(choices[answer])


def _look_deeper(match: Match, hint: Hint, given: Given | None) -> Button:
    """It holds the whole decision, so that it needs nothing stored. An XGID lacks only one rule."""
    answer = _NO_ANSWER
    if given:
        made = given.choice
        if isinstance(made, Move):
            made = Move(find_play(match, hint, made).steps)
        answer = _choices(match).index(made)
    position = write_xgid(match).removeprefix("XGID=").replace(":", ",")
    return Button.of(_("Look deeper"), "deeper", None, position, match.terms.crawford, answer)


def _choices(match: Match) -> tuple[Choice, ...]:
    """In an order that old buttons rely on."""
    game = match.game
    if game.dice is None:
        return tuple(CUBE_ACTIONS.values())
    plays = sorted(legal_plays(game.position, game.dice), key=lambda play: play.result)
    return tuple(Move(play.steps) for play in plays)


async def _both_plays(made: Scene, best: Scene) -> Upload:
    game = made.match.game
    captions = (
        _("Played: {choice}", choice=choice_text(game, Move(made.draft))),
        _("Best: {choice}", choice=choice_text(game, Move(best.draft))),
    )
    png = await asyncio.to_thread(side_by_side_png, made, best, captions)
    return Upload("mistake.png", png, alt_text(replace(made, draft=())))
