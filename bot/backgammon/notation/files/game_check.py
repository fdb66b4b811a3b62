"""Plays one game of a match file through the rules."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bot.backgammon.notation.files.boards import as_written, board_of, is_part_played
from bot.backgammon.notation.files.endings import ENDINGS, WrongPoints, end_game
from bot.backgammon.notation.files.record import ILLEGAL_PLAY, Board, Entry, Kind
from bot.backgammon.notation.ids.snapshot import Snapshot
from bot.backgammon.notation.moves.reading import read_play
from bot.backgammon.rules import (
    Action,
    Ambiguous,
    Beaver,
    Color,
    Cube,
    Dice,
    Double,
    Drop,
    GameLog,
    Illegal,
    Malformed,
    Match,
    Move,
    Phase,
    Refusal,
    Roll,
    Take,
    apply,
    legal_plays,
)
from bot.runtime.i18n import Message

_CUBE_ACTIONS: dict[Kind, Action] = {
    Kind.DOUBLE: Double(),
    Kind.TAKE: Take(),
    Kind.DROP: Drop(),
    Kind.BEAVER: Beaver(),
}


class GameCheck:
    """Checks one game of a file against the rules.

    `next_score` is the heading of the very next game, where the file has it.
    """

    def __init__(
        self,
        start: Match,
        number: int,
        next_score: tuple[int, int] | None,
        is_last: bool,
        has_rows: bool,
    ) -> None:
        self.match = start
        self.number = number
        self.left_out: list[Message] = []
        self.was_set_up = False
        self.was_cut_short = False
        self._parts: list[tuple[Match, list[Action]]] = [(start, [])]
        self._next_score = next_score
        self._is_last = is_last
        self._has_rows = has_rows
        self._beaver_pending = False
        self._resigner: Color | None = None
        self._first_fault: tuple[Message | str, int, Match] | None = None
        """The first illegal play that stood, with the logs and the match up to it."""

    @property
    def logs(self) -> list[GameLog]:
        return [GameLog(start, tuple(actions)) for start, actions in self._parts if actions]

    def play(self, entries: Sequence[Entry], for_review: bool) -> None:
        try:
            self._play(entries, for_review)
        except Illegal as fault:
            if not for_review or (isinstance(fault, WrongPoints) and not self._first_fault):
                raise
            self._cut_short(fault.message)

    def _cut_short(self, fault: Message | str) -> None:
        """If the game cannot be followed past an illegal play, that may have been a misprint."""
        if self._first_fault:
            fault, parts, self.match = self._first_fault
            del self._parts[parts:]
        self.was_cut_short = True
        self.left_out = [Message("{fault} The rest of that game is left out.", fault=fault)]

    def _play(self, entries: Sequence[Entry], for_review: bool) -> None:
        turns = list(entries)
        while turns and turns[-1].kind in ENDINGS:
            turns.pop()
        ending = entries[len(turns) :]
        acts = (entry for entry in turns if entry.kind is not Kind.SET_UP)
        next_act = next(acts, None)
        for at, entry in enumerate(turns):
            if entry.kind is not Kind.SET_UP:
                next_act = next(acts, None)
            following = turns[at + 1] if at + 1 < len(turns) else None
            try:
                with self._located(entry):
                    if entry.kind is Kind.ROLL:
                        self._roll(entry, following is None, bool(ending))
                    elif entry.kind is Kind.SET_UP:
                        self._set_up(entry, next_act)
                    elif entry.kind in ENDINGS:
                        raise Illegal(Message("The game is ended here, but more rows follow."))
                    else:
                        self._cube(entry)
            except Illegal as fault:
                if not (for_review and self._let_stand(entry, following, fault.message)):
                    raise
        if ending:
            with self._located(ending[-1]):
                for action in end_game(
                    self.match, ending, self._next_score, self._is_last, self._resigner
                ):
                    self._apply(action)

    @contextmanager
    def _located(self, entry: Entry) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            place = {"game": self.number, "row": entry.row, "reason": refusal.message}
            if not self._has_rows:
                # Translators: {reason} is a whole sentence, as {fault} is in others here.
                message = Message("Game {game}, move {row}: {reason}", **place)
            elif entry.player is None:
                message = Message("Game {game}, row {row}: {reason}", **place)
            elif entry.player is Color.BLACK:
                message = Message("Game {game}, row {row}, left column: {reason}", **place)
            else:
                message = Message("Game {game}, row {row}, right column: {reason}", **place)
            if isinstance(refusal, Ambiguous):
                raise Ambiguous(message, refusal.candidates) from None
            raise type(refusal)(message) from None

    def _apply(self, action: Action) -> None:
        self.match = apply(self.match, action)
        self._parts[-1][1].append(action)

    def _check_turn(self, entry: Entry) -> None:
        game = self.match.game
        if game.phase is Phase.OVER:
            raise Illegal(Message("The game is over."))
        due = game.starter if game.phase is Phase.OPENING else self.match.to_act
        if due is not None and entry.player not in (None, due):
            raise Illegal(Message("It is the other player's turn."))

    def _roll(self, entry: Entry, is_last: bool, has_ending: bool) -> None:
        self._check_turn(entry)
        self._beaver_pending = False
        dice = _dice(entry)
        if self.match.game.phase is Phase.OPENING and self.match.game.starter is None:
            # A first row with one entry and no spacing to go by is the right-hand player's.
            left_starts = entry.player is Color.BLACK
            if self.match.terms.variant.starter_rolls_again:
                # No file keeps the throw for the start, so any that the starter wins will do.
                self._apply(Roll(Dice(2, 1) if left_starts else Dice(1, 2)))
            elif dice.is_double:
                # Translators: a double on the dice.
                raise Illegal(Message("A game cannot open with a double: a tie is thrown again."))
            else:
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
            raise Illegal(
                Message("The {roll} can be played, but no play is given.", roll=str(dice))
            )
        if written == ILLEGAL_PLAY:
            raise Illegal(
                Message("The file itself marks this play of {roll} as illegal.", roll=str(dice))
            )
        try:
            # Each column is in its own numbering, and Black's is the one that allows no other.
            self._apply(Move(read_play(written, position, dice, Color.BLACK).steps))
        except Illegal:
            if not (is_last and has_ending and is_part_played(position, dice, written)):
                raise

    def _cube(self, entry: Entry) -> None:
        # GNU Backgammon treats a beaver as a redouble, which the doubler then takes.
        answers_beaver, self._beaver_pending = self._beaver_pending, entry.kind is Kind.BEAVER
        if answers_beaver and entry.kind is Kind.TAKE:
            return
        if answers_beaver or entry.kind is Kind.RACCOON:
            raise Illegal(
                Message(
                    "After a beaver, the doubler must play on. They cannot drop or double again (a "
                    "raccoon)."
                )
            )
        self._check_turn(entry)
        self._apply(_CUBE_ACTIONS[entry.kind])
        value = self.match.game.cube.value * (2 if entry.kind is Kind.DOUBLE else 1)
        if entry.kind in (Kind.DOUBLE, Kind.BEAVER) and entry.number not in (None, value):
            raise Illegal(
                Message(
                    "This turns the cube to {value}, not {stated}.",
                    value=value,
                    stated=entry.number,
                )
            )

    def _set_up(self, entry: Entry, next_act: Entry | None) -> None:
        """Setting up what is there already changes nothing, so the usual start still opens."""
        game = self.match.game
        now = board_of(game.position, game.turn)
        board, cube = entry.board or now, entry.cube or game.cube
        opens = not next_act or (next_act.kind is Kind.ROLL and not _dice(next_act).is_double)
        if (board, cube) == (now, game.cube) and (opens or game.phase is not Phase.OPENING):
            return
        if game.phase not in (Phase.OPENING, Phase.TO_ROLL):
            raise Illegal(Message("A position is set up here in the middle of a turn."))
        told = [e.player for e in (next_act, entry) if e and e.player is not None]
        unsaid = Color.WHITE if game.phase is Phase.OPENING else game.turn
        self._go_on_from(board, cube, told[0] if told else unsaid, game.moves)
        self.was_set_up = True

    def _let_stand(self, entry: Entry, following: Entry | None, fault: Message | str) -> bool:
        """Goes on from the board that an illegal play left, if that can be told."""
        game = self.match.game
        if entry.kind is not Kind.ROLL or game.phase is not Phase.TO_MOVE or following is None:
            return False
        if following.board:
            board = following.board
        elif result := as_written(game.position, entry.text):
            board = board_of(result, game.turn)
        else:
            return False
        self._first_fault = self._first_fault or (fault, len(self._parts), self.match)
        try:
            self._go_on_from(board, game.cube, game.turn.opponent, game.moves + 1)
        except Malformed:
            return False
        self.left_out.append(Message("{fault} That play is left out.", fault=fault))
        return True

    def _go_on_from(self, board: Board, cube: Cube, turn: Color, moves: int) -> None:
        terms, game = self.match.terms, self.match.game
        top = terms.top_cube if terms.cube and not game.crawford else 1
        set_up = Snapshot(board, turn, cube=cube, top_cube=top).to_match(terms.variant).game
        if set_up.result or cube.value.bit_count() != 1:
            raise Malformed(Message("No game can go on from that position."))
        self.match = replace(self.match, game=replace(set_up, crawford=game.crawford, moves=moves))
        self._parts.append((self.match, []))


def _dice(roll: Entry) -> Dice:
    return Dice(*divmod(roll.number or 0, 10))
