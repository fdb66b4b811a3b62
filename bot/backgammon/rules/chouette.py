"""A chouette: the box plays one board against a team, each of whose members has their own cube.

The board is an ordinary session whose own cube never moves. Its log says only that somebody
doubled, and that somebody took or everybody dropped. A `Chouette` says who, and keeps the score.
Members are known by number.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.backgammon.rules.actions import Beaver, Double, Drop, Forfeit, Move, Roll, Take
from bot.backgammon.rules.choices import CUBE_ACTIONS, CubeAction, cube_word
from bot.backgammon.rules.color import Color
from bot.backgammon.rules.game import Cube, Phase
from bot.backgammon.rules.log import Event
from bot.backgammon.rules.match import Match
from bot.backgammon.rules.referee import apply, expect
from bot.backgammon.rules.refusals import Illegal
from bot.runtime.i18n import Message

BOX, TEAM = Color.BLACK, Color.WHITE
FEWEST_TO_START = 3
MOST_PLAYERS = 8
_NO_DOUBLE = cube_word(None)
_SILENCE = "silence"


class Call(NamedTuple):
    """One double of a member's cube, and its answer."""

    place: int
    """Where the double stands in the board's log, from 0."""
    answer: str | None = None
    chosen: bool = True
    """False if the member's part in it only followed the captain."""


class Stake(NamedTuple):
    """One member's game against the box."""

    member: int
    cube: Cube = Cube()
    calls: tuple[Call, ...] = ()
    points: int | None = None
    """What the member won, or lost if negative. None while they are in the game."""
    said: str | None = None
    """What has been decided about this cube on this turn, and is not yet played."""
    wants_stop: bool = False
    is_away: bool = False
    is_gone: bool = False
    """Away, and never coming back."""

    @property
    def is_doubled(self) -> bool:
        return bool(self.calls) and self.calls[-1].answer is None

    def game_on(self, board: Match) -> Match:
        """Return the board as a game between two, with this cube."""
        game = replace(board.game, cube=self.cube)
        return Match(replace(board.terms, chouette=False), game)


class Played(NamedTuple):
    """A finished game, with the cubes that were settled in it."""

    number: int
    box: int
    stakes: tuple[Stake, ...]


@dataclass(frozen=True, slots=True)
class Chouette:
    box: int
    stakes: tuple[Stake, ...]
    """The team in its order, from the captain whose result decides the seats."""
    scores: tuple[int, ...]
    """By member, of everyone who has ever joined."""
    joining: tuple[int, ...] = ()
    leaving: frozenset[int] = frozenset()
    """Those in this game who will not be in the next."""
    alone: frozenset[int] = frozenset()
    """Those who do not double when the captain does."""
    last: Played | None = None

    @classmethod
    def start(cls, order: Sequence[int]) -> "Chouette":
        return cls(order[0], tuple(map(Stake, order[1:])), (0,) * len(order))

    @property
    def line(self) -> tuple[int, ...]:
        """Return everyone who began this game, from the box on."""
        return (self.box, *(stake.member for stake in self.stakes))

    @property
    def staying(self) -> list[int]:
        """Return everyone who will be in the next game."""
        return [member for member in (*self.line, *self.joining) if member not in self.leaving]

    @property
    def in_play(self) -> list[Stake]:
        return [stake for stake in self.stakes if stake.points is None]

    @property
    def captain(self) -> int:
        """Return who moves for the team: the first in line who is still in the game, and here.

        If nobody is here, it is the first who may still come back.
        """
        return min(self.in_play or self.stakes[:1], key=lambda s: (s.is_away, s.is_gone)).member

    @property
    def is_deserted(self) -> bool:
        """Tell whether the team's only cubes in play are those of people who are gone."""
        return bool(self.in_play) and all(stake.is_gone for stake in self.in_play)

    def stake_of(self, member: int) -> Stake | None:
        return next((stake for stake in self.stakes if stake.member == member), None)

    def mover(self, color: Color) -> int:
        return self.box if color is BOX else self.captain

    def open_cubes(self, board: Match) -> list[Stake]:
        """Return the cubes about which the side to act has a choice now."""
        if board.game.phase is Phase.DOUBLED:
            return [stake for stake in self.in_play if stake.is_doubled]
        return [stake for stake in self.in_play if stake.game_on(board).may_double]

    def awaited(self, board: Match) -> list[int]:
        """Return the members for whom the game waits."""
        if board.to_act is None:
            return []
        if board.game.phase is Phase.TO_MOVE:
            return [self.mover(board.to_act)]
        undecided = [stake for stake in self.open_cubes(board) if stake.said is None]
        if board.to_act is BOX:
            return [self.box] if undecided else []
        return [
            stake.member
            for stake in undecided
            if stake.member == self.captain
            or (not stake.is_away and (stake.is_doubled or stake.wants_stop))
        ]

    def is_unseen(self, board: Match, member: int) -> bool:
        """Tell whether the member's cube action stays private until the team has decided."""
        is_answer = board.game.phase is Phase.DOUBLED
        return member != self.box and (is_answer or member not in self.awaited(board))

    def say(
        self, board: Match, member: int, action: CubeAction, only: Collection[int] | None = None
    ) -> "Chouette":
        """Note a cube action. The box's is for every open cube, or `only` for these members'."""
        own = self.stake_of(member)
        if member != self.box and (own is None or own.points is not None):
            raise NotInGame
        if board.to_act is not (BOX if member == self.box else TEAM):
            raise Illegal(Message("It is not your turn."))
        is_answer = isinstance(action, Take | Drop | Beaver)
        if not isinstance(action, Double):
            expect(board, Phase.DOUBLED if is_answer else Phase.TO_ROLL)
        if own is None:
            cubes = [each for each in self.open_cubes(board) if each.said is None]
            cubes = [each for each in cubes if only is None or each.member in only]
        else:
            cubes = [own] if own.is_doubled or not is_answer else []
        for stake in (cubes or self.in_play) if action else ():
            apply(stake.game_on(board), action or Double())  # which says why it is not allowed
        if not cubes:
            raise Illegal(Message("There is no double to answer."))
        if own and action is None and own.said is None and member not in self.awaited(board):
            raise Illegal(Message("The captain rolls for the team."))
        new = self._with(*(stake._replace(said=cube_word(action)) for stake in cubes))
        if own is not None:
            return new.back(member) if own.is_away else new
        return new if is_answer else new._rest_say(_NO_DOUBLE)

    def without_waiting(self) -> "Chouette":
        """Let everyone who has said nothing follow the captain."""
        return self._rest_say(_SILENCE)

    def decision(self, board: Match) -> Double | Take | Drop | None:
        """Return what the board's log gets once nobody is awaited. None is the roll."""
        choices = self._choices(board)
        if board.game.phase is not Phase.DOUBLED:
            return Double() if Double() in choices.values() else None
        dropped = sum(choice == Drop() for choice in choices.values())
        return Drop() if dropped == len(self.in_play) else Take()

    def after(self, event: Event, place: int) -> "Chouette":
        """Return the chouette after an action on the board, which has this `place` in the log."""
        before, action, after = event
        new = self
        if isinstance(action, Double):
            new = self._doubled(before, place)
        elif isinstance(action, Take | Drop):
            new = self._answered(before)
        elif isinstance(action, Roll):
            stops_last = before.to_act is not TEAM
            new = self._with(
                *(
                    s._replace(said=None, wants_stop=s.wants_stop and stops_last)
                    for s in self.stakes
                )
            )
        elif isinstance(action, Move | Forfeit) and event.ends_a_game:
            if isinstance(action, Forfeit):
                new = self._without(action.color)
            for stake in new.in_play:
                answered = stake._replace(calls=tuple(c for c in stake.calls if c.answer))
                new = new._after_own(answered, apply(stake.game_on(before), action))
        if event.ends_a_game or (after.over and before.game.result is None):
            settled = tuple(stake for stake in new.stakes if stake.points is not None)
            new = replace(new, last=Played(before.game_number, new.box, settled))
        return new._rotated() if event.ends_a_game and not after.over else new

    def joined(self, board: Match, member: int) -> "Chouette":
        """Seat a newcomer, whose number is the next, or someone who is back."""
        if member in self.staying:
            raise Illegal(Message("You have already joined."))
        if len(self.staying) >= MOST_PLAYERS:
            raise TableFull
        if member in self.line:
            return self.back(member)
        scores = self.scores + (0,) * (member + 1 - len(self.scores))
        new = replace(self, scores=scores, joining=(*self.joining, member))
        return new if board.game.moves else new._seated(new.staying)

    def back(self, member: int) -> "Chouette":
        """Let a member who stepped away act again, and stay on if there is room."""
        stake, has_room = self.stake_of(member), len(self.staying) < MOST_PLAYERS
        new = self._with(stake._replace(is_away=False, is_gone=False)) if stake else self
        return replace(new, leaving=self.leaving - {member}) if has_room else new

    def left(self, board: Match, member: int, *, at_once: bool) -> "Chouette":
        """Take a member out after this game, or out of it if nobody has moved yet.

        `at_once`, their cube follows the captain's meanwhile. The box has to finish the game.
        """
        if member in self.joining:
            return replace(self, joining=tuple(each for each in self.joining if each != member))
        if member not in self.line:
            raise NotInGame
        new, stake = replace(self, leaving=self.leaving | {member}), self.stake_of(member)
        if not board.game.moves:
            return new._seated(new.staying)
        return new.stepped_away(member) if at_once and stake and stake.points is None else new

    def gone(self, board: Match, member: int) -> "Chouette":
        """Take a member out for good. Their cube follows the captain's to the end of this game."""
        new = self.left(board, member, at_once=True)
        stake = new.stake_of(member)
        return new._with(stake._replace(is_gone=True)) if stake and stake.is_away else new

    def stepped_away(self, member: int) -> "Chouette":
        """Send a member of the team to the back of the line, and out of the next game."""
        others = [stake for stake in self.stakes if stake.member != member]
        own = [stake._replace(is_away=True) for stake in self.stakes if stake.member == member]
        return replace(self, stakes=(*others, *own), leaving=self.leaving | {member})

    def stop_asked(self, board: Match, member: int) -> "Chouette":
        """Have the team wait for this member's cube before its next roll."""
        stake = self.stake_of(member)
        if member == self.box:
            raise Illegal(Message("The box is always asked before it rolls."))
        if stake is None or stake.points is not None:
            raise NotInGame
        if why := stake.game_on(board).why_no_double(TEAM):
            raise Illegal(why)
        new = self._with(stake._replace(wants_stop=True))
        return new.back(member) if stake.is_away else new

    def following(self, member: int, follows: bool) -> "Chouette":
        """Say whether the member doubles whenever the captain does."""
        return replace(self, alone=self.alone - {member} if follows else self.alone | {member})

    def _choices(self, board: Match) -> dict[int, CubeAction]:
        """Return the action for each open cube, with silence filled in."""
        cubes, is_doubled = self.open_cubes(board), board.game.phase is Phase.DOUBLED
        said = {each.member: CUBE_ACTIONS[each.said] for each in cubes if each.said in CUBE_ACTIONS}
        lead = said.get(self.captain, Take() if is_doubled else None)

        def followed(stake: Stake) -> CubeAction:
            if not is_doubled:
                return None if stake.member in self.alone and not stake.is_away else lead
            return Take() if lead == Beaver() and not stake.game_on(board).may_beaver else lead

        return {stake.member: said.get(stake.member, followed(stake)) for stake in cubes}

    def _doubled(self, board: Match, place: int) -> "Chouette":
        choices, stakes = self._choices(board), []
        for stake in self.stakes:
            call = Call(place, chosen=stake.said in CUBE_ACTIONS)
            calls = (*stake.calls, call) if choices.get(stake.member) else stake.calls
            wants_stop = stake.wants_stop and board.to_act is BOX
            stakes.append(stake._replace(calls=calls, said=None, wants_stop=wants_stop))
        return self._with(*stakes)

    def _answered(self, board: Match) -> "Chouette":
        new, choices = self, self._choices(board)
        for stake in self.open_cubes(board):
            answer, call = choices[stake.member], stake.calls[-1]
            assert answer is not None
            call = Call(call.place, cube_word(answer), call.chosen and stake.said in CUBE_ACTIONS)
            answered = stake._replace(calls=(*stake.calls[:-1], call))
            new = new._after_own(answered, apply(stake.game_on(board), answer))
        # A turn has one round of doubles, so the roll comes next.
        return new._with(*(stake._replace(said=_NO_DOUBLE) for stake in new.stakes))

    def _after_own(self, stake: Stake, own: Match) -> "Chouette":
        """Take the cube, and any result, from the member's own game."""
        stake, scores = stake._replace(cube=own.game.cube), list(self.scores)
        if result := own.game.result:
            points = result.points if result.winner is TEAM else -result.points
            stake = stake._replace(points=points)
            scores[stake.member] += points
            scores[self.box] -= points
        return replace(self._with(stake), scores=tuple(scores))

    def _without(self, color: Color) -> "Chouette":
        """Leave whoever forfeits out of the next game."""
        return replace(self, leaving=self.leaving | {self.mover(color)})

    def _rotated(self) -> "Chouette":
        box, captain, *rest = self.line
        stays, goes = (captain, box) if (self.stakes[0].points or 0) > 0 else (box, captain)
        order = (stays, *rest, goes, *self.joining)
        return self._seated([member for member in order if member not in self.leaving])

    def _seated(self, order: Sequence[int]) -> "Chouette":
        """Begin a game in this order, unless there are too few for one."""
        if len(order) < 2:
            return self
        stakes = tuple(map(Stake, order[1:]))
        return replace(self, box=order[0], stakes=stakes, joining=(), leaving=frozenset())

    def must_end(self, board: Match) -> bool:
        """Tell whether too few are left for the game that is about to begin."""
        return len(self.staying) < 2 and (board.game.phase is Phase.OVER or not board.game.moves)

    def _rest_say(self, word: str) -> "Chouette":
        return self._with(*(stake._replace(said=stake.said or word) for stake in self.stakes))

    def _with(self, *changed: Stake) -> "Chouette":
        by_member = {stake.member: stake for stake in changed}
        return replace(self, stakes=tuple(by_member.get(s.member, s) for s in self.stakes))


class NotInGame(Illegal):
    def __init__(self) -> None:
        super().__init__(Message("You are not in this game."))


class TableFull(Illegal):
    def __init__(self) -> None:
        super().__init__(Message("This chouette is full."))
