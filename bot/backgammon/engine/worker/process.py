"""The worker process: answers pickled jobs from standard input until that ends.

Input ends when the bot does, however it dies, so a worker is never left behind.
"""

import faulthandler
import gc
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from bot.backgammon.engine.errors import Unavailable
from bot.backgammon.engine.evaluator import Evaluator
from bot.backgammon.engine.worker.supervisor import PATIENCE
from bot.backgammon.rules import HYPERGAMMON, Variant
from bot.runtime.i18n import Message


def evaluator_for(variant: Variant) -> Evaluator:
    try:
        return _hypergammon() if variant == HYPERGAMMON else _neural()
    except (ImportError, OSError) as error:
        traceback.print_exc()
        raise Unavailable(Message("The engine for this game does not load here.")) from error


@cache
def _hypergammon() -> Evaluator:
    from bot.backgammon.engine.hypergammon import HypergammonEvaluator

    evaluator = HypergammonEvaluator()
    # A full collection of all that is loaded takes longer than several decisions.
    gc.freeze()
    return evaluator


@cache
def _neural() -> Evaluator:
    from bot.backgammon.engine.neural.evaluator import NeuralEvaluator

    return NeuralEvaluator()


@contextmanager
def _ended_after(seconds: float) -> Iterator[None]:
    """Ends this process once it has computed for so long, even with the bot gone or no GIL."""
    if sys.platform == "win32":  # which has no timer of processor time
        faulthandler.dump_traceback_later(PATIENCE * seconds, exit=True)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
    else:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then stops us
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    gc.set_threshold(50_000)  # by default, the plays of every roll would set off a collection
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing a library prints lands among the replies
    with suppress(EOFError, BrokenPipeError), replies:
        while True:
            job, variant, arguments, seconds = pickle.load(sys.stdin.buffer)
            try:
                with _ended_after(seconds):
                    reply = job(evaluator_for(variant), *arguments)
            except Unavailable as refusal:
                reply = refusal
            pickle.dump(reply, replies)
            replies.flush()


if __name__ == "__main__":
    main()
