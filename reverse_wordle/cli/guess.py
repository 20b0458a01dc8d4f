"""`reverse-wordle guess`"""

from enum import StrEnum
from typing import Annotated, Any

import typer

from harvest.days import today
from harvest.errors import InputError
from harvest.share import Reading
from reverse_wordle.cli.harvest import BaseUrl, Sources, archived, stored_reading
from reverse_wordle.cli.options import (
    AllDays,
    Answers,
    Day,
    Files,
    Json,
    NoSpoilers,
    Openers,
    Played,
    Prior,
    PriorName,
    Top,
    Words,
    day_of,
    given_reading,
)
from reverse_wordle.cli.report import show_in_brief, show_verdict
from reverse_wordle.cli.terminal import print_json, say, warn
from reverse_wordle.game.patterns import DEFAULT_SCORE_THRESHOLD
from reverse_wordle.present.phrases import hidden_summary
from reverse_wordle.present.spoilers import HINTS
from reverse_wordle.verdict import Verdict

_ELIMINATOR = "Eliminator"


class Method(StrEnum):
    likelihood = "likelihood"
    eliminate = "eliminate"


def guess(
    files: Files = None,
    day: Day = None,
    all_days: AllDays = False,
    method: Annotated[Method, typer.Option(help="How to find the answer.")] = Method.likelihood,
    top: Top = None,
    words: Words = "nyt",
    prior: Prior = PriorName.fitted,
    explain: Annotated[bool, typer.Option("--explain", help="Show the evidence.")] = False,
    as_json: Json = False,
    no_spoilers: NoSpoilers = False,
    hint: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=HINTS,
            metavar="N",
            help="Show N hints; the last is the word.",
            rich_help_panel="Spoilers",
        ),
    ] = None,
    check: Annotated[
        str | None,
        typer.Option(metavar="WORD", help="Say only whether we agree.", rich_help_panel="Spoilers"),
    ] = None,
    opener: Openers = None,
    answers: Answers = None,
    played: Played = None,
    source: Sources = None,
    base_url: BaseUrl = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Open no connection.", rich_help_panel="Sources")
    ] = False,
    frequency_threshold: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="Trust a pattern seen in this many grids.",
            show_default="5, more for many grids",
            rich_help_panel=_ELIMINATOR,
        ),
    ] = None,
    score_threshold: Annotated[
        int,
        typer.Option(
            help="Use patterns that score this much: grey -2, yellow +2, green +3.",
            rich_help_panel=_ELIMINATOR,
        ),
    ] = DEFAULT_SCORE_THRESHOLD,
) -> None:
    """Name the day's answer from shared grids.

    Example: reverse-wordle guess chat.txt --day today
    """
    if all_days and (day is not None or played):
        raise typer.BadParameter("It goes with neither --day nor --played.", param_hint="--all-days")
    wanted = day_of(day)
    if source and (offline or files):
        raise typer.BadParameter("It goes with neither a file nor --offline.", param_hint="--source")
    reading = None if source else given_reading(files, prompt=wanted is None and not all_days)
    reading = reading or _without_a_file(wanted, all_days, source, base_url, offline)

    from reverse_wordle.inference.days import Options
    from reverse_wordle.inference.verdicts import verdicts
    from reverse_wordle.present.disclosure import Disclosure

    options = Options(
        method=method.value,
        words=words,
        openers=tuple(opener or ()),
        answers=answers,
        played=tuple(played or ()),
        prior=prior.value,
        top=top,
        frequency_threshold=frequency_threshold,
        score_threshold=score_threshold,
    )
    if all_days and reading.is_simulated:
        warn("These posts are simulated.")
    disclosure = Disclosure(explain, no_spoilers, hint, check)
    for verdict in verdicts(reading, options, day=wanted, all_days=all_days):
        if as_json:
            print_json(disclosure.fields(verdict, words))
        elif disclosure.hides:
            _show_hidden(verdict, disclosure.fields(verdict, words))
        elif all_days and method == Method.likelihood and not (explain or top):
            show_in_brief(verdict)
        else:
            show_verdict(verdict, top=top, explain=explain)
        for note in verdict.notes:
            warn(note)
        if not verdict.candidates and not all_days:
            raise InputError("These grids fit no word. They may be from another game, or made up.")


def _show_hidden(verdict: Verdict, fields: dict[str, Any]) -> None:
    if "agrees" in fields:
        unsure = " We are unsure ourselves, though." * (verdict.status == "unsure")
        say(("Yes, we agree." if fields["agrees"] else "No, that is not our word.") + unsure)
    else:
        say(hidden_summary(verdict))
    for number, text in enumerate(fields.get("hints", []), 1):
        say(f"Hint {number}: {text}")


def _without_a_file(
    day: int | None, all_days: bool, sources: list[str] | None, base_url: str | None, offline: bool
) -> Reading:
    if day is not None or sources:
        return stored_reading(today() if day is None else day, sources, base_url, offline)
    if all_days and (reading := archived(None)).shares:
        return reading
    raise InputError("No input. Name a file, pipe some grids in, or try --day 212 for a sample.")
