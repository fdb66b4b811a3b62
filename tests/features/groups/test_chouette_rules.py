"""Random chouettes with joins and departures, checked against two-player money games."""

import os
import random
import re
import shutil
import subprocess
from collections import Counter
from dataclasses import replace

import pytest

from bot.backgammon.notation.files import write_mat
from bot.backgammon.rules import (
    BACKGAMMON,
    HYPERGAMMON,
    Beaver,
    Dice,
    Double,
    Drop,
    Event,
    Forfeit,
    Format,
    Illegal,
    Match,
    Move,
    Phase,
    Roll,
    Stop,
    Take,
    Terms,
    apply,
    cube_choices,
    legal_plays,
    replay,
)
from bot.backgammon.rules.chouette import BOX, MOST_PLAYERS, TEAM, Chouette
from bot.matches.model.chouette_logs import board_session, member_session
from bot.matches.model.progress import Cause, Entry

EVENINGS = int(os.environ.get("CHOUETTE_EVENINGS", "24"))

GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")


class Evening:
    """Plays at random, and referees each member's game against the box as a match of its own."""

    def __init__(self, seed, variant=HYPERGAMMON):
        self.chance = chance = random.Random(seed)
        self.money = Terms(variant, Format.SINGLE, 0, True, False, seed % 2 == 0, seed % 3 == 0)
        self.terms = replace(self.money, format=Format.SESSION, chouette=True)
        self.board = Match.start(self.terms)
        self.chouette = Chouette.start(chance.sample(range(3 + seed % 6), 3 + seed % 6))
        self.log, self.games, self.due = [], [], Counter()
        self.pairs, self.said, self.opening = {}, {}, []

    def play(self, games):
        while not self.board.over:
            if self.chouette.must_end(self.board) or len(self.board.results) == games:
                self.act(Stop(None, at_once=True))
            elif self.board.to_act is not None and self.chance.random() < 0.12:
                self.come_or_go()
            else:
                self.step()
            assert sum(self.chouette.scores) == 0
            assert len(set(self.chouette.staying)) == len(self.chouette.staying) <= MOST_PLAYERS
            assert +Counter(dict(enumerate(self.chouette.scores))) == +self.due
            assert -Counter(dict(enumerate(self.chouette.scores))) == -self.due
        return self

    def come_or_go(self):
        chouette, board, chance = self.chouette, self.board, self.chance
        member = chance.randrange(len(chouette.scores) + 1)
        change = chance.choice(
            [
                lambda: chouette.joined(board, member),
                lambda: chouette.joined(board, member),
                lambda: chouette.left(board, member, at_once=chance.random() < 0.5),
                lambda: chouette.stop_asked(board, member),
                lambda: chouette.following(member, chance.random() < 0.5),
            ]
        )
        try:
            self.chouette = change()
        except Illegal:
            assert self.chouette is chouette

    def step(self):
        board, chouette, chance = self.board, self.chouette, self.chance
        game, awaited = board.game, chouette.awaited(board)
        if awaited and game.moves and chance.random() < 0.004:
            self.act(Forfeit(board.to_act, on_time=True))
        elif game.phase is Phase.TO_MOVE:
            plays = legal_plays(game.position, game.dice)
            self.act(Move(chance.choice(plays).steps if plays else ()))
        elif not awaited:
            roll = Roll(Dice(chance.randint(1, 6), chance.randint(1, 6)))
            self.act(chouette.decision(board) or roll)
        elif board.to_act is TEAM and chouette.captain not in awaited and chance.random() < 0.3:
            self.chouette = chouette.without_waiting()
        else:
            self.say(chance.choice(awaited))

    def say(self, member):
        cubes = [each for each in self.pairs if self.is_open(each) and each not in self.said]
        cubes = [member] if self.board.to_act is TEAM else cubes
        only = self.chance.sample(cubes, self.chance.randint(1, len(cubes)))
        choices = cube_choices(self.pairs[only[0]])
        choices = [c for c in choices if all(c in cube_choices(self.pairs[each]) for each in only)]
        weights = [{None: 8, Take(): 3}.get(choice, 1) for choice in choices]
        (action,) = self.chance.choices(choices, weights)
        self.chouette = self.chouette.say(self.board, member, action, only)
        self.said |= dict.fromkeys(only, action)

    def is_open(self, member):
        """Whether the member's own game offers the cube action that the board waits for."""
        pair = self.pairs[member]
        return not pair.over and pair.game.phase is self.board.game.phase and cube_choices(pair)

    def cube_action_of(self, member):
        """The rules for silence, written out again."""
        chouette, pair = self.chouette, self.pairs[member]
        if member in self.said or self.board.to_act is BOX:
            return self.said.get(member)
        if pair.game.phase is Phase.DOUBLED:
            lead = self.said.get(chouette.captain, Take())
            return lead if lead in cube_choices(pair) else Take()
        follows = member not in chouette.alone or chouette.stake_of(member).is_away
        return self.said.get(chouette.captain) if follows else None

    def act(self, action):
        before, old = self.board, self.chouette
        if before.to_act is None and isinstance(action, Roll):
            self.opening.append(action)
        elif self.opening and not isinstance(action, Stop):  # seats can change until the first move
            self.pairs = dict.fromkeys(old.line[1:], replay(Match.start(self.money), self.opening))
            self.opening = []
        for member, pair in self.pairs.items():
            own = None if pair.over or isinstance(action, Stop) else action
            if isinstance(action, Double | Take | Drop | Beaver):
                own = self.cube_action_of(member) if self.is_open(member) else None
            if own:
                self.pairs[member] = pair = apply(pair, own)
                points = pair.score[TEAM] - pair.score[BOX]
                self.due[member] += points
                self.due[old.box] -= points
        self.said = {}
        member = old.mover(before.to_act) if isinstance(action, Move) else None
        self.board = apply(before, action)
        event = Event(before, action, self.board)
        self.chouette = old.after(event, len(self.log))
        self.log.append(Entry(action, before.to_act, Cause.PLAYER, 0, member))
        if event.ends_a_game:
            assert all(pair.over for pair in self.pairs.values())
            self.check_seats(old, action)
        elif self.pairs and not self.opening:
            assert not all(pair.over for pair in self.pairs.values()) or self.board.over
        if self.chouette.last != old.last:
            self.games.append(self.chouette.last)

    def check_seats(self, old, action):
        box, captain, *rest = old.line
        winner, loser = (captain, box) if self.pairs[captain].winner is TEAM else (box, captain)
        gone = old.leaving | ({old.mover(action.color)} if isinstance(action, Forfeit) else set())
        due = [each for each in (winner, *rest, loser, *old.joining) if each not in gone]
        assert self.chouette.staying == due

    def session(self, member):
        return member_session(self.terms, self.log, self.games, member)


@pytest.mark.long
def test_each_result_is_that_of_a_money_game_with_the_same_cube_actions():
    calls = Counter()
    for seed in range(EVENINGS):
        evening = Evening(seed).play(games=4)
        for member, score in enumerate(evening.chouette.scores):
            start, actions, _own = evening.session(member)
            own, others = replay(start, actions).score
            assert own - others == score, seed
        start, actions, _own = board_session(evening.terms, evening.log, evening.games[:-1])
        assert len(replay(start, actions).results) == len(evening.games[:-1])
        calls.update(c[1:] for game in evening.games for s in game.stakes for c in s.calls)
    assert {answer for answer, _chosen in calls} == {"take", "drop", "beaver"}
    assert {chosen for _answer, chosen in calls} == {True, False}


@pytest.mark.skipif(not GNUBG, reason="GNU Backgammon is not installed")
def test_gnu_backgammon_imports_each_members_export_with_the_same_points(tmp_path):
    commands, due = [], []
    for seed in (2, 3, 6):
        evening = Evening(seed, BACKGAMMON).play(games=3)
        for member, score in enumerate(evening.chouette.scores):
            start, actions, _own = evening.session(member)
            if actions:
                path = tmp_path / f"{seed}-{member}.mat"
                path.write_text(write_mat(start, ("Member", "Chouette"), actions))
                commands += [f"import mat {path}", "show score"]
                due.append(score)
    script = "\n".join(["set confirm new off", *commands, ""])
    said = subprocess.run(
        [GNUBG, "-t", "-q", "-r"], input=script, text=True, capture_output=True, check=True
    ).stdout
    scores = re.findall(r"The score \(after \d+ games?\) is: Member (\d+), Chouette (\d+)", said)
    assert [int(own) - int(others) for own, others in scores] == due
