"""Short lessons on the rules, each with a board to look at."""

import re
from dataclasses import dataclass, replace

from bot.backgammon.notation import read_play
from bot.backgammon.rules import (
    BACKGAMMON,
    BAR,
    NACKGAMMON,
    Color,
    Cube,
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
from bot.render import Scene
from bot.render.scene import Listed, Role
from bot.runtime.i18n import Message


@dataclass(frozen=True, slots=True)
class Lesson:
    heading: Message
    body: Message
    """Discord Markdown, short enough for one screen of a phone."""
    scene: Scene

    @property
    def title(self) -> str:
        return str(self.heading)

    @property
    def text(self) -> str:
        return str(self.body)


def _black_to_roll(position: Position, terms: Terms) -> Match:
    return Match(terms, Game(position, Color.BLACK, Phase.TO_ROLL))


def _after_black_plays(match: Match, dice: Dice, play: str) -> Scene:
    """Return the scene after a play. The rules check it, so no lesson shows an illegal one."""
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
_ENTER_AND_HIT = _after_black_plays(
    _black_to_roll(_ON_THE_BAR, _TO_FIVE), Dice(4, 3), "bar/22 13/9*"
)
_TAKEN = Cube(2, Color.WHITE)
_CHOUETTE = Scene(
    Match(
        Terms(format=Format.SESSION, length=0, crawford=False, chouette=True),
        Game(_AHEAD_IN_THE_RACE, Color.BLACK, Phase.TO_MOVE, Dice(5, 2), _TAKEN),
        score=(1, 0),
    ),
    ("Ann", "Ben"),
    roster=(
        Listed("Ann", Role.BOX, 1, is_awaited=True),
        Listed("Ben", Role.CAPTAIN, 0, cube=_TAKEN),
        Listed("Cem", Role.IN_LINE, -1),
        Listed("Dora", Role.IN_LINE, 0, cube=_TAKEN),
    ),
)

LESSONS = {
    "movement": Lesson(
        Message("Moving"),
        Message(
            "Backgammon is a race. Your checkers travel from your 24-point down to your **home**, "
            "points 6 to 1, and then off the board. Your opponent goes the other way.\n"
            "- Each die moves one checker that many points. One checker may take both, if it can "
            "land after each.\n"
            "- Two equal dice are played four times.\n"
            "- You can't land on a point with two or more of your opponent's checkers.\n"
            "- Land on a lone one, a **blot**, and you **hit** it onto the **bar** in the "
            "middle.\n"
            "- A checker on the bar must enter before you move anything else: a 1 enters on 24, a "
            "6 on 19.\n"
            "- You must play both dice if you can. If you can play either die but not both, play "
            "the larger. If you can play neither, your turn passes.\n"
            "\n"
            "To start, each player throws one die, and the higher plays both. Here Black threw 3 "
            "to White's 1 and played `8/5 6/5`, closing the 5-point."
        ),
        replace(_after_black_plays(Match.start(_TO_FIVE), Dice(3, 1), "8/5 6/5"), guide=True),
    ),
    "bearing-off": Lesson(
        Message("Bearing off"),
        Message(
            "Once all your checkers are home, on points 6 to 1, you may take them off the "
            "board. The first to take off every checker wins.\n"
            "- A die takes a checker off the point with its number.\n"
            "- A die higher than your highest checker takes that checker off.\n"
            "- You may move inside your home instead. You must, if the die's point is empty and "
            "you have a checker further back.\n"
            "- If you are hit, that checker has to come all the way home before you go on.\n\n"
            "A win is worth **1 point**. It is a **gammon**, worth 2, if the loser has borne "
            "off nothing, and a **backgammon**, worth 3, if they also have a checker on the bar "
            "or in the winner's home.\n\n"
            "Here Black rolled 6-3 with nothing on the 6-point, and played `5/off 3/off`."
        ),
        _after_black_plays(_black_to_roll(_ALL_HOME, _TO_FIVE), Dice(6, 3), "5/off 3/off"),
    ),
    "cube": Lesson(
        Message("The doubling cube"),
        Message(
            "The cube multiplies what the game is worth. It starts in the middle, at 1.\n\n"
            "If you like your chances, **double** before you roll. Your opponent chooses:\n"
            "- **Take**: play on for twice as much. They now own the cube, and only they may "
            "double next.\n"
            "- **Drop**: give up the game, and lose what it was worth before the double.\n\n"
            "As a rule of thumb, take if you would win about one game in four.\n\n"
            "The cube goes up to 64. In a match you can't double once winning the game would "
            "already win you the match.\n\n"
            "Outside a match you can agree to allow **beavers**: a player who is doubled may "
            "turn the cube once more and keep it.\n\n"
            "Here Black leads the race and has doubled to 2. White must take or drop."
        ),
        Scene(apply(_black_to_roll(_AHEAD_IN_THE_RACE, _TO_FIVE), Double()), viewer=Color.BLACK),
    ),
    "crawford": Lesson(
        Message("The Crawford rule"),
        Message(
            "When your opponent needs just one more point, doubling costs you nothing: any loss "
            "ends the match anyway. The Crawford rule protects the leader from that for one "
            "game.\n"
            "- The first time either player is one point from winning, the next game is played "
            "**without the cube**.\n"
            "- It happens once a match. After it the cube is back, and the player who is behind "
            "should double early.\n"
            "\n"
            "The rule is on in every match unless the challenge turns it off.\n"
            "\n"
            "Here Black has just reached 4–2 in a match to 5, so there is no cube. If White wins "
            "a point, White may double at 4–3."
        ),
        Scene(apply(next_game(replace(Match.start(_TO_FIVE), score=(4, 2))), Roll(Dice(4, 2)))),
    ),
    "jacoby": Lesson(
        Message("The Jacoby rule"),
        Message(
            "Under the Jacoby rule, gammons and backgammons count as a **single point** until a "
            "double has been taken. It keeps games short: a player far ahead has no reason to "
            "play on for a gammon without doubling.\n"
            "- It is on in single games and open sessions unless the challenge turns it off.\n"
            "- It never applies in a match, or without the cube.\n"
            "\n"
            "Here White has two checkers on the bar and may well be gammoned, but with the cube "
            "in the middle Black would win only 1 point. If Black doubles and White takes, that "
            "gammon is worth 4."
        ),
        Scene(_black_to_roll(_GAMMON_IN_SIGHT, _JACOBY)),
    ),
    "chouette": Lesson(
        Message("Chouette"),
        Message(
            "Three to eight people share one board. One of them, the **box**, plays Black against "
            "all the others. Their **captain** moves White, and the team may give advice.\n"
            "- You have **your own cube** against the box, and you win or lose its value.\n"
            "- You double when the captain does. To double alone, press **Wait for my cube** "
            "before the team's turn.\n"
            "- When the box doubles, everyone takes or drops for themselves. If you drop, you are "
            "out until the next game. If you say nothing, you follow the captain.\n"
            "- A captain who wins becomes the box. The loser goes to the back of the line.\n\n"
            "Here the box doubled, two players took, and one dropped. A white cube is the "
            "player's, and a black one the box's. Start one with `/chouette`."
        ),
        _CHOUETTE,
    ),
    "variants": Lesson(
        Message("Variants"),
        Message(
            "The checkers move in the same way in all four games.\n"
            "- **Backgammon**: 15 checkers each, with two on 24, five on 13, three on 8 and "
            "five on 6.\n"
            "- **Nackgammon**, shown here: one checker from the 13-point and one from the "
            "6-point start on 23 instead. With four checkers to bring round, games are longer "
            "and fewer become plain races.\n"
            "- **Hypergammon**: three checkers each, on 24, 23 and 22. It is over in minutes, "
            "and gammons are common.\n"
            "- **Tavla**, or **Portes**: set up like Backgammon, with no cube. A win is worth 1 "
            "point and a gammon 2, never 3. Each player throws one die, and the higher then rolls "
            "both. After that, the winner of a game starts the next. A match is usually to 5. "
            "I do not play the other games of tavli, Plakoto and Fevga.\n\n"
            "Each has its own ratings. A challenge to Nackgammon or Hypergammon is a single "
            "game with the cube and the Jacoby rule; give it a length to make it a rated match."
        ),
        Scene(_black_to_roll(NACKGAMMON.start, _NACKGAMMON)),
    ),
    "notation": Lesson(
        Message("Writing a move"),
        Message(
            "For each checker, write where it starts and where it lands, using the numbers on the "
            "board. On your turn they are always counted from your side.\n"
            "- `24/20 13/8` two checkers\n"
            "- `24/14` one checker, both dice\n"
            "- `13/8(2)` two checkers, the same move\n"
            "- `bar/22` enter from the bar\n"
            "- `5/off` bear off\n"
            "- `13/9*` a hit; the star is optional\n"
            "- `24/18*/14` a hit on the way\n"
            "\n"
            "Order and spacing don't matter, and in a command you can also write `24-20 13-8` or "
            "`24 20 13 8`. If a move is illegal you are told why, and if it could mean two plays "
            "you are asked which. Either way nothing is played until it is right.\n"
            "\n"
            "Here Black rolled 4-3 and played `bar/22 13/9*`."
        ),
        _ENTER_AND_HIT,
    ),
    "marks": Lesson(
        Message("Reading the board"),
        Message(
            "The points are numbered for the player at the bottom. Marks show the last play:\n"
            "- **Dashed ring**: a checker left here.\n"
            "- **Gold ring and dot**: a checker landed here.\n"
            "- **Star**: a checker hit here.\n"
            "- **Red square**: this checker was just hit, and waits on the bar.\n\n"
            "A number on a checker counts a tall stack. The square on the bar is the doubling "
            "cube, in the middle or at its owner's end. **Pips** are how far a player still has "
            "to go, so fewer is better. `2/5` beside them is a score of 2 in a match to 5."
        ),
        _ENTER_AND_HIT,
    ),
    "strategy": Lesson(
        Message("First strategy"),
        Message(
            "- **Make points.** Two checkers together can't be hit, and block the way. Your 5-, "
            "4- and 7-points are the best. Several in a row are a wall, called a **prime**.\n"
            "- **Hit** when you can, above all early: it costs your opponent ground and half a "
            "roll.\n"
            "- **Be careful with blots.** One within 6 points of an opposing checker is hit about "
            "one time in three. Further away is much safer.\n"
            "- **Don't forget your two back checkers.** Run, or make a point with them in your "
            "opponent's home.\n"
            "- **Don't bury checkers** on your 1- and 2-points early. They block nothing there.\n"
            "- **Watch the pips.** Ahead, run for home. Behind, hold a point and wait for a hit.\n"
            "\n"
            "Here Black rolled 6-1 and played `13/7 8/7`, for three points in a row."
        ),
        _after_black_plays(_black_to_roll(BACKGAMMON.start, _TO_FIVE), Dice(6, 1), "13/7 8/7"),
    ),
    "equity": Lesson(
        # Translators: the coach's figures. PR stays "PR".
        Message("Equity, cost and PR"),
        Message(
            "The coach judges decisions, and not results.\n"
            "- **Equity** is what a position is worth on average: 0 is an even game, +1 as good "
            "as a sure win, and −1 as bad as a sure loss.\n"
            "- **Cost** is how much less equity a play has than the best one. From 0.02 it is a "
            "mistake, and from 0.08 a **blunder**.\n"
            "- **PR**, the performance rating, is your average cost per decision times 500. Lower "
            "is better: 5 is world class, 10 advanced and 20 casual.\n"
            "- **Luck** is what your rolls gained or lost, compared with average rolls.\n"
            "\n"
            "Here Black rolled 3-1 and played `13/9`. It looks harmless, but it costs about 0.2, "
            "because `8/5 6/5` would have made the best point on the board."
        ),
        _after_black_plays(_black_to_roll(BACKGAMMON.start, _TO_FIVE), Dice(3, 1), "13/9"),
    ),
}

_KEYWORDS = {
    "movement": "moving moves start backgammon dice doubles hitting blots bar entering home basics",
    "bearing-off": "bearing bearoff off gammons scoring winning",
    "cube": "double doubling takes drops pass beavers redouble",
    "variants": "nackgammon hypergammon tavla portes tavli plakoto fevga",
    "chouette": "chouettes box captain",
    "notation": "writing typing",
    "marks": "board pips rings symbols",
    "strategy": "tips openings primes anchor",
    "equity": "cost pr luck blunders mistakes coach analysis",
}
"""Beside a lesson's key, and its title in the reader's language."""
_FILLERS = frozenset(("the", "a", "and", "rule", "rules", "topic"))


def topic_named(text: str) -> str | None:
    """The lesson that one of these words names, or failing that begins to name."""
    words = [word for word in _words(text) if word not in _FILLERS]
    names = [(name, key) for key in LESSONS for name in _words(f"{key} {_KEYWORDS.get(key, '')}")]
    names += [(name, key) for key, lesson in LESSONS.items() for name in _words(lesson.title)]
    whole = (key for word in words for name, key in names if name == word)
    begun = (key for word in words for name, key in names if word[2:] and name.startswith(word))
    return next(whole, None) or next(begun, None)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
