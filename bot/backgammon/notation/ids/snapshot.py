"""What both kinds of position ID record, and the checks that make it a match to rely on."""

from dataclasses import dataclass, field, replace

from bot.backgammon.rules import (
    BAR,
    LONGEST_MATCH,
    OFF,
    TOP_CUBE,
    Color,
    Cube,
    Dice,
    Ending,
    Format,
    Game,
    GameResult,
    Malformed,
    Match,
    Phase,
    Position,
    Resign,
    Side,
    Terms,
    Variant,
    rearmost,
    record,
    win_against,
)
from bot.runtime.i18n import Message, Plural

Checkers = tuple[int, ...]
"""One player's points 1 to 24 and then their bar. An ID leaves out those borne off."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Pairs are by colour. While `doubled`, `turn` is the doubler and `cube` not yet turned."""

    checkers: tuple[Checkers, Checkers]
    turn: Color = Color.BLACK
    dice: Dice | None = None
    cube: Cube = field(default_factory=Cube)
    doubled: bool = False
    resignation: Resign | None = None
    score: tuple[int, int] = (0, 0)
    length: int = 0
    crawford: bool = False
    jacoby: bool = False
    beavers: bool = False
    top_cube: int = TOP_CUBE

    @classmethod
    def of(cls, match: Match) -> "Snapshot":
        """Return the snapshot of a match.

        A finished game is given at the score it was played at, so that its ID still reads.
        """
        game, terms = match.game, match.terms
        black, white = game.seen_by(Color.BLACK)
        score = list(match.score)
        if game.result:
            score[game.result.winner] -= game.result.points
        return cls(
            checkers=(black[1:], white[1:]),
            turn=game.turn,
            dice=game.dice if game.phase is Phase.TO_MOVE else None,
            cube=game.cube,
            doubled=game.phase is Phase.DOUBLED,
            resignation=game.resignation,
            score=(score[0], score[1]),
            length=terms.length if terms.is_match else 0,
            crawford=game.crawford,
            jacoby=terms.jacoby and terms.cube,
            beavers=terms.beavers and terms.cube,
            top_cube=terms.top_cube if terms.cube else 1,
        )

    def to_match(self, variant: Variant) -> Match:
        self._check_score()
        if not variant.has_cube and self.cube != Cube():
            raise impossible(Message("{variant} has no doubling cube.", variant=variant.name))
        phase = Phase.DOUBLED if self.doubled else Phase.TO_MOVE if self.dice else Phase.TO_ROLL
        game = Game(
            position=self._position(variant),
            turn=self.turn,
            phase=phase,
            dice=self.dice,
            cube=self.cube,
            crawford=self.crawford and variant.has_cube,
            resignation=self.resignation,
        )
        past_crawford = self.length > 1 and self.length - 1 in self.score
        match = Match(
            self._terms(variant), game, self.score, crawford_played=self.crawford or past_crawford
        )
        if self.doubled and (self.dice or self.resignation or match.why_no_double(self.turn)):
            raise impossible(Message("It shows a double that the player on turn could not offer."))
        return _settled(match)

    def _check_score(self) -> None:
        if self.length > LONGEST_MATCH:
            raise Malformed(
                Message("That ID is from a match longer than {most} points.", most=LONGEST_MATCH)
            )
        if self.length and max(self.score) >= self.length:
            raise impossible(Message("Its score has already reached the match length."))
        if self.crawford and self.length - 1 not in self.score:
            raise impossible(
                Message("It shows a Crawford game, but nobody is one point from winning.")
            )
        if self.crawford and self.cube.value > 1:
            raise impossible(Message("It shows a turned cube in the Crawford game."))
        if self.cube.value > self.top_cube:
            raise impossible(Message("Its cube is above its own limit."))

    def _position(self, variant: Variant) -> Position:
        sides: list[Side] = []
        for color in (self.turn, self.turn.opponent):
            placed = sum(self.checkers[color])
            if placed > variant.checkers:
                raise impossible(
                    Plural(
                        "{color} has {n} checker, and {variant} has {most} a side.",
                        "{color} has {n} checkers, and {variant} has {most} a side.",
                        placed,
                        color=color.label,
                        variant=variant.name,
                        most=variant.checkers,
                    )
                )
            sides.append((variant.checkers - placed, *self.checkers[color]))
        position = Position(*sides)
        if any(position.mine[point] and position.opposing(point) for point in range(1, BAR)):
            raise impossible(Message("Both players have checkers on the same point."))
        if not any(map(any, self.checkers)):
            raise impossible(Message("Its board is empty."))
        return position

    def _terms(self, variant: Variant) -> Terms:
        outside = Format.SESSION if any(self.score) else Format.SINGLE
        has_cube = self.top_cube > 1
        return Terms(
            variant=variant,
            format=Format.MATCH if self.length else outside,
            length=self.length,
            cube=has_cube,
            crawford=self.length > 0,
            jacoby=self.jacoby and not self.length,
            beavers=self.beavers and not self.length,
            top_cube=self.top_cube if has_cube else TOP_CUBE,
        )


def impossible(reason: Message) -> Malformed:
    return Malformed(Message("That is not a possible position. {reason}", reason=reason))


def _settled(match: Match) -> Match:
    """Return the match with its game ended, if a side has nothing left on the board."""
    game = match.game
    for winner in Color:
        mine, theirs = game.seen_by(winner)
        if rearmost(mine) == OFF:
            win = match.scored(win_against(theirs))
            result = GameResult(winner, win * game.cube.value, win, Ending.BORNE_OFF)
            return record(replace(match, game=replace(game, dice=None)), result)
    return match
