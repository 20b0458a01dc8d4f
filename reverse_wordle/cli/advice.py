"""What somebody at the command line can do about a message. The library itself names no flags."""

import shlex

from harvest.errors import Note, Topic

_CORRECT = "reverse-wordle group correct {group} --day {day} --player {player}"
_ADVICE: dict[Topic | None, str] = {
    "address": "Try another --port or --host.",
    "bad answers": "Check --answers.",
    "crowd": "Use --no-group for a crowd.",
    "description": "Give it with --game.",
    "force": "Use --force if it was the answer.",
    "forgotten": "To ask them back, run: reverse-wordle group remember {group} {player}",
    "forgotten day": "To take it in again, run: reverse-wordle group remember {group} --day {day}",
    "game assumed": "For another, use --game.",
    "guessed words": "For each, run: reverse-wordle answer {day} --nyt (or its word in place of --nyt)",
    "has a game": "To exchange the two, add --swap. Or remove that one first.",
    "in the way": "To take that back first, run: reverse-wordle group undo {group} --change {change}",
    "late": "Use --late to count them.",
    "language": "If so, name it with --game.",
    "low threshold": "Try --frequency-threshold {threshold}.",
    "merge": "If so, run: reverse-wordle group merge {group} {other} {into}",
    "missing day": "Try --day {day} or --all-days.",
    "namesakes": "If that is wrong, see: reverse-wordle group correct --help",
    "new name": "To show that name, run: reverse-wordle group rename {group} {player} {name}",
    "no answer": "Give it with --answer.",
    "no card": "Check --day and --method.",
    "no day": "Add --day today, or another day.",
    "no folds": "Make them with: reverse-wordle fit DATA --folds",
    "no posts": "Name a file of shares, or run: reverse-wordle harvest --day {day} --game {game}",
    "no seal": "`reverse-wordle guess --card` makes one.",
    "no weights": "Run: reverse-wordle train",
    "not an export": "For a chat, use guess --group.",
    "other days": "Use --day or --all-days for others.",
    "other game": "For those, use --game {game}.",
    "other method": "Try --method likelihood.",
    "rare patterns": "Lower --frequency-threshold, or add grids.",
    "record answers": "Enter one with: reverse-wordle answer DAY WORD",
    "reveal": "Add --reveal to open it all the same.",
    "second grid": f"To count the other, run: {_CORRECT} --grid {{grid}}",
    "second score": f"To count the other, run: {_CORRECT} --score {{score}}",
    "set aside": "If they are two people, run: reverse-wordle group undo {group} --change {change}",
    "sizes": "Try smaller --sizes.",
    "talk": f"If it was their game, run: {_CORRECT} --score {{score}}",
    "tie": f"If so, run: {_CORRECT} --also NAME",
    "tie unnamed": "If so, add theirs with: reverse-wordle group correct {group} --day {day} --also NAME",
    "undone": "To do it again, run: reverse-wordle group redo {group} --change {change}",
    "unknown answers": "To fetch them, run: reverse-wordle answer --nyt",
    "unread words": "Type what is missing after the file's name.",
    "weak patterns": "Lower --score-threshold.",
    "which change": "They are listed by: reverse-wordle group changes {group}",
    "whose words": "Use --group and --player.",
    "which share": "Use --player or --number; `reverse-wordle group show` with --day lists them.",
}


def with_advice(note: str | Note) -> str:
    if isinstance(note, str) or note.topic not in _ADVICE:
        return str(note)
    details = {name: shlex.quote(str(value)) for name, value in note.details().items()}
    return f"{note} {_ADVICE[note.topic].format(**details)}"
