"""Plays one game of a match file through the rules."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.notation.files.mat_rows import Entry, Kind
from bot.notation.moves.reading import read_play
from bot.rules import (
    Accept,
    Action,
    Ambiguous,
    Beaver,
    Color,
    Dice,
    Double,
    Drop,
    Forfeit,
    Illegal,
    Match,
    Move,
    Phase,
    Refusal,
    Resign,
    Roll,
    Take,
    Win,
    apply,
    legal_plays,
)

_ENDINGS = (Kind.RESIGN, Kind.WIN, Kind.FORFEIT)
_CUBE_ACTIONS: dict[Kind, Action] = {
    Kind.DOUBLE: Double(),
    Kind.TAKE: Take(),
    Kind.DROP: Drop(),
    Kind.BEAVER: Beaver(),
}


class WrongPoints(Illegal):
    """The points a game is said to be worth are not the points the rules give."""


class GameReplay:
    """`next_score` is the heading of the following game, or None in the file's last game."""

    def __init__(self, start: Match, number: int, next_score: tuple[int, int] | None) -> None:
        self.match = start
        self.actions: list[Action] = []
        self._number = number
        self._next_score = next_score
        self._beaver_pending = False
        self._resigner: Color | None = None

    def play(self, entries: Sequence[Entry]) -> None:
        turns = list(entries)
        while turns and turns[-1].kind in _ENDINGS:
            turns.pop()
        for at, entry in enumerate(turns):
            with self._located(entry):
                if entry.kind is Kind.ROLL:
                    self._roll(entry, is_last=at == len(turns) - 1)
                elif entry.kind in _ENDINGS:
                    raise Illegal("The game is ended here, but more rows follow.")
                else:
                    self._cube(entry)
        if ending := entries[len(turns) :]:
            with self._located(ending[-1]):
                self._end({entry.kind: entry for entry in ending})

    @contextmanager
    def _located(self, entry: Entry) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            side = "" if entry.column is None else f", {('left', 'right')[entry.column]} column"
            message = f"Game {self._number}, row {entry.row}{side}: {refusal}"
            if isinstance(refusal, Ambiguous):
                raise Ambiguous(message, refusal.candidates) from None
            raise type(refusal)(message) from None

    def _apply(self, action: Action) -> None:
        self.match = apply(self.match, action)
        self.actions.append(action)

    def _check_turn(self, entry: Entry) -> None:
        if self.match.game.phase is Phase.OVER:
            raise Illegal("The game is already over.")
        if self.match.to_act is not None and entry.column not in (None, self.match.to_act):
            raise Illegal("It is the other player's turn.")

    def _roll(self, entry: Entry, is_last: bool) -> None:
        self._check_turn(entry)
        self._beaver_pending = False
        dice = Dice(*divmod(entry.number or 0, 10))
        if self.match.game.phase is Phase.OPENING:
            if dice.is_double:
                raise Illegal("A game cannot open with a double: a tie is thrown again.")
            # A first row with one entry and no spacing to go by is the right-hand player's.
            left_starts = entry.column is Color.BLACK
            dice = Dice(dice.high, dice.low) if left_starts else Dice(dice.low, dice.high)
        self._apply(Roll(dice))
        position = self.match.game.position
        # Four marks are a resignation by that player. Three can be any dice left unplayed.
        self._resigner = self.match.game.turn if entry.text == "????" else None
        written = entry.text.strip("? ")
        playable = bool(legal_plays(position, dice))
        if not written and is_last and (playable or entry.text):
            return  # the player saw the dice and resigned, or the file stops here
        if not written and playable:
            raise Illegal(f"The {dice} can be played, but no play is given.")
        if written.lower().startswith("illegal"):
            raise Illegal(f"The file itself marks this play of {dice} as illegal.")
        # Each column is in its own numbering, and Black's is the one that allows no other.
        self._apply(Move(read_play(written, position, dice, Color.BLACK).steps))

    def _cube(self, entry: Entry) -> None:
        # GNU Backgammon treats a beaver as a redouble, which the doubler then takes.
        answers_beaver, self._beaver_pending = self._beaver_pending, entry.kind is Kind.BEAVER
        if answers_beaver and entry.kind is Kind.TAKE:
            return
        if answers_beaver or entry.kind is Kind.RACCOON:
            raise Illegal("After a beaver the doubler plays on: no drop and no raccoon.")
        self._check_turn(entry)
        self._apply(_CUBE_ACTIONS[entry.kind])
        value = self.match.game.cube.value * (2 if entry.kind is Kind.DOUBLE else 1)
        if entry.kind in (Kind.DOUBLE, Kind.BEAVER) and entry.number not in (None, value):
            raise Illegal(f"This turns the cube to {value}, not {entry.number}.")

    def _end(self, ending: dict[Kind, Entry]) -> None:
        wins, resigns = ending.get(Kind.WIN), ending.get(Kind.RESIGN)
        points = next((e.number for e in (wins, resigns) if e and e.number is not None), None)
        if self.match.game.result is None:
            if note := ending.get(Kind.FORFEIT):
                assert note.column is not None
                self._apply(Forfeit(note.column, on_time="time" in note.text))
            else:
                claims_match = any("match" in entry.text.lower() for entry in ending.values())
                self._concede(self._winner(wins, resigns, points), points, claims_match)
        result = self.match.game.result
        assert result is not None
        if wins and wins.column not in (None, result.winner):
            raise Illegal("The win is given to the player who lost the game.")
        # Programs cap or garble the points of the game that decides a match.
        decided = self.match.over and self.match.terms.is_match
        if points not in (None, result.points) and not decided:
            raise WrongPoints(f"The game is worth {result.points}, but is scored as {points}.")

    def _winner(self, wins: Entry | None, resigns: Entry | None, points: int | None) -> Color:
        if wins and wins.column is not None:
            return wins.column
        if resigns and resigns.column is not None:
            return resigns.column.opponent
        match = self.match
        if self._next_score:
            likely = [color for color in Color if self._next_score[color] > match.score[color]]
        elif wins and "match" in wins.text.lower():
            likely = [color for color in Color if match.away(color) <= (points or 0)]
        else:
            likely = []
        if len(likely) == 1:
            return likely[0]
        if self._resigner is None:
            raise Ambiguous("The file has lost its columns, so it does not say who won this game.")
        return self._resigner.opponent

    def _concede(self, winner: Color, points: int | None, claims_match: bool) -> None:
        """The game stops early, so the points are all that tell what was given up."""
        match, cube = self.match, self.match.game.cube.value
        if points is None and self._next_score:
            points = self._next_score[winner] - match.score[winner]
        exact = [win for win in Win if win * cube == (cube if points is None else points)]
        last = match.terms.is_match and self._next_score is None
        if last and (claims_match or (points or 0) >= match.away(winner)):
            enough = [win for win in (*exact, *Win) if win * cube >= match.away(winner)]
            if not enough or (points or cube) < match.away(winner):
                self._apply(Forfeit(winner.opponent))
                return
            exact = enough
        if not exact:
            raise WrongPoints(f"With the cube on {cube}, a game cannot be worth {points}.")
        if match.game.phase is Phase.DOUBLED and winner is match.game.turn:
            self._apply(Drop())
            return
        self._apply(Resign(winner.opponent, exact[0]))
        if self.match.game.resignation:
            self._apply(Accept())
