"""Strategies by name."""

import importlib
import sys
from pathlib import Path

from harvest.errors import InputError, excerpt
from reverse_wordle.engine.game.checks import file_name
from reverse_wordle.play import heuristics
from reverse_wordle.play.neural import load_network
from reverse_wordle.play.optimal import optimal
from reverse_wordle.play.position import Position, Strategy
from reverse_wordle.system.paths import weights_file

STRATEGIES: dict[str, Strategy] = {
    "letters": heuristics.letters,
    "positions": heuristics.positions,
    "explore": heuristics.explore,
    "remaining": heuristics.remaining,
    "remaining-alike": heuristics.remaining_alike,
    "entropy": heuristics.entropy,
    "optimal": optimal,
}


def strategy_named(name: str, weights: object = None) -> Strategy:
    name = str(name)
    if name == "neural":
        return load_network(Path(file_name(weights, "weights")) if weights else weights_file())
    if ":" in name:
        return _plugged_in(name)
    if name not in STRATEGIES:
        choices = f"{', '.join(STRATEGIES)}, neural or module:function"
        raise InputError(f"Unknown strategy {excerpt(name)}. Choose {choices}.")
    return STRATEGIES[name]


def _plugged_in(name: str) -> Strategy:
    module, _, function = name.rpartition(":")
    shown = excerpt(name)
    sys.path.append(str(Path.cwd()))
    try:
        strategy = getattr(importlib.import_module(module.removesuffix(".py")), function)
    except Exception as error:
        raise InputError(f"Cannot load the strategy {shown}: {type(error).__name__}: {error}") from error

    def guarded(position: Position) -> str:
        try:
            word = str(strategy(position)).lower()
        except Exception as error:
            raise InputError(f"The strategy {shown} failed: {type(error).__name__}: {error}") from error
        if position.words.index.get(word, -1) not in position.legal:
            raise InputError(f"The strategy {shown} chose {excerpt(word)}, which may not be played here.")
        return word

    return guarded
