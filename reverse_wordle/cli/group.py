"""`reverse-wordle group`"""

from datetime import datetime
from typing import Annotated

import typer

import reverse_wordle
from harvest.errors import InputError, excerpt
from harvest.share import squares, written_score
from reverse_wordle.cli.options import Day, GameName, Json, option
from reverse_wordle.cli.terminal import print_json, say, show_table, warn
from reverse_wordle.groups import corrections
from reverse_wordle.groups import undo as undoing
from reverse_wordle.groups.corrections import Correction, Which
from reverse_wordle.groups.group import mend

app = typer.Typer()
ToUndo = Annotated[int | None, option("Its id in changes; by default the newest.", min=1, metavar="ID")]
ToRedo = Annotated[int | None, option("Its id; by default the last one taken back.", min=1, metavar="ID")]
ToPlayer = Annotated[str | None, option("Give it to this player; '' takes the name off.", metavar="NAME")]
Name = Annotated[str, typer.Argument(metavar="GROUP", help="The group's name.")]


@app.callback(invoke_without_command=True)
def group(context: typer.Context, as_json: Json = False) -> None:
    """List the remembered groups, or look after one.

    Example: reverse-wordle group show family
    """
    if not context.invoked_subcommand:
        list_groups(as_json)


@app.command("list")
def list_groups(as_json: Json = False) -> None:
    """List the remembered groups.

    Example: reverse-wordle group list
    """
    groups = reverse_wordle.list_groups()
    if as_json:
        print_json(*(each.as_json() for each in groups))
    else:
        show_table(groups.table())


@app.command()
def show(name: Name, day: Day = None, as_json: Json = False) -> None:
    """Show a group's players with their other names, or one day's shares.

    Example: reverse-wordle group show family --day yesterday
    """
    found = reverse_wordle.find_group(name)
    if day is None:
        print_json(found.as_json()) if as_json else show_table(found.table())
        return
    games = found.games_on(found.reading.game.day(day))
    for number, game in enumerate(games, 1):
        grid = " ".join(map(squares, game.share.rows)) or f"{written_score(game.score)}/6, without a grid"
        line = f"{number}. {game.share.player or 'No name'}: {grid}{' (late)' if game.is_late else ''}"
        print_json(game.share._asdict() | {"id": game.id, "score": game.score}) if as_json else say(line)
    if not games:
        raise InputError(f"The group {excerpt(found.name)} has no shares of that day.")


@app.command()
def changes(name: Name, as_json: Json = False) -> None:
    """List the changes that can be taken back, newest first, with their ids.

    Example: reverse-wordle group changes family
    """
    found = reverse_wordle.find_group(name).changes()
    for change in found:
        when = f"{datetime.fromisoformat(change.time).astimezone():%Y-%m-%d %H:%M}"
        print_json(change._asdict()) if as_json else say(f"{change.id}  {when}  {change.description}")
    if not found:
        warn("There is no change to take back.")


@app.command()
def undo(name: Name, change: ToUndo = None) -> None:
    """Take back one intake, import, rename, merge, correction or answer.

    Example: reverse-wordle group undo family
    """
    for note in undoing.undo(name, change)[1]:
        say(note)


@app.command()
def redo(name: Name, change: ToRedo = None) -> None:
    """Do again a change that was taken back.

    Example: reverse-wordle group redo family
    """
    for note in undoing.redo(name, change)[1]:
        say(note)


@app.command()
def correct(
    name: Name,
    day: Annotated[str, option("The share's day.", "--day", "-d", metavar="DAY")],
    player: Annotated[str | None, option("Its player.", metavar="NAME")] = None,
    number: Annotated[int | None, option("Or its number in show --day.", min=1, metavar="N")] = None,
    to_player: ToPlayer = None,
    to_day: Annotated[str | None, option("Move it to this day.", metavar="DAY")] = None,
    grid: Annotated[str | None, option("Its grid.", metavar="'bybbg ggggg'")] = None,
    score: Annotated[str | None, option("A game without a grid: 1 to 6, or X.", metavar="N")] = None,
    swap: Annotated[bool, option("With --to-player: the two exchange their games.", "--swap")] = False,
    also: Annotated[str | None, option("This player had the same grid.", metavar="NAME")] = None,
    remove: Annotated[bool, option("Remove it.", "--remove")] = False,
) -> None:
    """Remove a share, give it another player, day, grid or score, or type one in.

    Example: reverse-wordle group correct family --day today --player Mum --to-day yesterday
    """
    which = Which(day, player, number)
    correction = Correction(to_player, to_day, grid, score, also, swap)
    if remove == any(each is not None for each in (to_player, to_day, grid, score, also)):
        raise typer.BadParameter(
            "Give either --remove, --also, or some of --to-player, --to-day, --grid and --score."
        )
    if remove:
        say(mend(name, lambda tables: corrections.remove(tables, which)))
    else:
        say(mend(name, lambda tables: corrections.correct(tables, which, correction)))


@app.command()
def rename(name: Name, old: str, new: str) -> None:
    """Rename a player. Shares under the old name stay theirs.

    Example: reverse-wordle group rename family "+1 555 0100" Mum
    """
    say(mend(name, lambda tables: corrections.rename(tables, old, new)))


@app.command()
def merge(name: Name, other: str, into: str) -> None:
    """Make two players one, under the second name.

    Example: reverse-wordle group merge family "+1 555 0100" Mum
    """
    say(mend(name, lambda tables: corrections.merge(tables, other, into)[1]))


@app.command()
def forget(
    name: Name,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="The player to erase.")] = None,
    day: Day = None,
) -> None:
    """Erase a player or a day for good. It cannot be undone.

    Example: reverse-wordle group forget family --day yesterday
    """
    if (player is None) == (day is None):
        raise typer.BadParameter("Give either --player or --day.")
    say(mend(name, lambda tables: corrections.forget(tables, player, day)[1]))


@app.command()
def remember(name: Name, player: Annotated[str | None, typer.Argument()] = None, day: Day = None) -> None:
    """Ask a forgotten player or day back.

    Example: reverse-wordle group remember family Mum
    """
    if (player is None) == (day is None):
        raise typer.BadParameter("Give either a player or --day.")
    say(mend(name, lambda tables: corrections.remember(tables, player, day)))


@app.command()
def export(
    name: Name, csv: Annotated[bool, option("Print only the shares, as CSV.", "--csv")] = False
) -> None:
    """Print a whole group as JSON, which import reads back.

    Example: reverse-wordle group export family > family.json
    """
    print(reverse_wordle.find_group(name).export(csv=csv), end="")


@app.command("import")
def import_group(
    file: Annotated[str, typer.Argument(help="What export printed; - is stdin.")],
    name: Annotated[str | None, typer.Option(metavar="GROUP", help="Another name for it.")] = None,
    game: GameName = None,
) -> None:
    """Add an exported group, whole or not at all.

    Example: reverse-wordle group import family.json
    """
    show_table(reverse_wordle.import_group(file, name=name, game=game).table())


@app.command()
def delete(name: Name) -> None:
    """Delete a group for good.

    Example: reverse-wordle group delete family
    """
    say(corrections.delete(name))
