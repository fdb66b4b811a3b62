"""A move in a match is final, so a play that a common slip would also produce is asked about."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.backgammon.notation.moves.detect_move import (
    Resemblance,
    is_saying,
    move_alone,
    resemblance,
)
from bot.backgammon.notation.moves.reading import Meaning, meaning_of, ways_to_make
from bot.backgammon.notation.moves.spelling import normalize
from bot.backgammon.notation.moves.writing import write_joined, write_steps
from bot.backgammon.rules import (
    BAR,
    HOME,
    OFF,
    Color,
    Dice,
    Illegal,
    Malformed,
    Play,
    Position,
    Refusal,
    Step,
    next_steps,
)
from bot.runtime.i18n import Message


class Doubt(NamedTuple):
    """What to ask the player. `plays` are the answers to offer.

    `counting_up`: picking one confirms counting up."""

    message: Message
    plays: tuple[Play, ...]
    counting_up: bool = False

    @classmethod
    def confirming(cls, play: Play) -> "Doubt":
        return cls(Message("Do you mean to play this?"), (play,))


def read_move(
    text: str,
    position: Position,
    dice: Dice,
    color: Color,
    taken: Sequence[Step] = (),
    *,
    addressed: bool,
    counts_up: bool = False,
) -> Play | Doubt | None:
    """Read the rest of a play whose first steps are `taken`, or else a whole play.

    Return None for chat, which text `addressed` to the bot never is.
    """
    read = read_typed if addressed else read_unaddressed
    if not taken or not (addressed or resemblance(text) is not Resemblance.CHAT):
        return read(text, position, dice, color, counts_up=counts_up)
    so_far = write_steps(taken)
    try:
        whole = read_typed(f"{so_far} {move_alone(text)}", position, dice, color)
    except Refusal as refusal:
        try:
            return read(text, position, dice, color, counts_up=counts_up)
        except (Illegal, Malformed):
            message = Message(
                # Translators: {reason} is a whole sentence.
                "You have tapped `{steps}` so far. {reason}",
                steps=so_far,
                reason=refusal.message,
            )
            raise Illegal(message) from None
    is_sure = addressed or resemblance(text) is Resemblance.MOVE
    return whole if is_sure or isinstance(whole, Doubt) else Doubt.confirming(whole)


def read_typed(
    text: str, position: Position, dice: Dice, color: Color, *, counts_up: bool = False
) -> Play | Doubt:
    """For text addressed to the bot. `counts_up`: the player has confirmed counting up."""
    meaning = meaning_of(move_alone(text), position, dice, color)
    plays = tuple(meaning.plays)
    if len(plays) > 1:
        which = Message("That can mean more than one play. Which do you mean?")
        return Doubt(which, plays, meaning.counting_up)
    if question := _die_to_spare(meaning, position, dice):
        return question
    if meaning.counting_up and not counts_up and meaning.typed.color is None:
        message = Message(
            "`{typed}` only works if the points are counted from Black's side. "
            "On your own board that is `{play}`. Do you mean to play it?",
            typed=write_joined(plays[0].steps, counting_up=True),
            play=write_joined(plays[0].steps),
        )
        return Doubt(message, plays, counting_up=True)
    return plays[0]


def read_unaddressed(
    text: str, position: Position, dice: Dice, color: Color, *, counts_up: bool = False
) -> Play | Doubt | None:
    """For whatever the player on turn says in the channel. None means that it is chat."""
    kind = resemblance(text)
    if kind is Resemblance.CHAT:
        return None
    try:
        answer = read_typed(text, position, dice, color, counts_up=counts_up)
    except Refusal:
        if kind is Resemblance.SAYING and not _suits_the_roll(text, position, dice, color):
            return None
        raise
    if kind is Resemblance.MOVE or isinstance(answer, Doubt):
        return answer
    return Doubt.confirming(answer)


def _die_to_spare(meaning: Meaning, position: Position, dice: Dice) -> Doubt | None:
    """With 6-1, `5/off` is a whole play by way of the 4-point, and also half of `5/off 1/off`."""
    (play,) = meaning.plays
    if len(play.steps) != 2 or all(step.target != OFF for step in play.steps):
        return None
    for runs in meaning.interpretations:
        for steps, between in ways_to_make(runs, position, dice):
            if len(steps) != 1:
                continue
            others = {
                between.after(step): Play((*steps, step), between.after(step))
                for step in next_steps(position, dice, steps)
            }
            others.pop(play.result, None)
            if others:
                message = Message(
                    "The {die} alone plays `{step}`, which leaves you another die. "
                    "Which play do you mean?",
                    die=steps[0].die,
                    step=write_joined(steps, meaning.counting_up),
                )
                return Doubt(message, (play, *others.values()))
    return None


def _suits_the_roll(text: str, position: Position, dice: Dice, color: Color) -> bool:
    """`12/10` is praise, unless a 2 was rolled. `13-8` is a score, unless a checker is on 13."""
    pair = re.fullmatch(r"\D*(\d+) ?([-/]) ?(\d+)\D*", normalize(text))
    if pair is None:
        return False
    source, target = int(pair[1]), int(pair[3])
    if pair[2] == "-":
        is_step = source > HOME and 0 < source - target <= HOME and not is_saying(source, target)
        return is_step and bool(position.mine[source])
    if source < target and color is Color.WHITE and position.mine[BAR - source]:
        return target - source in dice
    return source - target in dice
