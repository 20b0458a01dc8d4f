"""The command line: a thin layer over the library. Commands import numba only when they run."""

import gc
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from harvest.errors import InputError
from reverse_wordle.cli.options import RESEARCH
from reverse_wordle.cli.terminal import TerminalListener, warn
from reverse_wordle.system import progress

_STRANGERS = "For strangers' posts"
# By their headings in the help. Each is a function, or a command with subcommands, in a module here.
_COMMANDS = {
    "Every day": "serve.serve guess.guess people.recap people.standings people.review assist.assist "
    "friends.replay",
    "Your group": "friends.players record.answer record.history record.unseal daily.bot group.group",
    _STRANGERS: "friends.openers daily.daily daily.schedule harvest.harvest harvest.sources archive.archive",
    RESEARCH: "research.grids research.eliminate play.play play.bench play.train research.simulate "
    "research.evaluate research.fit",
}
_ONLY_NAMED = (_STRANGERS, RESEARCH)  # the help ends with these commands' names, and does not describe them


def _commands_under(heading: str) -> list[list[str]]:
    """The module and the name of each."""
    return [path.split(".") for path in _COMMANDS[heading].split()]


def _epilog() -> str:
    lines = [
        f"{heading}: {', '.join(name for _, name in _commands_under(heading))}." for heading in _ONLY_NAMED
    ]
    return "\n\n".join([*lines, "Every command has its own --help."])


def build_app(only: str | None = None) -> typer.Typer:
    """If `only` names a command, the others are left out, which saves a run the time to set them up."""
    settings = {"help_option_names": ["-h", "--help"]}
    app = typer.Typer(
        name="reverse-wordle", no_args_is_help=True, pretty_exceptions_enable=False, context_settings=settings
    )
    app.callback(epilog=_epilog())(_top)
    is_completing = "_REVERSE_WORDLE_COMPLETE" in os.environ  # Typer would not offer a hidden command
    every = [(heading, file, name) for heading in _COMMANDS for file, name in _commands_under(heading)]
    for heading, file, name in [each for each in every if each[-1] == only] or every:
        module = import_module(f"{__name__}.{file}")
        is_hidden = heading in _ONLY_NAMED and not is_completing
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name, rich_help_panel=heading, hidden=is_hidden)
        else:
            app.command(rich_help_panel=heading, hidden=is_hidden)(getattr(module, name))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"reverse-wordle {version('reverse-wordle')}")
        raise typer.Exit


def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Name the day's Wordle answer from the coloured squares that people share.

    Open the page: reverse-wordle serve

    Or read your chat's export: reverse-wordle guess chat.txt --group family

    Or try a sample: reverse-wordle guess --day 212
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


def _with_bare_why(given: list[str]) -> list[str]:
    """Typer has no option whose value may be left out, so a --why without a word is given an empty one."""
    return [
        "--why=" if each == "--why" and (not after.isalpha() or os.path.exists(after)) else each  # noqa: PTH110
        for each, after in zip(given, [*given[1:], ""], strict=False)
    ]


def run() -> None:
    """The command in `sys.argv`, without the tuning that suits only a process of its own."""
    progress.listen(TerminalListener())
    try:
        # Typer expands wildcards on Windows only if it reads the arguments itself.
        sys.argv[1:] = _with_bare_why(sys.argv[1:])
        build_app(next(iter(sys.argv[1:]), None))()
    except InputError as error:
        warn(error.note)
        sys.exit(1)
    except OSError as error:
        warn(f"{error.filename or 'Input or output failed'}: {error.strerror or error}.")
        sys.exit(1)
