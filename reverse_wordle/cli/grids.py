"""`reverse-wordle grids`"""

from collections import Counter
from dataclasses import replace

from harvest.errors import printable
from harvest.reading import Reading, tally
from harvest.share import header, squares
from reverse_wordle.cli.options import Day, Files, GameName, InputFormat, Json
from reverse_wordle.cli.stdin import reading_for
from reverse_wordle.cli.terminal import print_json, warn
from reverse_wordle.groups.storage import game_of


def grids(
    files: Files = None,
    day: Day = None,
    format: InputFormat = None,
    game: GameName = None,
    as_json: Json = False,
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
    for problem in reading.problems:
        warn(problem)
    skipped = f"; skipped {tally(reading.skipped)}" if reading.skipped else ""
    warn(f"Read {len(reading.shares):,} from {reading.title}{skipped}.")
