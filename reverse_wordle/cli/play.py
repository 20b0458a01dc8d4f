"""`reverse-wordle play`, `bench` and `train`"""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from harvest.games import Game
from harvest.share import MAX_ROWS, Share, render
from reverse_wordle.cli import options as flag
from reverse_wordle.cli.options import needing_extra, option
from reverse_wordle.cli.terminal import bar, print_json, say, show_columns, warn
from reverse_wordle.groups.storage import game_of
from reverse_wordle.play.presets import PRESETS
from reverse_wordle.system.paths import weights_file
from reverse_wordle.system.settings import user_settings

Strategies = Annotated[list[str] | None, option("By default all but optimal and neural.", metavar="NAME")]
Opener = Annotated[str | None, option("The first guess.", metavar="WORD", show_default="the strategy's")]


def play(
    word: Annotated[str | None, option("The answer.", "--word", "--answer", "-w", metavar="WORD")] = None,
    count: Annotated[int, option("How many games.", "--count", "-c", "-n", min=1, max=100_000)] = 1,
    sequential: Annotated[bool, option("Take the answers in alphabetical order.", "--sequential")] = False,
    silent: Annotated[bool, option("Print no games.", "--silent")] = False,
    print_stats: Annotated[bool, option("Print a summary and a histogram.", "--print-stats")] = False,
    strategy: flag.StrategyName = "entropy",
    weights: flag.Weights = None,
    opener: Opener = None,
    hard: flag.Hard = False,
    seed: Annotated[int | None, option("The same seed plays the same words.", min=0, max=2**63 - 1)] = None,
    words: flag.Words = None,
    game: flag.GameName = None,
    votee: Annotated[bool, option("Play the Votee API: --word, --daily, or by --seed.", "--votee")] = False,
    daily: Annotated[bool, typer.Option("--daily", help="With --votee, its word of the day.")] = False,
    base_url: Annotated[str | None, typer.Option(metavar="URL", help="Another address for --votee.")] = None,
    as_json: flag.Json = False,
) -> None:
    """Let a strategy play, and print its shareable grid.

    Example: reverse-wordle play --word shire
    """
    from reverse_wordle.engine.game.words import load_words
    from reverse_wordle.play import self_play
    from reverse_wordle.play.state import start_state
    from reverse_wordle.play.strategies import strategy_named

    if (daily or base_url) and not votee:
        raise typer.BadParameter("--daily and --base-url need --votee.")
    if [bool(word), daily, sequential].count(True) > 1:
        raise typer.BadParameter("Choose one of --word, --daily and --sequential.")
    if votee and (hard or sequential):
        raise typer.BadParameter("It goes with neither --hard nor --sequential.", param_hint="--votee")
    listed = load_words(words, game_of(game))
    listed = listed.including(word) if word and not votee else listed
    start = start_state(listed, hard=hard)
    choose = strategy_named(strategy, weights)
    if votee:
        from reverse_wordle.play.votee import Votee, votee_bot, votee_games

        client = Votee(base_url, user_settings().timeout)
        bot = votee_bot(choose, start, opener)
        played = votee_games(client, bot, count, word=word, daily=daily, seed=seed)
    else:
        answers = self_play.answers_to_play(start.words, count, word=word, sequential=sequential, seed=seed)
        played = self_play.own_games(choose, start, opener, answers)
    games = []
    shown_as = replace(listed.game, headers=("Votee {day} {score}/6",)) if votee else listed.game
    for turns in played:
        games.append(turns)
        if not silent:
            _show_game(self_play.game_fields(turns), hard, shown_as, as_json)
    if print_stats:
        _show_statistics(self_play.statistics(games), as_json)


def _show_game(fields: dict[str, Any], hard: bool, game: Game, as_json: bool) -> None:
    if as_json:
        print_json(fields)
    else:
        say(" → ".join(fields["guesses"]), "dim")
        print(render(Share(None, fields["rows"][:MAX_ROWS], hard), game=game), end="\n\n")


def _show_statistics(summary: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(summary)
        return
    totals = "Games {games:,}, won {wins:,}. Guesses: min {min}, max {max}, mean {mean:.3f}"
    say(totals.format(**summary), "bold")
    for length, games in summary["histogram"].items():
        say(f"{length:>2} {games:>6,} {bar(games / summary['games'])}")


def bench(
    strategy: Strategies = None,
    opener: Opener = None,
    hard: flag.Hard = False,
    weights: flag.Weights = None,
    any_word: Annotated[bool, option("Keep the list of answers from the strategy.", "--any-word")] = False,
    as_json: flag.Json = False,
) -> None:
    """Play strategies on all 2,315 original answers, with the 12,972 original guesses.

    Example: reverse-wordle bench --strategy entropy --opener salet
    """
    from reverse_wordle.play import self_play
    from reverse_wordle.play.state import original_state
    from reverse_wordle.play.strategies import STRATEGIES, strategy_named

    names = [name.strip() for each in strategy or () for name in each.split(",")]
    names = names or [name for name in STRATEGIES if name != "optimal"]
    chosen = {name: strategy_named(name, weights) for name in names}
    rows = []
    for name, choose in chosen.items():
        result = self_play.bench(choose, original_state(hard=hard, any_word=any_word), opener)
        if as_json:
            print_json({"strategy": name, **result})
        figures = f"{result['wins'] / result['games']:.2%}", f"{result['mean']:.4f}", f"{result['total']:,}"
        rows.append([name, result["opener"], *figures, str(result["max"]), f"{result['seconds']:.1f}"])
    if not as_json:
        show_columns(["Strategy", "Opener", ">Wins", ">Mean", ">Total", ">Worst", ">Seconds"], rows)


PresetName = StrEnum("PresetName", list(PRESETS))  # type: ignore[misc]


def train(
    preset: Annotated[PresetName, option("The network's shape and schedule.")] = PresetName["base"],
    games: Annotated[int, option("Simulated games to learn from.", min=50, max=1_000_000)] = 40_000,
    epochs: Annotated[int, typer.Option(min=0, max=10_000, help="At most; 0 writes untrained weights.")] = 25,
    minutes: Annotated[float, typer.Option(min=0, help="Start no new epoch after this long.")] = 9,
    out: Annotated[Path | None, option("By default in your data folder.", metavar="FILE")] = None,
    seed: flag.Seed = 0,
) -> None:
    """Train the neural strategy on simulated games.

    Example: reverse-wordle train --preset wide
    """
    with needing_extra("neural"):
        from reverse_wordle.play.training import train_to_file

    path = out or weights_file()
    trained = train_to_file(path, PRESETS[preset], games=games, epochs=epochs, minutes=minutes, seed=seed)
    warn(f"Wrote {path}: epoch {trained.epochs}, held-back loss {trained.loss:.3f}.")
