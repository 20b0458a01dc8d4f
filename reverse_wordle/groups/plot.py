"""A track record as a picture. Needs the `plot` extra."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from harvest.errors import InputError, printable
from reverse_wordle.groups.track_record import TrackRecord
from reverse_wordle.system.paths import replacing

_GREEN, _RED, _GREY = "#538d4e", "#c0392b", "#787c7e"
_MARKS = [(True, "Right", "o", _GREEN), (False, "Wrong", "X", _RED), (None, "Not checked", ".", _GREY)]


def plot_track_record(record: TrackRecord, path: Path) -> None:
    figure = Figure(figsize=(10, 3.8), dpi=110, layout="constrained")
    if path.suffix[1:].lower() not in figure.canvas.get_supported_filetypes():
        raise InputError(f"{path} needs an ending such as .png or .svg.")
    figure.suptitle(printable(record.title), parse_math=False)
    by_day, honesty = figure.subplots(1, 2, width_ratios=(2, 1))
    for right, label, marker, colour in _MARKS:
        if days := [day for day in record.days if day.get("right") is right]:
            confidences = [day["probability"] or 0 for day in days]
            by_day.plot([day["day"] for day in days], confidences, marker, color=colour, label=label)
    by_day.set(xlabel="Day", ylabel="Stated confidence")
    by_day.xaxis.set_major_locator(MaxNLocator(integer=True))
    by_day.legend(frameon=False)
    honesty.plot([0, 1], [0, 1], ":", color="grey")
    stated = [band.stated for band in record.bands]
    honesty.plot(stated, [band.right for band in record.bands], "o-", color=_GREEN)
    honesty.set(xlabel="Stated confidence", ylabel="Right")
    honesty.xaxis.set_major_formatter(PercentFormatter(1))
    for axes in (by_day, honesty):
        axes.set_ylim(-0.03, 1.03)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
    with replacing(path) as draft:
        figure.savefig(draft)
