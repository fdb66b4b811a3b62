"""The board of a table, as both front ends draw it."""

from dataclasses import replace

from bot.backgammon.rules import Color
from bot.matches.model.table import Table
from bot.narration.chouette import live_scene
from bot.narration.words import names_of
from bot.render import Scene


def viewer_of(table: Table) -> Color:
    """Return whose view a board takes: whoever must act, or the person against the computer."""
    if table.computer is not None:
        return table.computer.opponent
    return table.match.game.turn if table.to_act is None else table.to_act


def scene_of(table: Table) -> Scene:
    if table.chouette:
        scene = live_scene(table)
        return replace(scene, viewer=viewer_of(table), last_play=table.progress.last_play)
    return Scene(table.match, names_of(table), viewer_of(table), table.progress.last_play)
