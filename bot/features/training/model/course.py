"""A course for someone who has never played: short exercises, each on a real board."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.backgammon.notation import read_play
from bot.backgammon.rules import (
    BAR,
    Action,
    Choice,
    Color,
    Dice,
    Double,
    Drop,
    Format,
    Game,
    Match,
    Move,
    Phase,
    Position,
    Take,
    Terms,
    apply,
)
from bot.runtime.i18n import Message

LEARNER = Color.BLACK

_Checkers = Mapping[int, int]
_WITH_CUBE = Terms(format=Format.SINGLE, length=0, crawford=False)
_NO_CUBE = Terms(format=Format.SINGLE, length=0, crawford=False, cube=False)
_START = {24: 2, 13: 5, 8: 3, 6: 5}


@dataclass(frozen=True, slots=True)
class Exercise:
    chapter: Message
    match: Match
    answers: tuple[Action, ...]
    task: Message
    if_right: Message
    if_wrong: Message
    """True of every answer that is legal and wrong."""

    def is_right(self, answer: Choice) -> bool:
        """Judge by where it leads, so the order of steps is free. Refuse an illegal answer."""
        if answer is None:
            return False  # No exercise is solved by rolling on.
        return apply(self.match, answer) in [apply(self.match, right) for right in self.answers]


def _to_play(
    mine: _Checkers, theirs: _Checkers, dice: Dice, *plays: str
) -> tuple[Match, tuple[Action, ...]]:
    position = Position.of(mine, theirs)
    moves = tuple(Move(read_play(play, position, dice, LEARNER).steps) for play in plays)
    return Match(_NO_CUBE, Game(position, LEARNER, Phase.TO_MOVE, dice)), moves


def _to_roll(mine: _Checkers, theirs: _Checkers) -> Match:
    return Match(_WITH_CUBE, Game(Position.of(mine, theirs), LEARNER, Phase.TO_ROLL))


def _doubled(mine: _Checkers, theirs: _Checkers) -> Match:
    return Match(_WITH_CUBE, Game(Position.of(theirs, mine), LEARNER.opponent, Phase.DOUBLED))


_MOVING = Message("Moving")
_HITTING = Message("Hitting and entering")
_BEARING_OFF = Message("Bearing off")
# Translators: putting two checkers on a point of the board, and not scoring.
_POINTS = Message("Making points")
_CUBE = Message("The doubling cube")

COURSE = {
    "run": Exercise(
        _MOVING,
        *_to_play(_START, _START, Dice(6, 5), "24/13"),
        Message(
            "You are Black. Race your checkers along the arrow, from 24 down to your home, and "
            "then off the board. Each die moves one checker that many points, and one checker "
            "may use both. A button such as `13/8` moves a checker from 13 to 8.\n"
            "**You rolled 6-5. Run one checker from 24 to 13.**"
        ),
        Message("6 and 5 make 11 points. White races the other way round."),
        Message("Give both dice to one checker: the 6 takes it from 24 to 18, and the 5 on to 13."),
    ),
    "blocked": Exercise(
        _MOVING,
        *_to_play(
            {24: 1, 8: 2, 6: 4, 5: 3, 4: 3, 3: 2},
            {13: 3, 8: 2, 7: 2, 6: 4, 5: 2, 3: 2},
            Dice(5, 3),
            "24/16",
        ),
        Message(
            "You may jump over any checkers, but you can't land where White has two or more.\n"
            "**You rolled 5-3. Get your checker on 24 past White's wall.**"
        ),
        Message("The 5 was blocked on 19, so the 3 went first. You choose the order of the dice."),
        Message(
            "That checker is still behind the wall. A 5 from 24 is blocked, but play the 3 "
            "first, to 21, and the 5 jumps to 16."
        ),
    ),
    "doubles": Exercise(
        _MOVING,
        *_to_play(
            {9: 2, 8: 2, 6: 4, 5: 3, 4: 2, 2: 2},
            {10: 2, 8: 2, 6: 4, 5: 3, 4: 2, 3: 2},
            Dice(3, 3),
            "9/6(2) 8/5(2)",
        ),
        Message(
            "Two equal dice are played four times. `9/6(2)` moves two checkers from 9 to 6.\n"
            "**You rolled 3-3. Bring all your checkers home, to points 6 to 1.**"
        ),
        Message("Four 3s brought four checkers home."),
        Message(
            "A checker is still outside. Each of the four on 9 and 8 needs one 3, so use all four "
            "3s on them."
        ),
    ),
    "hit": Exercise(
        _HITTING,
        *_to_play(_START, {24: 2, 13: 3, 11: 1, 9: 1, 8: 3, 6: 5}, Dice(6, 4), "24/14*"),
        Message(
            "A checker alone is a **blot**. Land on it and you **hit** it: it goes to the bar "
            "in the middle, and has to start again.\n"
            "**You rolled 6-4. Hit one of White's blots.**"
        ),
        Message("White's checker is on the bar, and must go all the way round again."),
        Message("Nothing was hit. The blot on 14 is 10 points from 24, and 6 and 4 make 10."),
    ),
    "enter": Exercise(
        _HITTING,
        *_to_play(
            {BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5},
            {24: 1, 18: 1, 13: 4, 8: 2, 6: 5, 5: 2},
            Dice(6, 4),
            "bar/21 13/7*",
        ),
        Message(
            "Now you have been hit. A checker on the bar must **enter** before any other moves: "
            "a 1 enters on 24, a 2 on 23, and so on.\n"
            "**You rolled 6-4. Enter, and then hit back.**"
        ),
        Message(
            "19 is closed, so only the 4 could enter. With both dice blocked, you lose a turn."
        ),
        Message(
            "You entered, but hit nothing. The blot on 7 is 6 points from your checkers on 13."
        ),
    ),
    "home": Exercise(
        _BEARING_OFF,
        *_to_play(
            {8: 1, 6: 3, 5: 3, 4: 3, 3: 3, 2: 2},
            {6: 4, 5: 4, 4: 3, 3: 2, 2: 2},
            Dice(5, 2),
            "8/6 5/off",
            "8/3 2/off",
        ),
        Message(
            "Once all your checkers are home you may **bear off**: a die takes a checker off "
            "the point with its number.\n"
            "**You rolled 5-2. Bear off a checker.**"
        ),
        Message("One die brought the last checker home, and the other took one off."),
        Message(
            "Nothing came off. Bring the checker on 8 home first, and bear off with the other die."
        ),
    ),
    "finish": Exercise(
        _BEARING_OFF,
        *_to_play({4: 1, 2: 1}, {1: 2}, Dice(6, 2), "4/off 2/off"),
        Message(
            "A die higher than your highest checker bears that checker off. The first to bear "
            "off all 15 wins.\n"
            "**You rolled 6-2. Win the game.**"
        ),
        Message(
            "You win! If White had no checker off yet, this would be a **gammon**, worth twice as "
            "much."
        ),
        Message(
            "One checker is left, and White wins next turn. First use the 6 to bear off the "
            "checker on 4."
        ),
    ),
    "point": Exercise(
        _POINTS,
        *_to_play(_START, _START, Dice(3, 1), "8/5 6/5"),
        Message(
            "Two of your checkers together **make a point**. They can't be hit, and White "
            "can't land there.\n"
            "**You rolled 3-1. Make a new point.**"
        ),
        Message("That is the best opening roll there is: your 5-point blocks White all game."),
        Message(
            "That makes no new point. Find two checkers that reach the same one: 3 from 8, and "
            "1 from 6."
        ),
    ),
    "prime": Exercise(
        _POINTS,
        *_to_play(
            {24: 2, 13: 3, 8: 3, 6: 3, 5: 2, 4: 2},
            {24: 2, 13: 4, 8: 3, 6: 4, 4: 2},
            Dice(6, 1),
            "13/7 8/7",
        ),
        Message(
            "Points in a row are a **prime**, a wall that is hard to jump.\n"
            "**You rolled 6-1. Make five points in a row.**"
        ),
        Message("White's two checkers are nearly trapped. Six in a row can't be passed at all."),
        Message("The wall still has a gap on 7. Fill it with two checkers, from 13 and from 8."),
    ),
    "double": Exercise(
        _CUBE,
        _to_roll(
            {9: 1, 8: 2, 7: 1, 6: 4, 5: 3, 4: 2, 3: 2},
            {12: 1, 9: 1, 8: 2, 7: 1, 6: 4, 5: 3, 4: 2, 3: 1},
        ),
        (Double(),),
        Message(
            "Before you roll you may **double** what the game is worth. **Pips** count how far "
            "each player has to go: you need 85, and White 94.\n"
            "**Do you double, or just roll?**"
        ),
        Message("In a plain race, a lead of about a tenth is the time to double."),
        Message(
            "You lead by a tenth, and win about three games in four. If you wait and pull "
            "further ahead, White will give up for just 1 point."
        ),
    ),
    "take": Exercise(
        _CUBE,
        _doubled({1: 2}, {5: 1, 2: 1}),
        (Take(),),
        Message(
            "White doubles you. **Take**, and play on for 2 points, or **drop**, and lose 1. "
            "White bears off both checkers with 19 rolls in 36; otherwise you win.\n"
            "**Take or drop?**"
        ),
        Message("Take whenever you win at least one game in four. The cube is then yours alone."),
        Message("Dropping loses a point every time, and you would win nearly half of these games."),
    ),
    "drop": Exercise(
        _CUBE,
        _doubled({1: 2}, {3: 1, 1: 1}),
        (Drop(),),
        Message(
            "White doubles again, and now bears off both checkers with 34 rolls in 36.\n"
            "**Take or drop?**"
        ),
        Message("Losing 1 point is better than nearly always losing 2."),
        Message(
            "You win only 2 games in 36, far below one in four. Taking nearly always loses 2 "
            "points."
        ),
    ),
}
