"""A chouette in words and as a scene. `names` holds everyone's, ready to print, by number."""

from collections.abc import Sequence
from dataclasses import replace

from bot.backgammon.rules import Double, Drop, Event, Forfeit, Match, Phase, Stop, Take
from bot.backgammon.rules.chouette import BOX, Chouette, Played, Stake
from bot.matches.model.seats import name_of
from bot.matches.model.table import Table
from bot.narration.story import tell
from bot.narration.words import Names, signed
from bot.render.scene import Listed, Role, Scene
from bot.render.text.captions import running_score
from bot.runtime.i18n import _, ngettext


def chouette_of(table: Table) -> Chouette:
    assert table.chouette is not None
    return table.chouette


def listing(names: Sequence[str], stakes: Sequence[Stake]) -> str:
    return ", ".join(names[stake.member] for stake in stakes)


def live_scene(table: Table) -> Scene:
    """Return the board with the captain's cube, or one that is on offer, and the list below."""
    chouette = chouette_of(table)
    offered = [stake for stake in chouette.in_play if stake.is_doubled]
    stakes = offered or chouette.stakes
    stake = next((each for each in stakes if each.member == chouette.captain), stakes[0])
    scene = _scene(table, table.match, chouette.box, chouette.captain, stake)
    return replace(scene, roster=_roster(table))


def last_game_scene(table: Table, end: Match) -> Scene:
    last = chouette_of(table).last
    assert last is not None
    return _scene(table, end, last.box, last.stakes[0].member, last.stakes[0])


def _scene(table: Table, board: Match, box: int, captain: int, stake: Stake) -> Scene:
    scores, game = chouette_of(table).scores, replace(board.game, cube=stake.cube)
    match = replace(board, game=game, score=(scores[box], scores[captain]), winner=None)
    return Scene(match, (name_of(table.members[box]), name_of(table.members[captain])))


def _roster(table: Table) -> tuple[Listed, ...]:
    chouette, awaited = chouette_of(table), table.awaited_members

    def listed(member: int, role: Role, stake: Stake | None = None) -> Listed:
        name, score = name_of(table.members[member]), chouette.scores[member]
        if stake is None or stake.points is not None or not table.is_open:
            return Listed(name, role, score, member in awaited)
        return Listed(name, role, score, member in awaited, stake.cube, stake.is_doubled)

    def role(stake: Stake) -> Role:
        if stake.member == chouette.captain:
            return Role.CAPTAIN
        return Role.AWAY if stake.is_away else Role.IN_LINE

    seated = {*chouette.line, *chouette.joining}
    gone = [n for n, score in enumerate(chouette.scores) if score and n not in seated]
    return (
        listed(chouette.box, Role.BOX),
        *(listed(stake.member, role(stake), stake) for stake in chouette.stakes),
        *(listed(member, Role.NEW) for member in chouette.joining),
        *(listed(member, Role.AWAY) for member in gone),
    )


def side_names(names: Sequence[str], box: int) -> Names:
    # Translators: all who play against the box in a chouette. As in "The team plays 3-1".
    return names[box], _("The team")


def story(table: Table, events: Sequence[Event], names: Sequence[str]) -> list[str]:
    """Tell the events that end the table's log."""
    chouette, lines = chouette_of(table), []
    for index, event in enumerate(events):
        is_over = any(each.ends_a_game for each in events[index:])
        game = chouette.last if is_over else Played(0, chouette.box, chouette.stakes)
        assert game is not None
        lines += _action(event, table.version - len(events) + index, game, names)
        if event.ends_a_game:
            lines.append(game_result(game, names))
            if table.is_open:
                box, captain = names[chouette.box], names[chouette.captain]
                lines.append(
                    _("{box} is the box, and {captain} is captain.", box=box, captain=captain)
                )
    return lines


def game_result(game: Played, names: Sequence[str]) -> str:
    points = {stake.member: stake.points or 0 for stake in game.stakes}
    everyone = {game.box: -sum(points.values())} | points
    results = ", ".join(
        f"{names[each]}\u00a0{running_score(won)}" for each, won in everyone.items()
    )
    return _("Game {number} is over: {results}.", number=game.number, results=results)


def _action(event: Event, place: int, game: Played, names: Sequence[str]) -> list[str]:
    before, action, after = event
    sides = side_names(names, game.box)
    if isinstance(action, Double):
        doubled = [stake for stake in game.stakes if any(c.place == place for c in stake.calls)]
        return [_double(before, doubled, game, names)] if doubled else []
    if isinstance(action, Take | Drop):
        return _answers(before, place, game, names)
    if isinstance(action, Stop):
        return [] if after.over else [_("This is the last game of the chouette.")]
    if isinstance(action, Forfeit) and not action.on_time:
        gone = [game.box] if action.color is BOX else [s.member for s in game.stakes if s.is_gone]
        return [_("{name} has left, and loses this game.", name=names[each]) for each in gone]
    return tell([event], sides)[:1]  # the board's own result and score mean nothing


def _double(before: Match, doubled: Sequence[Stake], game: Played, names: Sequence[str]) -> str:
    box, listed = names[game.box], listing(names, doubled)
    is_everyone = len(doubled) == len(game.stakes) > 1
    if before.game.turn is BOX and is_everyone:
        return _("{name} doubles the whole team.", name=box)
    if before.game.turn is BOX:
        return _("{name} doubles {names}.", name=box, names=listed)
    if is_everyone:
        return _("The whole team doubles {name}.", name=box)
    return ngettext(
        "{names} doubles {name}.", "{names} double {name}.", len(doubled), name=box, names=listed
    )


def _answers(before: Match, place: int, game: Played, names: Sequence[str]) -> list[str]:
    assert before.game.phase is Phase.DOUBLED
    calls = [(stake, call) for stake in game.stakes for call in stake.calls if call.place < place]
    latest, lines = max(call.place for _stake, call in calls), []
    for answer in ("take", "beaver", "drop"):
        if stakes := [s for s, call in calls if (call.place, call.answer) == (latest, answer)]:
            box = None if before.game.turn is BOX else names[game.box]
            lines.append(_answer(answer, box, listing(names, stakes)))
    return lines


def _answer(answer: str, box: str | None, names: str) -> str:
    """Word one kind of answer, which is the box's if it is named, and else the members'."""
    if box is None:
        # Translators: this and the next two list the members who gave that answer to a double.
        return {
            "take": _("Taking: {names}.", names=names),
            "beaver": _("Beavering: {names}.", names=names),
            "drop": _("Dropping: {names}.", names=names),
        }[answer]
    return {
        "take": _("{name} takes from {names}.", name=box, names=names),
        "beaver": _("{name} beavers {names}.", name=box, names=names),
        "drop": _("{name} drops against {names}.", name=box, names=names),
    }[answer]


def score_sheet(table: Table, names: Sequence[str]) -> list[str]:
    """Return a heading, and everyone's points from the best down."""
    scores, last = chouette_of(table).scores, chouette_of(table).last
    # A game that was abandoned counts if a cube was settled in it.
    games = last.number if last and last.stakes else len(table.match.results)
    lines = [_("The chouette is over. Games played: {count}.", count=games)]
    for member in sorted(range(len(scores)), key=lambda each: -scores[each]):
        lines.append(f"`{signed(scores[member]) if scores[member] else '0':>4}` {names[member]}")
    if table.conditions.rated and any(scores):
        lines.append(_("What people won from each other counts for the points table."))
    return lines
