"""`reverse-wordle evaluate`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from harvest.games import ENGLISH
from reverse_wordle import read
from reverse_wordle.cli.options import (
    Files,
    Json,
    ModelFile,
    NoHistory,
    Prior,
    PriorName,
    Seed,
    Words,
    needing_extra,
)
from reverse_wordle.cli.stdin import required_reading
from reverse_wordle.cli.terminal import console, print_json, say, table, warn
from reverse_wordle.lab.evaluation.scores import Trial, accuracy, accuracy_by_day, calibration

_DAYS_SHOWN = 8


class Fakes(StrEnum):
    random = "random"
    other_day = "other-day"
    copies = "copies"


class Chat(StrEnum):
    past = "past"
    all = "all"


def evaluate(
    answers: Annotated[str, typer.Option(metavar="FILE", help="A table with the columns day and answer.")],
    files: Files = None,
    sizes: Annotated[str, typer.Option(help="How many grids to draw, with commas between.")] = "5,10,20,200",
    draws: Annotated[int, typer.Option(min=1, max=100_000, help="Draws for each day and size.")] = 20,
    chat: Annotated[
        Chat | None,
        typer.Option(help="Score a group's days instead of draws, learning habits from past days or all."),
    ] = None,
    fakes: Annotated[Fakes | None, typer.Option(help="Make 30% of each draw fakes of this kind.")] = None,
    fakes_from: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Or grids from this file, such as another game's.")
    ] = None,
    folds: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Score each day with a fit that left it out (see fit)."),
    ] = None,
    plots: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write the two plots here.")] = None,
    words: Words = "nyt",
    no_history: NoHistory = False,
    model: ModelFile = None,
    prior: Prior = PriorName.fitted,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Measure accuracy and calibration on grids whose answers you know.

    Example: reverse-wordle evaluate grids.tsv --answers answers.csv --sizes 5,10
    """
    from reverse_wordle.game.answer_files import read_answers
    from reverse_wordle.inference.options import options_of
    from reverse_wordle.lab.evaluation.runs import evaluate_draws, evaluate_groups

    if (fakes and fakes_from) or (model and folds):
        raise typer.BadParameter("--fakes goes without --fakes-from, and --folds without --model.")
    wanted = _sizes(sizes)
    if plots:
        with needing_extra("plot"):
            from reverse_wordle.lab.evaluation.plots import plot_accuracy, plot_reliability
        plots.mkdir(parents=True, exist_ok=True)
    known, options = (
        read_answers(answers),
        options_of(words, prior=prior.value, history=not no_history, model=model),
    )
    if folds is None:
        warn("Figures flatter on days that the bundled fit has seen. --folds leaves them out.")
    if chat:
        for name, trials in evaluate_groups(
            files or ["-"], known, options, folds, hindsight=chat == Chat.all
        ):
            _report_group(name, trials, as_json)
        return
    by_size = evaluate_draws(
        required_reading(files, None, ENGLISH),
        known,
        options,
        folds,
        sizes=wanted,
        draws=draws,
        seed=seed,
        fakes=read(fakes_from).shares if fakes_from else fakes,
    )
    ours = [trial for trials in by_size.values() for trial in trials["likelihood"]]
    _report(by_size, ours, as_json)
    if plots:
        plot_accuracy(by_size, plots / "accuracy.png")
        plot_reliability(ours, plots / "reliability.png")


def _report_group(name: str, trials: list[Trial], as_json: bool) -> None:
    if as_json:
        print_json({"group": name, "accuracy": accuracy(trials), **calibration(trials)})
    else:
        say(f"{name}: first on {accuracy(trials):.1%} of {len(trials):,} days", "bold")
        _say_calibration(calibration(trials))


def _sizes(written: str) -> list[int]:
    parts = written.replace(",", " ").split()
    if not parts or not all(part.isdecimal() and len(part) < 8 and int(part) > 0 for part in parts):
        raise typer.BadParameter("Give whole numbers, such as 5,10,20.", param_hint="--sizes")
    return sorted(set(map(int, parts)))


def _report(by_size: dict[int, dict[str, list[Trial]]], ours: list[Trial], as_json: bool) -> None:
    if as_json:
        for size, methods in by_size.items():
            for method, trials in methods.items():
                scores = {
                    "accuracy": accuracy(trials),
                    "by_day": accuracy_by_day(trials),
                    **calibration(trials),
                }
                print_json({"grids": size, "method": method, **scores})
        print_json({"grids": None, "method": "likelihood", "accuracy": accuracy(ours), **calibration(ours)})
        return
    days = list(accuracy_by_day(ours))
    days = days if len(days) <= _DAYS_SHOWN else []
    first_place = table(
        ">Grids", ">Draws", ">Likelihood", *(f">Day {day}" for day in days), ">Rows", ">Eliminator"
    )
    for size, methods in by_size.items():
        by_day = accuracy_by_day(methods["likelihood"])
        mine, *baselines = (f"{accuracy(trials):.1%}" for trials in methods.values())
        of_days = (f"{by_day[day]:.1%}" if day in by_day else "" for day in days)
        first_place.add_row(str(size), str(len(methods["likelihood"])), mine, *of_days, *baselines)
    console().print(first_place)
    _say_calibration(calibration(ours))


def _say_calibration(summary: dict[str, Any]) -> None:
    say(f"Calibration error: {summary['calibration_error']:.3f}")
    for level in (90, 99):
        if summary[f"given_{level}"]:
            right, given = summary[f"right_given_{level}"], summary[f"given_{level}"]
            say(f"Given {level}% or more: {right:.1%} right of {given:,}")
