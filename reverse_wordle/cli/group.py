"""`reverse-wordle group`"""

from dataclasses import asdict
from typing import Annotated

import typer

import reverse_wordle
from harvest.errors import excerpt
from reverse_wordle.cli.options import Day, GameName, Json
from reverse_wordle.cli.terminal import print_json, say, show_table
from reverse_wordle.display import counted

app = typer.Typer()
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
        for each in groups:
            print_json(asdict(each))
    else:
        show_table(groups.table())


@app.command()
def show(name: Name, as_json: Json = False) -> None:
    """Show a group's days, and its players with their other names.

    Example: reverse-wordle group show family
    """
    found = reverse_wordle.find_group(name)
    if as_json:
        print_json(asdict(found))
    else:
        show_table(found.table())


@app.command()
def rename(name: Name, old: str, new: str) -> None:
    """Rename a player. Shares under the old name stay theirs.

    Example: reverse-wordle group rename family "+1 555 0100" Mum
    """
    reverse_wordle.find_group(name).rename_player(old, new)
    say(f"{excerpt(old)} is now {excerpt(new)}.")


@app.command()
def merge(name: Name, other: str, into: str) -> None:
    """Make two players one, under the second name.

    Example: reverse-wordle group merge family "+1 555 0100" Mum
    """
    reverse_wordle.find_group(name).merge_players(other, into)
    say(f"{excerpt(other)} is now {excerpt(into)}.")


@app.command()
def forget(
    name: Name,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="The player to erase.")] = None,
    day: Day = None,
) -> None:
    """Erase a player or a day for good.

    Example: reverse-wordle group forget family --day yesterday
    """
    if (player is None) == (day is None):
        raise typer.BadParameter("Give either --player or --day.")
    found = reverse_wordle.find_group(name)
    erased = found.forget_player(player or "") if day is None else found.forget_day(day)
    say(f"Erased {counted(erased, 'share')}.")


@app.command()
def export(
    name: Name, csv: Annotated[bool, typer.Option("--csv", help="Print only the shares, as CSV.")] = False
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
    found = reverse_wordle.find_group(name)
    found.delete()
    say(f"Deleted the group {excerpt(found.name)}, with {counted(found.shares, 'share')}.")
