"""Short lessons on the rules, each with a board to look at."""

from dataclasses import dataclass, replace

from bot.notation import read_play
from bot.render import Scene
from bot.rules import (
    BAR,
    NACKGAMMON,
    Color,
    Dice,
    Double,
    Format,
    Game,
    Match,
    Move,
    Phase,
    Position,
    Roll,
    Terms,
    apply,
    next_game,
    replay,
)


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    text: str
    """Discord Markdown, short enough for one screen of a phone."""
    scene: Scene


def _black_to_roll(position: Position, terms: Terms) -> Match:
    return Match(terms, Game(position, Color.BLACK, Phase.TO_ROLL))


def _after_black_plays(match: Match, dice: Dice, play: str) -> Scene:
    """The play goes through the rules, so that a lesson cannot show an illegal one."""
    steps = read_play(play, match.game.position, dice, Color.BLACK).steps
    played = replay(match, [Roll(dice), Move(steps)])
    return Scene(played, viewer=Color.BLACK, last_play=(Color.BLACK, steps))


_TO_FIVE = Terms(length=5)
_JACOBY = Terms(format=Format.SINGLE, length=0, crawford=False, jacoby=True)
_NACKGAMMON = replace(_JACOBY, variant=NACKGAMMON)

_ALL_HOME = Position.of({5: 3, 4: 3, 3: 3, 2: 2, 1: 1}, {6: 4, 5: 4, 4: 3, 3: 2, 2: 1})
_AHEAD_IN_THE_RACE = Position.of(
    {9: 1, 8: 2, 7: 1, 6: 4, 5: 3, 4: 2, 3: 2}, {12: 1, 9: 1, 8: 2, 7: 1, 6: 4, 5: 3, 4: 2, 3: 1}
)
_GAMMON_IN_SIGHT = Position.of(
    {24: 2, 13: 2, 8: 2, 6: 3, 5: 2, 4: 2, 1: 2}, {BAR: 2, 13: 4, 8: 3, 6: 5, 9: 1}
)
_ON_THE_BAR = Position.of(
    {BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 3, 8: 3, 6: 5, 16: 1, 5: 1}
)

LESSONS = {
    "movement": Lesson(
        "Moving",
        "Backgammon is a race. Your checkers travel from your 24-point down to your **home**, "
        "points 6 to 1, and then off the board. Your opponent goes the other way.\n"
        "- Each die moves one checker that many points. One checker may take both, if it can "
        "land after each.\n"
        "- A **double** is played four times.\n"
        "- You can't land on a point with two or more of your opponent's checkers.\n"
        "- Land on a lone one, a **blot**, and you **hit** it onto the **bar** in the middle.\n"
        "- A checker on the bar must enter before you move anything else: a 1 enters on 24, "
        "a 6 on 19.\n"
        "- You must play both dice if you can. If only one or the other fits, play the larger. "
        "If nothing fits, your turn passes.\n\n"
        "To start, each player throws one die, and the higher plays both. Here Black threw 3 to "
        "White's 1 and played `8/5 6/5`, closing the 5-point.",
        _after_black_plays(Match.start(_TO_FIVE), Dice(3, 1), "8/5 6/5"),
    ),
    "bearing-off": Lesson(
        "Bearing off",
        "Once all your checkers are home, on points 6 to 1, you may take them off the board. "
        "The first to take off every checker wins.\n"
        "- A die takes a checker off the point with its number.\n"
        "- A die higher than your highest checker takes that checker off.\n"
        "- You may move inside your home instead. You must, if the die's point is empty and "
        "you have a checker further back.\n"
        "- If you are hit, that checker has to come all the way home before you go on.\n\n"
        "A win is worth **1 point**. It is a **gammon**, worth 2, if the loser has borne off "
        "nothing, and a **backgammon**, worth 3, if they also have a checker on the bar or in "
        "the winner's home.\n\n"
        "Here Black rolled 6-3 with nothing on the 6-point, and played `5/off 3/off`.",
        _after_black_plays(_black_to_roll(_ALL_HOME, _TO_FIVE), Dice(6, 3), "5/off 3/off"),
    ),
    "cube": Lesson(
        "The doubling cube",
        "The cube multiplies what the game is worth. It starts in the middle, at 1.\n\n"
        "If you like your chances, **double** before you roll. Your opponent chooses:\n"
        "- **Take**: play on for twice as much. They now own the cube, and only they may "
        "double next.\n"
        "- **Drop**: give up the game, and lose what it was worth before the double.\n\n"
        "As a rule of thumb, take if you would win about one game in four.\n\n"
        "The cube goes up to 64. In a match you can't double once winning the game would "
        "already win you the match.\n\n"
        "Outside a match you can agree to allow **beavers**: a player who is doubled may turn "
        "the cube once more and keep it.\n\n"
        "Here Black leads the race and has doubled to 2. White must take or drop.",
        Scene(apply(_black_to_roll(_AHEAD_IN_THE_RACE, _TO_FIVE), Double()), viewer=Color.BLACK),
    ),
    "crawford": Lesson(
        "The Crawford rule",
        "When your opponent needs just one more point, doubling costs you nothing: any loss "
        "ends the match anyway. The Crawford rule gives the leader one game free of that.\n"
        "- The first time either player is one point from winning, the next game is played "
        "**without the cube**.\n"
        "- It happens once a match. After it the cube is back, and the trailer does well to "
        "double early.\n\n"
        "The rule is on in every match unless the challenge turns it off.\n\n"
        "Here Black has just reached 4–2 in a match to 5, so there is no cube. If White wins "
        "a point, White may double at 4–3.",
        Scene(apply(next_game(replace(Match.start(_TO_FIVE), score=(4, 2))), Roll(Dice(4, 2)))),
    ),
    "jacoby": Lesson(
        "The Jacoby rule",
        "Under the Jacoby rule, gammons and backgammons count as a **single point** until a "
        "double has been taken. It keeps games brisk: a player far ahead has no reason to play "
        "on for a gammon without doubling.\n"
        "- It is on in single games and open sessions unless the challenge turns it off.\n"
        "- It never applies in a match, or without the cube.\n\n"
        "Here White has two checkers on the bar and may well be gammoned, but with the cube in "
        "the middle Black would win only 1 point. If Black doubles and White takes, that "
        "gammon is worth 4.",
        Scene(_black_to_roll(_GAMMON_IN_SIGHT, _JACOBY)),
    ),
    "variants": Lesson(
        "Variants",
        "The three games share all their rules, and differ only in how they are set up.\n"
        "- **Backgammon**: 15 checkers each, with two on 24, five on 13, three on 8 and five "
        "on 6.\n"
        "- **Nackgammon**, shown here: one checker from the 13-point and one from the 6-point "
        "start on 23 instead. With four checkers to bring round, games are longer and fewer "
        "become plain races.\n"
        "- **Hypergammon**: three checkers each, on 24, 23 and 22. It is over in minutes, and "
        "gammons are common.\n\n"
        "Each has its own ratings. A challenge to Nackgammon or Hypergammon is a single game "
        "with the cube and the Jacoby rule; give it a length to make it a rated match.",
        Scene(_black_to_roll(NACKGAMMON.start, _NACKGAMMON)),
    ),
    "notation": Lesson(
        "Writing a move",
        "For each checker, write where it starts and where it lands, using the numbers on the "
        "board. On your turn they are always counted from your side.\n"
        "- `24/20 13/8` two checkers\n"
        "- `24/14` one checker, both dice\n"
        "- `13/8(2)` two checkers alike\n"
        "- `bar/22` enter from the bar\n"
        "- `5/off` bear off\n"
        "- `13/9*` a hit; the star is optional\n"
        "- `24/18*/14` a hit on the way\n\n"
        "Order and spacing don't matter, and after `/move` you can also write `24-20 13-8` or "
        "`24 20 13 8`. If a move "
        "is illegal you are told why, and if it could mean two plays you are asked which. "
        "Either way nothing is played until it is right.\n\n"
        "Here Black rolled 4-3 and played `bar/22 13/9*`.",
        _after_black_plays(_black_to_roll(_ON_THE_BAR, _TO_FIVE), Dice(4, 3), "bar/22 13/9*"),
    ),
}


def topic_named(text: str) -> str | None:
    """The first lesson whose key or title holds the start of one of these words."""
    stems = [word[:5] for word in text.lower().split() if word not in ("the", "a", "rule", "topic")]
    for key, lesson in LESSONS.items():
        if any(stem in f"{key} {lesson.title.lower()}" for stem in stems):
            return key
    return None
