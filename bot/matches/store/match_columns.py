"""How a challenge and a table are spelt in a row of `matches`. Only ever add to this."""

import json
from dataclasses import replace
from typing import Any

from bot.backgammon.rules import (
    VARIANTS,
    Color,
    Cube,
    Dice,
    Format,
    Game,
    Match,
    Phase,
    Position,
    Terms,
    Win,
)
from bot.matches.model.challenge import Challenge
from bot.matches.model.clock import Clock, State
from bot.matches.model.conditions import CHOUETTE, Conditions, Origin, TimeControl
from bot.matches.model.place import Place
from bot.matches.model.progress import Progress
from bot.matches.model.proposals import Answer, Asked, Offer, Proposal, Proposals
from bot.matches.model.ratings import RatingChange
from bot.matches.model.records import MatchHeader
from bot.matches.model.seats import Computer, Player, Side
from bot.matches.model.seed import Seed
from bot.matches.model.status import Status
from bot.matches.model.table import AutoRoll, Outcome, Table
from bot.matches.store import chouettes, sides
from bot.runtime.storage.database import Row

Columns = dict[str, object]


def board_key(position: Position) -> bytes:
    """Return a key for a board that ignores the turn, the colours and the variant."""
    return b"".join(sorted(bytes(side[1:]) for side in position))


def color_of(value: int | None) -> Color | None:
    return None if value is None else Color(value)


def conditions_columns(conditions: Conditions) -> Columns:
    terms, time = conditions.terms, conditions.time
    return {
        "variant": terms.variant.key,
        "format": terms.format,
        "length": terms.length,
        "cube": terms.cube,
        "crawford": terms.crawford,
        "jacoby": terms.jacoby,
        "beavers": terms.beavers,
        "rated": conditions.rated,
        "hints": conditions.hints,
        "time_limit": time.per_turn if time else None,
        "bank": time.bank if time else 0,
        "refereed": conditions.refereed,
    }


def terms_of(row: Row) -> Terms:
    return Terms(
        variant=VARIANTS[row["variant"]],
        format=Format(row["format"]),
        length=row["length"],
        cube=bool(row["cube"]),
        crawford=bool(row["crawford"]),
        jacoby=bool(row["jacoby"]),
        beavers=bool(row["beavers"]),
        chouette=dict(row).get("origin") == CHOUETTE.kind,  # a tournament has no origin
    )


def conditions_of(row: Row) -> Conditions:
    terms = terms_of(row)
    time = None if row["time_limit"] is None else TimeControl(row["time_limit"], row["bank"])
    return Conditions(terms, bool(row["rated"]), bool(row["hints"]), time, bool(row["refereed"]))


def place_of(row: Row) -> Place:
    return Place(row["server_id"], row["channel_id"], row["parent_id"], bool(row["private"]))


def header_of(row: Row) -> MatchHeader:
    return MatchHeader(row["id"], place_of(row), Status(row["status"]), sides.player_ids(row))


def fixed_columns(item: Challenge | Table) -> Columns:
    """Return the columns that are set at creation, and when a challenge becomes a match."""
    columns = {
        **item.place._asdict(),
        **conditions_columns(item.conditions),
        "seed": item.seed.secret,
        "fingerprint": item.seed.fingerprint,
        "origin": item.origin.kind,
        "origin_id": item.origin.id,
    }
    if isinstance(item, Table):
        columns["start"] = (
            None if item.start == Match.start(item.terms) else _write_start(item.start)
        )
        return columns | _seat_columns(*item.sides)
    opponent = item.opponent.id if item.opponent else None
    return columns | {"black_id": item.challenger.id, "white_id": opponent}


def _seat_columns(black: Side, white: Side) -> Columns:
    seats = (*black.members, *white.members)
    return {
        "black_id": sides.seat_id(black, Color.BLACK),
        "white_id": sides.seat_id(white, Color.WHITE),
        "level": next((seat.level for seat in seats if isinstance(seat, Computer)), None),
    }


def changing_columns(item: Challenge | Table) -> Columns:
    columns: Columns = {"status": item.status, "revision": item.revision}
    if isinstance(item, Challenge):
        if item.teams:
            columns |= {"teams": sides.teams_column(item.teams), **_seat_columns(*item.teams)}
        return columns | {"expires_at": item.expires_at, "closed_by": item.closed_by}
    if item.has_team:
        columns["teams"] = sides.teams_column(item.sides)
    if item.chouette:
        columns["chouette"] = chouettes.column(item)
    match = item.match
    guarded = item.is_open and not item.conditions.hints
    return columns | {
        **clock_columns(item.clock),
        "proposals": None if item.proposals == Proposals() else json.dumps(item.proposals),
        "auto_roll": None if set(item.auto_roll) == {AutoRoll.OFF} else json.dumps(item.auto_roll),
        "closed_by": item.outcome.closed_by,
        "to_act": item.to_act,
        "black_score": match.score[Color.BLACK],
        "white_score": match.score[Color.WHITE],
        "winner": match.winner,
        "board": board_key(match.game.position) if guarded else None,
    }


def clock_columns(clock: Clock | None) -> Columns:
    if clock is None:
        return {"clock": None, "deadline": None}
    state = clock._asdict()
    del state["control"]
    is_ticking = clock.state in (State.RUNNING, State.OVERDUE)
    deadline = clock.deadline(clock.since) if is_ticking else None
    return {"clock": json.dumps(state), "deadline": deadline}


def challenge_of(row: Row) -> Challenge:
    teams = opponent = None
    if row["teams"]:
        teams = sides.team_of(row, Color.BLACK), sides.team_of(row, Color.WHITE)
        challenger, *_ = (m for team in teams for m in team.members if isinstance(m, Player))
    elif row["black_name"] is None or (row["white_id"] is None) != (row["white_name"] is None):
        raise LookupError("a player is missing")
    else:
        challenger = Player(row["black_id"], row["black_name"])
        if row["white_id"] is not None:
            opponent = Player(row["white_id"], row["white_name"])
    return Challenge(
        id=row["id"],
        place=place_of(row),
        conditions=conditions_of(row),
        challenger=challenger,
        opponent=opponent,
        seed=Seed(row["seed"], row["fingerprint"]),
        expires_at=row["expires_at"] or 0,
        status=Status(row["status"]),
        closed_by=row["closed_by"],
        revision=row["revision"],
        teams=teams,
        origin=Origin(row["origin"], row["origin_id"]),
    )


def table_of(row: Row, rating_changes: tuple[RatingChange, ...]) -> Table:
    """Return the table that a row describes, with none of its log played yet."""
    conditions = conditions_of(row)
    terms = conditions.terms
    start = _read_start(row["start"], terms) if row["start"] else Match.start(terms)
    black, white = map(AutoRoll, json.loads(row["auto_roll"] or '["off", "off"]'))
    table = Table(
        id=row["id"],
        place=place_of(row),
        origin=Origin(row["origin"], row["origin_id"]),
        conditions=conditions,
        seats=(sides.side_of(row, Color.BLACK), sides.side_of(row, Color.WHITE)),
        seed=Seed(row["seed"], row["fingerprint"]),
        start=start,
        progress=Progress(start, row["event_id"]),
        clock=_read_clock(row["clock"], conditions.time),
        proposals=_read_proposals(row["proposals"]),
        auto_roll=(black, white),
        outcome=Outcome(Status(row["status"]), row["closed_by"], rating_changes),
        revision=row["revision"],
    )
    if not terms.chouette:
        return table
    table = replace(table, members=table.seats[Color.BLACK].members)
    return table.with_chouette(chouettes.read(row["chouette"]))


def _read_clock(text: str | None, control: TimeControl | None) -> Clock | None:
    if text is None or control is None:
        return None
    state: dict[str, Any] = json.loads(text)
    state |= {"state": State(state["state"]), "reminded": bool(state["reminded"])}
    state |= {"color": Color(state["color"]), "here": color_of(state["here"])}
    state |= {"banks": tuple(state["banks"]), "away": tuple(state["away"])}
    return Clock(control, **state)


def _read_proposals(text: str | None) -> Proposals:
    latest, unsure, made = json.loads(text or "[null, null, []]")
    return Proposals(latest and _asked(*latest), color_of(unsure), tuple(map(tuple, made)))


def _asked(
    proposal: str, by: int, answer: str, until: float | None = None, offer: list[Any] | None = None
) -> Asked:
    resignation = Offer(Win(offer[0]), *offer[1:]) if offer else None
    return Asked(Proposal(proposal), Color(by), Answer(answer), until, resignation)


def _write_start(match: Match) -> str:
    game = match.game
    cube = game.cube.value, game.cube.owner
    in_game = game.position, game.turn, game.phase, game.dice, cube, game.crawford, game.moves
    return json.dumps([*in_game, match.score, match.crawford_played])


def _read_start(text: str, terms: Terms) -> Match:
    sides, turn, phase, dice, (cube, owner), crawford, moves, score, played = json.loads(text)
    game = Game(
        Position(*map(tuple, sides)),
        Color(turn),
        Phase(phase),
        dice and Dice(*dice),
        Cube(cube, color_of(owner)),
        crawford,
        moves,
    )
    return Match(terms, game, tuple(score), crawford_played=played)
