"""The command line: a thin layer over the library. Commands import numba only when they run."""

import gc
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from harvest.errors import InputError
from reverse_wordle.cli import (
    archive,
    assist,
    daily,
    eliminate,
    evaluate,
    fit,
    friends,
    grids,
    group,
    guess,
    harvest,
    play,
    record,
    serve,
    simulate,
)
from reverse_wordle.cli.terminal import TerminalListener, warn
from reverse_wordle.system import progress

app = typer.Typer(
    name="reverse-wordle",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _add(job: str, *commands: Callable[..., None]) -> None:
    for command in commands:
        app.command(rich_help_panel=job)(command)


_add("Name the word", guess.guess, serve.serve, grids.grids, eliminate.eliminate)
_add("Follow a group", friends.players, friends.replay, record.answer, record.history, record.unseal)
_add("Run it every day", daily.bot, daily.daily, daily.schedule, harvest.harvest, harvest.sources)
_add("Play", assist.assist, play.play, play.bench, play.train)
_add("Measure and refit", simulate.simulate, evaluate.evaluate, fit.fit)
app.add_typer(group.app, name="group", rich_help_panel="Follow a group")
app.add_typer(archive.app, name="archive", rich_help_panel="Run it every day")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"reverse-wordle {version('reverse-wordle')}")
        raise typer.Exit


@app.callback()
def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Name the day's Wordle answer from the coloured squares that people share.

    Example: reverse-wordle guess --day 212
    """


def main() -> None:
    # Collecting while numba is imported, or while a million shares pile up, finds nothing and takes long.
    gc.set_threshold(1_000_000)
    # Our matrices are small, and idle BLAS threads spin on the cores that the kernels need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace", encoding=None if stream.isatty() else "utf-8")
    try:
        run()
    finally:
        gc.freeze()  # spares the interpreter a last collection


def run() -> None:
    """The command in `sys.argv`, without the tuning that suits only a process of its own."""
    progress.listen(TerminalListener())
    try:
        app()
    except InputError as error:
        warn(str(error))
        sys.exit(1)
    except OSError as error:
        warn(f"{error.filename or 'Input or output failed'}: {error.strerror or error}.")
        sys.exit(1)
