"""Results to stdout, everything else to stderr, and users' text as text only."""

import json
import sys
import textwrap
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any, TypeVar
from unicodedata import east_asian_width

from harvest import tabular
from harvest.errors import Note, printable
from reverse_wordle.cli.advice import with_advice
from reverse_wordle.system.progress import Listener

if TYPE_CHECKING:
    from rich.console import Console

    from reverse_wordle.report.phrases import Line

T = TypeVar("T")
_PIPED_WIDTH, _BAR_WIDTH = 160, 30
_STYLES = {
    "heading": "bold",
    "aside": "dim",
    "good": "bold green",
    "doubtful": "bold yellow",
    "bad": "bold red",
}


@cache
def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    piped = not (sys.stderr if stderr else sys.stdout).isatty()
    return Console(
        stderr=stderr, markup=False, emoji=False, highlight=False, width=_PIPED_WIDTH if piped else None
    )


def say(text: str | Note = "", style: str | None = None) -> None:
    if sys.stdout.isatty():
        console().print(printable(with_advice(text)), style=style, soft_wrap=True)
    else:  # a pipe takes no styles, which spares their library's import
        print(printable(with_advice(text)))


def say_words(text: str) -> None:
    """Wrapped between words, where a terminal would break them at its edge."""
    indent = text[: len(text) - len(text.lstrip(" "))]
    width = console().width if sys.stdout.isatty() else 79
    print(textwrap.fill(printable(text), width, subsequent_indent=indent))


def say_lines(lines: Iterable["Line"]) -> None:
    for text, tone in lines:
        if tone == "prose":
            say_words(text)
        else:
            say(text, _STYLES.get(tone))


def warn(*messages: str | Note) -> None:
    for message in messages if sys.stderr else ():
        print(printable(with_advice(message)), file=sys.stderr, flush=True)


def print_json(*lines: dict[str, Any]) -> None:
    for fields in lines:
        print(json.dumps(fields))


def bar(fraction: float) -> str:
    whole, eighths = divmod(round(fraction * _BAR_WIDTH * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def shortened(name: str, most: int) -> str:
    """A name that takes at most so many columns, in whatever script."""
    name = printable(name)
    widths = accumulate(2 if east_asian_width(letter) in "WF" else 1 for letter in name)
    fitting = sum(width <= most for width in widths)
    return name if fitting == len(name) else f"{name[: fitting - 1]}…"


def show_columns(
    headings: Iterable[str], rows: Iterable[Iterable[str]], *, is_tight: bool = False, has_bars: bool = False
) -> None:
    """Columns are left-aligned, but for those with a heading that starts with '>'. Bars come last."""
    from rich.box import SIMPLE_HEAD
    from rich.table import Table

    made = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=is_tight)
    for heading in headings:
        made.add_column(heading.lstrip(">"), justify="right" if heading.startswith(">") else "left")
    for row in rows:
        made.add_row(*row)
    if has_bars:
        made.columns[-1].style = "green"
    console().print(made)


def show_table(shown: tabular.Table) -> None:
    say(shown.title, "bold")
    if cells := shown.cells(None):
        show_columns(cells[0], cells[1:])
    for note in shown.notes:
        say(note)


class TerminalListener(Listener):
    def __init__(self, *, bars: bool = True) -> None:
        self._said: set[str | Note] = set()
        self._may_draw = bars

    def announce(self, message: str | Note) -> None:
        if message not in self._said:
            self._said.add(message)
            warn(message)

    def track(self, steps: Sequence[T], description: str) -> Iterable[T]:
        if len(steps) < 2 or not self._may_draw or not (sys.stderr and sys.stderr.isatty()):
            yield from steps
            return
        from rich.progress import Progress

        self._may_draw = False  # one bar at a time
        try:
            # On a terminal, results are printed above the bar. In a pipe they must stay on stdout.
            shown = Progress(
                console=console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
            )
            with shown:
                yield from shown.track(steps, description=description)
        finally:
            self._may_draw = True
