"""The two plots of an evaluation. Needs the `plot` extra."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from reverse_wordle.lab.evaluation.runs import Trial, accuracy, reliability
from reverse_wordle.system.paths import replacing

_LINES = {
    "likelihood": ("Player model", "#538d4e"),
    "rows": ("Independent rows", "#b59f3b"),
    "eliminate": ("Eliminator", "#787c7e"),
}


def _axes(title: str, x_label: str, y_label: str) -> Axes:
    axes = Figure(figsize=(7, 3.8), dpi=110, layout="constrained").add_subplot()
    axes.set(title=title, xlabel=x_label, ylabel=y_label, ylim=(-0.02, 1.03))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.2)
    return axes


def _save(axes: Axes, path: Path) -> None:
    axes.legend(frameon=False)
    assert isinstance(axes.figure, Figure)
    with replacing(path) as draft:
        axes.figure.savefig(draft)


def plot_accuracy(by_size: dict[int, dict[str, list[Trial]]], path: Path) -> None:
    axes = _axes("How often the answer comes first", "Grids", "First place")
    for method, (label, colour) in _LINES.items():
        accuracies = [accuracy(trials[method]) for trials in by_size.values()]
        axes.plot(list(by_size), accuracies, "o-", label=label, color=colour)
    axes.set_xscale("log")
    axes.set_xticks(list(by_size), list(map(str, by_size)))
    axes.minorticks_off()
    _save(axes, path)


def plot_reliability(trials: Sequence[Trial], path: Path) -> None:
    axes = _axes("Stated probability against outcome", "Probability of the first word", "Right")
    bins = reliability(trials)
    label, colour = _LINES["likelihood"]
    axes.plot([0, 1], [0, 1], ":", color="grey", label="Perfectly honest")
    axes.plot(
        [each.confidence for each in bins], [each.accuracy for each in bins], "o-", label=label, color=colour
    )
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    _save(axes, path)
