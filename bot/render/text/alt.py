"""The board in words, complete enough to play from with a screen reader."""

from bot.backgammon.rules import BAR, OFF, Color, Format, Phase, Side, Step, pip_count
from bot.render.scene import Scene
from bot.render.text import captions
from bot.runtime.i18n import _, ngettext

_LONGEST_NAME = 32
_LONGEST_TEXT = 1024
"""Discord's limit, in UTF-16 code units."""
_LISTED_NAME = 12


def alt_text(scene: Scene) -> str:
    """Describe the board for a screen reader.

    Every point is in the viewer's numbering. What matters least comes last, and may be cut.
    """
    seat, position = scene.seat, scene.position
    black, white = captions.score(scene.match)
    sentences = [
        turn_sentence(scene),
        _("Points are numbered for {color}, who moves from 24 to 1.", color=seat.label),
        _checkers(scene, seat, position.mine),
        _checkers(scene, seat.opponent, position.theirs),
        _play(scene),
        cube_sentence(scene),
        terms_sentence(scene),
        _("Score: Black {black}, White {white}.", black=black, white=white),
        *roster_lines(scene),
    ]
    while len((text := " ".join(filter(None, sentences))).encode("utf-16-le")) > 2 * _LONGEST_TEXT:
        sentences.pop()
    return text


def roster_lines(scene: Scene) -> list[str]:
    """Return a chouette's list in words: each place, name, score and cube."""
    lines = []
    for place, each in enumerate(scene.roster):
        parts = [
            captions.role(each.role, place),
            each.name[:_LISTED_NAME],
            captions.running_score(each.score),
        ]
        if cube := each.cube:
            owner = f" {cube.owner.label}" if cube.owner is not None else ""
            parts.append(f"[{cube.value}{owner}]")
        lines.append(" ".join(parts) + ".")
    return lines


def terms_sentence(scene: Scene) -> str:
    return ", ".join([captions.title(scene.match.terms), *captions.badges(scene.match)]) + "."


def turn_sentence(scene: Scene) -> str:
    match, game = scene.match, scene.match.game
    if notice := captions.notice(match):
        sentences = [part if part[-1] in "?？;" else f"{part}." for part in notice]
        if game.resignation:
            sentences += [_roll(scene)] if scene.dice else []
            answerer = game.resignation.color.opponent.label
            sentences += [_("{color} to accept or refuse.", color=answerer)]
        if game.result and match.over and match.terms.format is Format.SESSION:
            sentences += [_("The session is over.")]
        return " ".join(sentences)
    if match.to_act is None:
        return _("Waiting for the opening roll.")
    if game.dice:
        return _roll(scene)
    if match.may_double:
        return _("{color} to roll or double.", color=game.turn.label)
    return _("{color} to roll.", color=game.turn.label)


def _roll(scene: Scene) -> str:
    game = scene.match.game
    assert game.dice is not None
    color, roll = game.turn.label, game.dice.spoken
    if not scene.draft:
        return _("{color} to play {roll}.", color=color, roll=roll)
    if unused := ", ".join(str(die) for die, used in scene.dice if not used):
        return _("{color} to play {roll}, dice left: {dice}.", color=color, roll=roll, dice=unused)
    return _("{color} to play {roll}, dice left: none.", color=color, roll=roll)


def cube_sentence(scene: Scene) -> str:
    cube = scene.match.game.cube
    if not scene.shows_cube:
        return _("No cube.")
    if scene.match.game.phase is Phase.DOUBLED:
        return _("Cube offered at {value}.", value=2 * cube.value)
    if cube.owner is None:
        return _("Cube {value}, centred.", value=cube.value)
    return _("Cube {value}, owned by {color}.", value=cube.value, color=cube.owner.label)


def _point(scene: Scene, color: Color, place: int) -> int:
    return place if color is scene.seat else BAR - place


def _checkers(scene: Scene, color: Color, side: Side) -> str:
    places = range(BAR - 1, OFF, -1) if color is scene.seat else range(1, BAR)
    # Translators: for a screen reader, in a list of where a player's checkers are.
    held = [_("{count} on the bar", count=side[BAR])] if side[BAR] else []
    for place in places:
        if side[place]:
            # Translators: "3 on 8" is three checkers on the 8-point. Keep it this short.
            held += [_("{count} on {point}", count=side[place], point=_point(scene, color, place))]
    # Translators: checkers borne off.
    held += [_("{count} off", count=side[OFF])] if side[OFF] else []
    name = "".join(filter(str.isprintable, scene.names[color])).strip()[:_LONGEST_NAME]
    return ngettext(
        "{player} has {checkers}; {n} pip.",
        "{player} has {checkers}; {n} pips.",
        pip_count(side),
        player=color.label if name in ("", color.label) else f"{color.label} ({name})",
        checkers=", ".join(held),
    )


def _step(scene: Scene, mover: Color, step: Step) -> str:
    source, target = (_point(scene, mover, place) for place in (step.source, step.target))
    if step.target == OFF:
        # Translators: for a screen reader, a checker borne off from this point.
        return _("{source} off", source=source)
    if step.source == BAR:
        if step.hit:
            return _("bar to {target} hitting", target=target)
        return _("bar to {target}", target=target)
    if step.hit:
        return _("{source} to {target} hitting", source=source, target=target)
    # Translators: for a screen reader, a checker moved from one point to another.
    return _("{source} to {target}", source=source, target=target)


def _play(scene: Scene) -> str:
    mover, steps = scene.marked_play
    if not steps:
        return _("{color} could not move.", color=mover.label) if scene.last_play else ""
    spoken = ", ".join(_step(scene, mover, step) for step in steps)
    if scene.draft:
        return _("{color} has so far moved {steps}.", color=mover.label, steps=spoken)
    return _("{color} last moved {steps}.", color=mover.label, steps=spoken)
