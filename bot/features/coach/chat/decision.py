"""A decision explained: the board, the engine's figures, and what an answer to it cost."""

import asyncio
from dataclasses import replace
from typing import NamedTuple

from bot.backgammon.engine import Choice, Grade, Hint, can_roll_out, find_play, grade
from bot.backgammon.notation import write_xgid
from bot.backgammon.notation.ids import read_id
from bot.backgammon.notation.moves import decode_choice, encode_choice
from bot.backgammon.rules import Match, Move
from bot.chat.framework.markup import code_block, small
from bot.chat.framework.post import Button, Post, Upload
from bot.chat.views.pictures import picture
from bot.features.coach.narration.coaching import advice, choice_text, figure_lines, question
from bot.features.coach.narration.explanation import explain
from bot.features.coach.narration.verdict import answer_verdict, mark, setting
from bot.render import Scene, alt_text, side_by_side_png
from bot.runtime.i18n import _

_NO_ANSWER = "-"


class Given(NamedTuple):
    """Someone's answer, in which None is no double."""

    choice: Choice


async def decision_post(
    scene: Scene, hint: Hint, given: Given | None = None, heading: str = ""
) -> Post:
    """Return the post that explains `hint` for the decision in `scene`, with one row of buttons."""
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
        row.insert(0, _look_deeper(match, given))
    return Post("\n".join(lines).strip(), file, [row])


async def verdict_post(scene: Scene, graded: Grade, heading: str, note: str) -> Post:
    """Return what can be said of a mistake without asking the engine."""
    made, best, _loss = graded
    if isinstance(made, Move) and isinstance(best, Move):
        file = await _both_plays(replace(scene, draft=made.steps), replace(scene, draft=best.steps))
    else:
        file = await picture(scene)
    game = scene.match.game
    return Post("\n".join([heading, f"**{question(game)}**", mark(game, graded), note]), file)


def figures_button() -> Button:
    return Button.of(_("Equity, cost and PR"), "rules", None, "equity")


def read_decision(position: str, crawford_rule: bool, answer: str) -> tuple[Match, Given | None]:
    """Return the position and the answer that a Look deeper button holds."""
    match = read_id(f"XGID={position.replace(',', ':')}")
    match = replace(match, terms=replace(match.terms, crawford=crawford_rule))
    return match, None if answer == _NO_ANSWER else Given(decode_choice(answer, match))


def _look_deeper(match: Match, given: Given | None) -> Button:
    """Return a button that holds the whole decision, so that nothing need be stored."""
    answer = encode_choice(given.choice) if given else _NO_ANSWER
    position = write_xgid(match).removeprefix("XGID=").replace(":", ",")
    return Button.of(_("Look deeper"), "rollout", None, position, match.terms.crawford, answer)


async def _both_plays(made: Scene, best: Scene) -> Upload:
    game = made.match.game
    captions = (
        _("Played: {choice}", choice=choice_text(game, Move(made.draft))),
        _("Best: {choice}", choice=choice_text(game, Move(best.draft))),
    )
    png = await asyncio.to_thread(side_by_side_png, made, best, captions)
    return Upload("mistake.png", png, alt_text(replace(made, draft=())))
