"""`reverse-wordle recap`, `standings` and `review`"""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import reverse_wordle
from harvest.errors import InputError
from harvest.share import WORD_LENGTH
from reverse_wordle.cli import options as flag
from reverse_wordle.cli.options import group_of, option
from reverse_wordle.cli.stdin import reading_for
from reverse_wordle.cli.terminal import print_json, say, say_words, shortened, show_columns, show_table, warn
from reverse_wordle.groups.storage import game_of

if TYPE_CHECKING:
    from reverse_wordle.people.standings import Standings

_PERIODS = "week, month, year, last-month, 2026, 2026-12, december, 30d, round9, round18, all or FIRST..LAST."
_LEADS = {
    "Vs others": "Vs others: in guesses a game, on the same days.",
    "Golf": "Golf: par is 4, and a missed day counts 7.",
}
_TOTAL = "Golf: all guesses. A loss counts 6.5, a missed day 7, and a day before one's first game 4."
_LEGEND = (
    "Mean counts a lost game as 7. Expected: the mean with average luck. "
    "Won: days on which nobody did better. Trend: by how much the mean got better (↑) or worse (↓)."
)
_CARD_DAYS = 16  # side by side, in 80 columns
Late = Annotated[bool, option("Count games that were posted two or more days late.", "--late")]
Golf = Annotated[bool, option("Rank by golf: par is 4, and a missed day costs 3.", "--golf")]
Scoring = Annotated[str, option("Of golf: par, or nyt for the NYT's total.", metavar="NAME")]
Period = Annotated[str | None, option(f"In place of one day: {_PERIODS}", "--period", "-p", metavar="DAYS")]
Picture = Annotated[Path | None, option("Also draw it, as a .png. A year takes several.", metavar="FILE")]
Versus = Annotated[tuple[str, str] | None, option("Two players, head to head.", metavar="NAME NAME")]
Keeper = Annotated[str | None, option("Keep the words in this group.", "--group", "-g", metavar="NAME")]
Month = Annotated[str, option("Of a player's review without words.", "--period", "-p", metavar="DAYS")]
Openers = Annotated[bool, option("Name players' openers, which can give today's word away.", "--reveal")]


def recap(
    files: flag.Files = None,
    group: flag.GroupName = None,
    no_group: flag.NoGroup = False,
    day: flag.Day = None,
    period: Period = None,
    picture: Picture = None,
    high_contrast: Annotated[bool, option("Draw in orange and blue.", "--high-contrast")] = False,
    golf: Golf = False,
    scoring: Scoring = "par",
    late: Late = False,
    reveal: Openers = False,
    no_spoilers: flag.NoSpoilers = False,
    game: flag.GameName = None,
    format: flag.InputFormat = None,
    as_json: flag.Json = False,
) -> None:
    """Write a day's or a period's news about the players, or the year in review, to post in the chat.

    Example: reverse-wordle recap --group family --picture recap.png
    """
    if picture and (picture.suffix.lower() != ".png" or not picture.parent.is_dir()):
        raise typer.BadParameter("Name a .png in a folder that exists.", param_hint="--picture")
    group = group_of(group, no_group)
    reading = reading_for(files, format, game_of(game, group), None, group)
    made = reverse_wordle.recap(
        reading,
        day=day,
        period=period,
        golf=golf,
        scoring=scoring,
        reveal=reveal,
        no_spoilers=no_spoilers,
        late=late,
        group=group,
        game=game,
    )
    if picture and (count := len(made.pictures(picture, high_contrast=high_contrast))) > 1:
        warn(f"Drew {count} pictures: {picture}, and {picture.stem}-2 to -{count} beside it.")
    print_json(made.as_json()) if as_json else print(made.text)
    warn(*made.typed_notes)


def standings(
    files: flag.Files = None,
    group: flag.GroupName = None,
    no_group: flag.NoGroup = False,
    period: Annotated[str, option(_PERIODS, "--period", "-p", metavar="DAYS")] = "all",
    day: flag.Day = None,
    golf: Golf = False,
    scoring: Scoring = "par",
    late: Late = False,
    no_luck: Annotated[bool, option("Leave luck out, which is much quicker.", "--no-luck")] = False,
    scorecard: Annotated[bool, option("Show players by day.", "--scorecard")] = False,
    champions: Annotated[bool, option("Show who won each earlier period.", "--champions")] = False,
    csv: Annotated[bool, option("Print CSV, for a spreadsheet.", "--csv")] = False,
    explain: flag.Explain = False,
    versus: Versus = None,
    game: flag.GameName = None,
    format: flag.InputFormat = None,
    as_json: flag.Json = False,
) -> None:
    """Rank the players of a week, a month, a year or all time, with their luck.

    Example: reverse-wordle standings --group family --period month
    """
    if (csv and as_json) or (champions and (csv or scorecard)):
        raise typer.BadParameter("--csv goes with neither --json nor --champions, nor that with --scorecard.")
    group = group_of(group, no_group)
    reading = reading_for(files, format, game_of(game, group), None, group)
    needs_luck = not (no_luck or champions or (scorecard and not as_json))
    from reverse_wordle.people.standings import RANK_RULE  # it loads the engine

    found = reverse_wordle.standings(
        reading,
        period=period,
        day=day,
        golf=golf,
        scoring=scoring,
        versus=versus,
        late=late,
        luck=needs_luck,
        group=group,
        game=game,
    )
    if as_json:
        lines = found.champions if champions else found
        print_json(*(each.as_json() for each in lines))
    elif csv:
        print(found.csv(scorecard=scorecard), end="")
    elif champions:
        show_table(found.champions.table()) if found.champions else say("No such period has a champion yet.")
    elif scorecard:
        _show_scorecard(found)
    else:
        _show_standings(found, explain)
    sys.stdout.flush()
    for note in found.typed_notes:
        if not (champions and note.text.startswith(RANK_RULE)):  # its figure is the running period's
            warn(note)


def _show_standings(found: "Standings", explain: bool) -> None:
    lead = "Golf" if found.is_golf else "Vs others"
    wanted = [lead, "Mean", "Games", "Missed", "Luck"]
    if explain:
        wanted += ["Expected", "Won", "Streak", "Trend"]
    lines = [each.cells() for each in found]
    figures = [each for each in wanted if any(cells[each] for cells in lines)]
    width = 12 if explain else 24
    rows = (
        [cells["#"], shortened(cells["Player"], width), *(cells[each] for each in figures)] for cells in lines
    )
    say(found.title, "bold")
    show_columns([">#", "Player", *(f">{each}" for each in figures)], rows, is_tight=explain)
    legend = _TOTAL if any(each.total is not None for each in found) else _LEADS[lead]
    if "Luck" in figures:
        legend += " Luck: guesses saved a game."
    say_words(f"{legend} {_LEGEND}" if explain else legend)


def _show_scorecard(found: "Standings") -> None:
    say(found.title, "bold")
    days = list(found.dates)
    for part in (days[at : at + _CARD_DAYS] for at in range(0, len(days), _CARD_DAYS)):
        headings = (f">{found.dates[day][-2:] or day % 100}" for day in part)
        corner = found.dates[part[0]][:7] or f"From {part[0]:,}"
        rows = (
            [shortened(line.player, 12), *(line.scorecard.get(day, "") for day in part)]
            for line in found
            if any(day in line.scorecard for day in part)
        )
        show_columns([corner, *headings], rows, is_tight=True)
        say()
    say("A dot is a missed day, and a score in brackets was posted late.")


def _names_file(argument: str) -> bool:
    """A file that happens to be called crane must not take that word's place."""
    is_words = all(len(word) == WORD_LENGTH and word.isalpha() for word in argument.replace(",", " ").split())
    return not is_words and (argument == "-" or "." in argument or os.path.lexists(argument))


def review(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE] [WORD]...", help="Your board's screenshot, or your guesses in order."),
    ] = None,
    answer: Annotated[str | None, option("If you did not find it.", metavar="WORD")] = None,
    day: flag.Day = None,
    hard: flag.Hard = False,
    obscure: flag.Obscure = False,
    group: Keeper = None,
    player: Annotated[str | None, option("As this player's, if they fit the grid.", metavar="NAME")] = None,
    period: Month = "30d",
    reveal: Openers = False,
    no_spoilers: flag.NoSpoilers = False,
    game: flag.GameName = None,
    as_json: flag.Json = False,
) -> None:
    """Go through your own game: how good each guess was, and why. Without words, a player's month.

    Example: reverse-wordle review crane moist shire
    """
    group = group if player is None else group_of(group, False)
    if not words:
        if player is None:
            raise typer.BadParameter(
                "Give the words that you played, a screenshot, or --player and --group for a month."
            )
        month = reverse_wordle.my_month(
            player, period=period, day=day, reveal=reveal, no_spoilers=no_spoilers, group=group, game=game
        )
        print_json(month.as_json()) if as_json else show_table(month.table())
        return
    given = [Path(each) if _names_file(each) else each for each in words]
    if no_spoilers and any(isinstance(each, Path) for each in given):
        raise InputError("A board's review shows its last word, so it does not go with --no-spoilers.")
    found = reverse_wordle.review(
        given, answer=answer, day=day, hard=hard, obscure=obscure, group=group, player=player, game=game
    )
    if as_json:
        print_json(found.as_json())
        return
    for lines in found.paragraphs():
        for line in lines:
            say_words(line)
        say()
    for note in found.typed_notes:
        say(note)
