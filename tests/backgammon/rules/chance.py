"""Whole matches played at random, for tests that hold over any of them."""

from random import Random

from hypothesis import strategies as st

from bot.backgammon.rules import (
    TAVLA,
    VARIANTS,
    Accept,
    Beaver,
    Color,
    Dice,
    Double,
    Drop,
    Forfeit,
    Format,
    Match,
    Move,
    Phase,
    Refuse,
    Resign,
    Roll,
    Stop,
    Take,
    Terms,
    Win,
    apply,
    legal_plays,
)

MOST_ACTIONS = 20_000
seeds = st.integers(0, 2**32)
EVERY_VARIANT = tuple(VARIANTS.values())
IN_OTHER_PROGRAMS = tuple(variant for variant in EVERY_VARIANT if variant is not TAVLA)


def random_terms(rng, variants=EVERY_VARIANT):
    variant = rng.choice(variants)
    form = rng.choice(list(Format))
    cube = rng.random() < 0.8
    if form is Format.MATCH:
        return Terms(variant, form, rng.randint(1, 7), cube, crawford=rng.random() < 0.7)
    jacoby, beavers = (cube and rng.random() < 0.5 for _ in range(2))
    return Terms(variant, form, 0, cube, crawford=False, jacoby=jacoby, beavers=beavers)


def random_action(match, rng, quitting):
    """`quitting` is the chance at each action that someone resigns or forfeits."""
    game = match.game
    if game.resignation:
        return rng.choice([Accept(), Refuse()])
    if match.terms.format is Format.SESSION and not match.stopping and rng.random() < 0.004:
        return Stop(rng.choice(list(Color)), at_once=game.moves == 0)
    if rng.random() < quitting / 5:
        return Forfeit(rng.choice(list(Color)), on_time=rng.random() < 0.5)
    if game.phase is Phase.DOUBLED:
        return rng.choice([Take(), Take(), Drop(), *[Beaver()] * match.may_beaver])
    if game.phase is not Phase.OVER and not game.refused and rng.random() < quitting:
        return Resign(rng.choice(list(Color)), rng.choice(list(Win)))
    if game.phase is Phase.TO_MOVE:
        plays = legal_plays(game.position, game.dice)
        return Move(rng.choice(plays).steps if plays else ())
    if match.may_double and rng.random() < 0.03:
        return Double()
    return Roll(Dice(rng.randint(1, 6), rng.randint(1, 6)))


def random_match(seed, terms=None, quitting=0.005, variants=EVERY_VARIANT):
    """The terms and the log of a match, which stops short only if it will not end."""
    rng = Random(seed)
    terms = terms or random_terms(rng, variants)
    match, actions = Match.start(terms), []
    while not match.over and len(actions) < MOST_ACTIONS:
        actions.append(random_action(match, rng, quitting))
        match = apply(match, actions[-1])
    return terms, actions
