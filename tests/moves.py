"""How the simulated players type a play."""

from bot.backgammon.notation import write_play, write_steps


def typed(game, steps):
    """A bear-off goes die by die, since the bot asks whether a lone `2/off` is the whole play."""
    shortest = write_play(game.position, game.dice, steps)
    return write_steps(steps) if "off" in shortest else shortest
