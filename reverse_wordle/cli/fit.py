"""`reverse-wordle fit`"""

from pathlib import Path
from typing import Annotated

import typer

from reverse_wordle.cli.options import needing_extra
from reverse_wordle.cli.terminal import warn


def fit(
    data: Annotated[Path, typer.Argument(help="A folder with the files that docs/fitting.md lists.")],
    out: Annotated[Path, typer.Option(help="The file to write; with --folds, the folder.")],
    folds: Annotated[
        bool, typer.Option("--folds", help="Write fits that leave days out, for evaluate.")
    ] = False,
    rounds: Annotated[int, typer.Option(min=1, max=100, help="Rounds of each of the fit's two stages.")] = 6,
) -> None:
    """Refit the player model to real games.

    Example: reverse-wordle fit real-games/ --out data/model.npz
    """
    with needing_extra("fit"):
        from reverse_wordle.lab.fitting import corpus, fit
        from reverse_wordle.lab.folds import write_folds

    out.parent.mkdir(parents=True, exist_ok=True)
    if folds:
        write_folds(corpus.read_corpus(data), out, rounds)
    else:
        fit.fit(corpus.read_corpus(data), rounds).save(out)
    warn(f"Wrote {out}.")
