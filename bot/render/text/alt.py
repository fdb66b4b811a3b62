"""The board in words, complete enough to play from with a screen reader."""

from bot.render.scene import Scene
from bot.render.text import captions
from bot.rules import BAR, OFF, Color, Format, Phase, Side, Step, pip_count

_LONGEST_NAME = 32


def alt_text(scene: Scene) -> str:
    """At most Discord's 1,024 characters. Every point is in the viewer's numbering."""
    match, seat, position = scene.match, scene.seat, scene.position
    sentences = [
        turn_sentence(scene),
        f"Points are numbered for {seat.label}, who moves from 24 to 1.",
        _checkers(scene, seat, position.mine),
        _checkers(scene, seat.opponent, position.theirs),
        _play(scene),
        cube_sentence(scene),
        ", ".join([captions.title(match.terms), *captions.badges(match)]) + ".",
        f"Score: Black {match.score[Color.BLACK]}, White {match.score[Color.WHITE]}.",
    ]
    return " ".join(filter(None, sentences))


def turn_sentence(scene: Scene) -> str:
    match, game = scene.match, scene.match.game
    if notice := captions.notice(match):
        headline, detail = notice
        sentences = [f"{headline}.", detail if detail.endswith("?") else f"{detail}."]
        if game.resignation:
            sentences += [_roll(scene)] if scene.dice else []
            sentences += [f"{game.resignation.color.opponent.label} to accept or refuse."]
        if game.result and match.over and match.terms.format is Format.SESSION:
            sentences += ["The session is over."]
        return " ".join(sentences)
    if match.to_act is None:
        return "Waiting for the opening roll."
    if game.dice is None:
        return f"{game.turn.label} to roll{' or double' if match.may_double else ''}."
    return _roll(scene)


def _roll(scene: Scene) -> str:
    game = scene.match.game
    assert game.dice is not None
    roll = f"{game.turn.label} to play {game.dice.high}-{game.dice.low}"
    if not scene.draft:
        return f"{roll}."
    unused = ", ".join(str(die) for die, used in scene.dice if not used)
    return f"{roll}, dice left: {unused or 'none'}."


def cube_sentence(scene: Scene) -> str:
    cube = scene.match.game.cube
    if not scene.shows_cube:
        return "No cube."
    if scene.match.game.phase is Phase.DOUBLED:
        return f"Cube offered at {2 * cube.value}."
    held = "centred" if cube.owner is None else f"owned by {cube.owner.label}"
    return f"Cube {cube.value}, {held}."


def _place(scene: Scene, color: Color, place: int) -> str:
    if place in (BAR, OFF):
        return "bar" if place == BAR else "off"
    return str(place if color is scene.seat else BAR - place)


def _checkers(scene: Scene, color: Color, side: Side) -> str:
    places = range(BAR - 1, OFF, -1) if color is scene.seat else range(1, BAR)
    held = [f"{side[BAR]} on the bar"] if side[BAR] else []
    held += [f"{side[place]} on {_place(scene, color, place)}" for place in places if side[place]]
    held += [f"{side[OFF]} off"] if side[OFF] else []
    name = "".join(filter(str.isprintable, scene.names[color])).strip()[:_LONGEST_NAME]
    who = color.label if name in ("", color.label) else f"{color.label} ({name})"
    return f"{who} has {', '.join(held)}; {pip_count(side)} pips."


def _play(scene: Scene) -> str:
    mover, steps = scene.marked_play

    def spoken(step: Step) -> str:
        source, target = (_place(scene, mover, place) for place in (step.source, step.target))
        way = f"{source} off" if step.target == OFF else f"{source} to {target}"
        return f"{way} hitting" if step.hit else way

    if not steps:
        return f"{mover.label} could not move." if scene.last_play else ""
    verb = "has so far moved" if scene.draft else "last moved"
    return f"{mover.label} {verb} {', '.join(map(spoken, steps))}."
