"""The commands for research: `grids`, `eliminate`, `simulate`, `evaluate` and `fit`."""

import sys
from collections import Counter
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

import reverse_wordle
from harvest.errors import InputError, printable
from harvest.games import ENGLISH
from harvest.reading import Reading, tally
from harvest.share import header, squares
from harvest.tabular import counted
from reverse_wordle.cli import options as flag
from reverse_wordle.cli.options import PriorName, needing_extra, option
from reverse_wordle.cli.stdin import reading_for
from reverse_wordle.cli.terminal import (
    print_json,
    say,
    say_lines,
    say_words,
    show_columns,
    warn,
)
from reverse_wordle.engine.options import Options
from reverse_wordle.groups.storage import game_of
from reverse_wordle.lab.evaluation.runs import Trial, accuracy, accuracy_by_day, calibration
from reverse_wordle.report.phrases import step_lines

_ON_A_SCREEN = 200  # words
_DAYS_SHOWN = 8
_PATTERNS = "Rows as gybbb (green, yellow, grey) or squares."
_SCORE = "Use patterns that score this much: grey -2, yellow +2, green +3."
Played = Annotated[str, option("The word that is played.", "--answer", "--word", "-w", metavar="WORD")]
Folds = Annotated[Path | None, option("Score each day with a fit that left it out.", metavar="FOLDER")]


def grids(
    files: flag.Files = None,
    day: flag.Day = None,
    format: flag.InputFormat = None,
    game: flag.GameName = None,
    as_json: flag.Json = False,
) -> None:
    """Show the shares that were read, and count those that were skipped.

    Example: reverse-wordle grids chat.txt
    """
    played = game_of(game)
    wanted = played.day(day)
    reading = reading_for(files, format, played, wanted) or Reading("The input")
    if wanted is not None:
        shares = [share for share in reading.shares if share.day == wanted]
        others = Counter({"other day": len(reading.shares) - len(shares)})
        reading = replace(reading, shares=shares, skipped=reading.skipped + others)
    reading.require_shares()
    for share in reading.shares:
        if as_json:
            print_json(share._asdict())
        else:
            player = f"{printable(share.player)}: " if share.player else ""
            print(f"{player}{header(share, played)}  {' '.join(map(squares, share.rows))}")
    warn(*reading.problems)
    skipped = f"; skipped {tally(reading.skipped)}" if reading.skipped else ""
    warn(f"Read {len(reading.shares):,} from {reading.title}{skipped}.")


def eliminate(
    patterns: Annotated[list[str], typer.Argument(metavar="PATTERN...", help=_PATTERNS)],
    words: flag.Words = None,
    game: flag.GameName = None,
    top: flag.Top = None,
    frequency_threshold: Annotated[int, typer.Option(min=1, help="Trust a pattern given this often.")] = 1,
    score_threshold: Annotated[int | None, option(_SCORE, show_default="all")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show what each pattern did.")] = False,
    as_json: flag.Json = False,
) -> None:
    """List the answers for which some guess gives each of these patterns.

    Example: reverse-wordle eliminate gbggg ggyyg --words original
    """
    left = reverse_wordle.eliminate(
        patterns,
        words=words,
        game=game,
        frequency_threshold=frequency_threshold,
        score_threshold=score_threshold,
    )
    if not left:
        raise InputError(f"No word can show all these patterns. The last ones fell at {left.steps[-1].row}.")
    if as_json:
        candidates = [{"word": word, "probability": None} for word in left[:top]]
        steps = [step._asdict() for step in left.steps]
        print_json({"remaining": len(left), "candidates": candidates, "steps": steps})
        return
    shown = left[: top or (_ON_A_SCREEN if sys.stdout.isatty() else None)]
    summary = f"{counted(len(left), 'word')} left after {counted(len(left.steps), 'pattern')}."
    if len(shown) < len(left):
        summary += f" The likeliest {len(shown):,} follow; --top {len(left)} lists all."
    warn(summary)
    if explain:
        say_lines(step_lines(left.steps))
    if sys.stdout.isatty():
        say_words(" ".join(shown))
    else:
        print("\n".join(shown))


def simulate(
    answer: Played,
    day: flag.Day = None,
    count: Annotated[int, option("How many posts.", "--count", "-c", "-n", min=1, max=1_000_000)] = 1000,
    fakes: Annotated[float, option("The fraction of posts with made-up grids.", min=0, max=1)] = 0.02,
    foreign: Annotated[float, option("The fraction of posts of other games.", min=0, max=1)] = 0.05,
    seed: flag.Seed = 0,
    words: flag.Words = None,
    game: flag.GameName = None,
) -> None:
    """Print simulated posts for an answer of your choice.

    Example: reverse-wordle simulate --answer shire --day 212 --seed 1 > posts.txt
    """
    mix: dict[str, Any] = {"count": count, "fakes": fakes, "foreign": foreign, "seed": seed}
    print(reverse_wordle.simulate(answer, day=day or None, words=words, game=game, **mix), end="")
    warn(f"Printed {counted(count, 'simulated post')}.")


class Fakes(StrEnum):
    random = "random"
    other_day = "other-day"
    copies = "copies"


class Chat(StrEnum):
    past = "past"
    all = "all"


def evaluate(
    answers: Annotated[str, typer.Option(metavar="FILE", help="A table with the columns day and answer.")],
    files: flag.Files = None,
    sizes: Annotated[str, typer.Option(help="How many grids to draw, with commas between.")] = "5,10,20,200",
    draws: Annotated[int, typer.Option(min=1, max=100_000, help="Draws for each day and size.")] = 20,
    chat: Annotated[Chat | None, option("Score a group's mornings, or one run over all its days.")] = None,
    fakes: Annotated[Fakes | None, option("Make 30% of each draw fakes of this kind.")] = None,
    fakes_from: Annotated[Path | None, option("Or grids from this file.", metavar="FILE")] = None,
    folds: Folds = None,
    plots: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write the two plots here.")] = None,
    words: flag.Words = "nyt",
    no_history: flag.NoHistory = False,
    model: flag.ModelFile = None,
    prior: flag.Prior = PriorName.fitted,
    seed: flag.Seed = 0,
    as_json: flag.Json = False,
) -> None:
    """Measure accuracy and calibration on grids whose answers you know.

    Example: reverse-wordle evaluate grids.tsv --answers answers.csv --sizes 5,10
    """
    from reverse_wordle.engine.game.answer_files import read_answers
    from reverse_wordle.lab.datasets import group_readings
    from reverse_wordle.lab.evaluation.runs import by_day, evaluate_draws, evaluate_group
    from reverse_wordle.lab.folds import load_folds

    if (fakes and fakes_from) or (model and folds):
        raise typer.BadParameter("--fakes goes without --fakes-from, and --folds without --model.")
    wanted = _sizes(sizes)
    if plots:
        with needing_extra("plot"):
            from reverse_wordle.lab.evaluation.plots import plot_accuracy, plot_reliability
        plots.mkdir(parents=True, exist_ok=True)
    known = read_answers(answers)
    fits = load_folds(folds, model)
    options = Options(words=words, prior=prior.value, history=not no_history)
    if folds is None:
        warn("Figures flatter on days that the bundled fit has seen. --folds leaves them out.")
    if chat:
        for reading in group_readings(files or ["-"]):
            trials = evaluate_group(reading, known, fits, all_days=chat == Chat.all, options=options)
            _report_group(reading.source, trials, as_json)
        return
    days = by_day(reverse_wordle.read(reading_for(files, None, ENGLISH, None) or []))
    junk = reverse_wordle.read(fakes_from).shares if fakes_from else fakes
    by_size = evaluate_draws(
        days, known, fits, sizes=wanted, draws=draws, seed=seed, fakes=junk, options=options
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
                scores = {"accuracy": accuracy(trials), "by_day": accuracy_by_day(trials)}
                print_json({"grids": size, "method": method, **scores, **calibration(trials)})
        print_json({"grids": None, "method": "likelihood", "accuracy": accuracy(ours), **calibration(ours)})
        return
    days = list(accuracy_by_day(ours))
    days = days if len(days) <= _DAYS_SHOWN else []
    headings = [">Grids", ">Draws", ">Likelihood", *(f">Day {day}" for day in days), ">Rows", ">Eliminator"]
    rows = []
    for size, methods in by_size.items():
        by_day = accuracy_by_day(methods["likelihood"])
        mine, *baselines = (f"{accuracy(trials):.1%}" for trials in methods.values())
        of_days = (f"{by_day[day]:.1%}" if day in by_day else "" for day in days)
        rows.append([str(size), str(len(methods["likelihood"])), mine, *of_days, *baselines])
    show_columns(headings, rows)
    _say_calibration(calibration(ours))


def _say_calibration(summary: dict[str, Any]) -> None:
    say(f"Calibration error: {summary['calibration_error']:.3f}")
    for level in (90, 99):
        if summary[f"given_{level}"]:
            right = summary[f"right_given_{level}"]
            given = summary[f"given_{level}"]
            say(f"Given {level}% or more: {right:.1%} right of {given:,}")


def fit(
    data: Annotated[Path, typer.Argument(help="A folder with the files that docs/fitting.md lists.")],
    out: Annotated[Path, typer.Option(help="The file to write; with --folds, the folder.")],
    folds: Annotated[bool, option("Write fits that leave days out, for evaluate.", "--folds")] = False,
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
