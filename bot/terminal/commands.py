"""The commands of a terminal match. They are those of Discord, without the slash."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from bot.backgammon.notation import read_id, suggest, write_gnubg_id, write_mat, write_xgid
from bot.backgammon.notation.ids import cube_note
from bot.backgammon.rules import (
    CUBE_ACTIONS,
    Accept,
    Beaver,
    Double,
    Drop,
    Phase,
    Refusal,
    Refuse,
    Take,
    Win,
    expect,
)
from bot.matches.core import Core
from bot.matches.model.seats import Player
from bot.matches.model.table import AutoRoll, Table
from bot.matches.service.proof import prove
from bot.matches.service.requests import Request
from bot.narration.fairness import proof_sentence
from bot.narration.lessons import LESSONS, topic_named
from bot.render import Scene, board_text
from bot.terminal.screen import Screen, say
from bot.terminal.seating import BLACK, Setup, new_event, new_table, open_table, setup_from

TableCommand = Callable[[Table, Request], Awaitable[None]]
"""A command that a feature adds."""

_HELP = """\
8/5 6/5             play your roll: from/to for each checker, with bar and off
moves               list the legal plays
roll, double        before your roll; `roll on` keeps rolling while you are shut out
take, drop, beaver  answer a double
resign WHAT         single, gammon, backgammon or match; answered by accept or refuse
stop, abort         end a session after this game, or call the match off
hint, analyze       ask the engine about this turn, or the finished match
board, position     show the board again, or its IDs
export, verify      save the match as a .mat file, or check its dice once it is over
rules TOPIC         learn the game
new TERMS           such as: new 5 master, new hypergammon, new friend session beavers
quit                the match is saved"""

_DECISIONS: dict[str, Double | Take | Drop | Beaver | Accept | Refuse] = {
    **{word: action for word, action in CUBE_ACTIONS.items() if action},
    "pass": Drop(),
    "accept": Accept(),
    "refuse": Refuse(),
    "decline": Refuse(),
}


class Commands:
    table: Table

    def __init__(self, core: Core, screen: Screen, more: Mapping[str, TableCommand]) -> None:
        self._core = core
        self._screen = screen
        self._commands: dict[str, Callable[[str], Awaitable[None]]] = {
            **{name: partial(self._decide, name) for name in _DECISIONS},
            **{name: partial(self._on_table, each) for name, each in more.items()},
            "move": self._move,
            "moves": self._moves,
            "roll": self._roll,
            "resign": self._resign,
            "stop": self._stop,
            "abort": self._abort,
            "board": self._board,
            "position": self._position,
            "export": self._export,
            "verify": self._verify,
            "rules": self._rules,
            "new": self._new,
            "challenge": self._new,
            "rematch": self._new,
            "help": self._help,
        }

    async def sit_down(self, terms: Sequence[str]) -> None:
        setup = setup_from(terms) if terms else None
        if table := await open_table(self._core, setup):
            say("Carrying on with your open match. Type new for another.")
        await self._begin(table or await new_table(self._core, setup or setup_from([])))

    async def follow(self, line: str) -> None:
        text = line.strip().lstrip("\ufeff/!")
        word, rest = [*text.split(maxsplit=1), "", ""][:2]
        if command := self._commands.get(word.lower()):
            await command(rest)
        elif re.search(r"\d", text):
            await self._move(text)
        elif text:
            raise Refusal("That is neither a move, like 8/5 6/5, nor a command. Type help.")

    async def _begin(self, table: Table) -> None:
        self.table = table
        self._screen.introduce(table)
        self._screen.show(table, table.progress.recent_events)
        if table.awaits_computer:
            await self._show(table, told=len(table.progress.recent_events))

    async def _show(self, table: Table, told: int = 0) -> None:
        self.table = table  # it stands even if the computer now fails
        self.table = await self._core.computer.reply_to(table)
        self._screen.show(self.table, self.table.progress.recent_events[told:])

    def _request(self) -> Request:
        """Return a request from whoever must act, since two may share the keyboard."""
        table = self.table
        seat = None if table.to_act is None else table.seats[table.to_act]
        return Request(seat if isinstance(seat, Player) else BLACK, new_event(), table.id)

    async def _move(self, text: str) -> None:
        await self._show(await self._core.turns.move(self._request(), text))

    async def _moves(self, text: str) -> None:
        expect(self.table.match, Phase.TO_MOVE)
        game = self.table.match.game
        assert game.dice is not None
        say(*suggest(text, game.position, game.dice, game.turn, 10_000) or ["No play fits that."])

    async def _roll(self, text: str) -> None:
        on = text.strip().lower() in ("on", "until_open")
        await self._show(
            await self._core.turns.roll(self._request(), AutoRoll.UNTIL_OPEN if on else None)
        )

    async def _decide(self, name: str, _: str) -> None:
        await self._show(await self._core.turns.decide(self._request(), _DECISIONS[name]))

    async def _resign(self, text: str) -> None:
        what, play = text.strip().upper(), self._core.turns
        if what == "MATCH":
            await self._show(await play.forfeit(self._request()))
        elif what in Win.__members__:
            await self._show(await play.resign(self._request(), Win[what]))
        else:
            raise Refusal("Say what: resign single, gammon, backgammon or match.")

    async def _stop(self, _: str) -> None:
        await self._show(await self._core.turns.stop(self._request()))

    async def _abort(self, _: str) -> None:
        await self._core.moderation.call_off(self.table.id)
        self.table = await self._core.matches.table(self.table.id)
        say("The match is aborted. Type new or quit.")

    async def _board(self, _: str) -> None:
        await self._show(self.table)

    async def _position(self, text: str) -> None:
        match = read_id(text, self.table.terms.variant) if text else self.table.match
        say(*([board_text(Scene(match))] if text else []), write_xgid(match), write_gnubg_id(match))
        if text and (note := cube_note(match)):
            say(str(note))

    async def _export(self, _: str) -> None:
        table = self.table
        actions = await self._core.matches.actions(table)
        _save(f"match-{table.id}.mat", write_mat(table.start, table.names, actions).encode())

    async def _verify(self, _: str) -> None:
        proof = prove(self.table, await self._core.matches.log(self.table))
        say(proof_sentence(proof, self.table.id))
        _save(f"match-{self.table.id}-dice.json", proof.file)

    async def _on_table(self, command: TableCommand, _: str) -> None:
        await command(self.table, self._request())

    async def _rules(self, text: str) -> None:
        if (topic := topic_named(text)) is None:
            raise Refusal(f"Type rules and one of: {', '.join(LESSONS)}.")
        lesson = LESSONS[topic]
        say(lesson.title, lesson.text, "", board_text(lesson.scene))

    async def _new(self, text: str) -> None:
        setup = setup_from(text.lower().split()) if text else Setup.of(self.table)
        await self._begin(await new_table(self._core, setup))

    async def _help(self, _: str) -> None:
        say(_HELP)


def _save(name: str, data: bytes) -> None:
    try:
        Path(name).write_bytes(data)
    except OSError as error:
        raise Refusal(f"{name} could not be written ({error.strerror}).") from error
    say(f"Saved {name}.")
