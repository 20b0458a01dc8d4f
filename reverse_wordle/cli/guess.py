"""`reverse-wordle guess`"""

import shlex
from enum import StrEnum
from typing import Annotated, Any

import typer

import reverse_wordle
from harvest.errors import InputError
from harvest.games import ENGLISH, Game
from harvest.share import Reading
from reverse_wordle.cli.harvest import BaseUrl, Sources, checked
from reverse_wordle.cli.options import (
    AllDays,
    Answers,
    Day,
    Files,
    GameName,
    GroupName,
    InputFormat,
    Json,
    ModelFile,
    NoGroup,
    NoHistory,
    NoSpoilers,
    Openers,
    Played,
    Prior,
    PriorName,
    Top,
    Words,
    group_of,
)
from reverse_wordle.cli.report import show_in_brief, show_verdict
from reverse_wordle.cli.stdin import given_reading
from reverse_wordle.cli.terminal import print_json, say, warn
from reverse_wordle.daily.plan import Plan
from reverse_wordle.game.patterns import DEFAULT_SCORE_THRESHOLD
from reverse_wordle.groups.games import game_of
from reverse_wordle.present.notation import parse_openers, parse_turns
from reverse_wordle.present.phrases import agreement, hidden_summary
from reverse_wordle.present.spoilers import HINTS, Disclosure
from reverse_wordle.verdict import Verdict

_ELIMINATOR = "Eliminator"


class Method(StrEnum):
    likelihood = "likelihood"
    eliminate = "eliminate"


def guess(
    files: Files = None,
    day: Day = None,
    all_days: AllDays = False,
    format: InputFormat = None,
    method: Annotated[Method, typer.Option(help="How to find the answer.")] = Method.likelihood,
    top: Top = None,
    words: Words = None,
    game: GameName = None,
    group: GroupName = None,
    no_group: NoGroup = False,
    no_history: NoHistory = False,
    model: ModelFile = None,
    prior: Prior = PriorName.fitted,
    explain: Annotated[bool, typer.Option("--explain", help="Show the evidence.")] = False,
    as_json: Json = False,
    no_spoilers: NoSpoilers = False,
    reveal: Annotated[
        bool,
        typer.Option(
            "--reveal", help="Print the word, even with --hint or --check.", rich_help_panel="Spoilers"
        ),
    ] = False,
    hint: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=HINTS,
            metavar="N",
            help="Show N hints; the last is the word.",
            rich_help_panel="Spoilers",
        ),
    ] = None,
    check: Annotated[
        str | None,
        typer.Option(metavar="WORD", help="Say only whether we agree.", rich_help_panel="Spoilers"),
    ] = None,
    card: Annotated[
        bool,
        typer.Option(
            "--card",
            help="Print a few lines to post, with the word under a seal.",
            rich_help_panel="Spoilers",
        ),
    ] = False,
    opener: Openers = None,
    answers: Answers = None,
    played: Played = None,
    source: Sources = None,
    base_url: BaseUrl = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Open no connection.", rich_help_panel="Sources")
    ] = False,
    frequency_threshold: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="Trust a pattern seen in this many grids.",
            show_default="5, more for many grids",
            rich_help_panel=_ELIMINATOR,
        ),
    ] = None,
    score_threshold: Annotated[
        int,
        typer.Option(
            help="Use patterns that score this much: grey -2, yellow +2, green +3.",
            rich_help_panel=_ELIMINATOR,
        ),
    ] = DEFAULT_SCORE_THRESHOLD,
) -> None:
    """Name the day's answer from shared grids.

    Example: reverse-wordle guess chat.txt --group family
    """
    if all_days and (day is not None or played):
        raise typer.BadParameter("It goes with neither --day nor --played.", param_hint="--all-days")
    if source and (offline or files or group):
        raise typer.BadParameter("It goes with no file, --group or --offline.", param_hint="--source")
    if card and (all_days or explain or reveal or hint or check):
        raise typer.BadParameter("It is of one day, and shows nothing else.", param_hint="--card")
    group = None if source else group_of(group, no_group)
    played_game = game_of(game, group)
    wanted = played_game.day(day)
    reading = (
        None if source else given_reading(files, format, played_game, prompt=wanted is None and not all_days)
    )
    if reading is None and group is None:
        reading = _stored(wanted, played_game, all_days, None if offline else Plan(source or (), base_url))
    disclosure = Disclosure(explain, no_spoilers, hint, check, reveal)
    shared: dict[str, Any] = {
        "method": method.value,
        "top": top,
        "words": words,
        "game": played_game,
        "group": group,
        "history": not no_history,
        "model": model,
        "prior": prior.value,
        "openers": parse_openers(opener),
        "answers": answers or None,
        "frequency_threshold": frequency_threshold,
        "score_threshold": score_threshold,
    }

    def show(verdict: Verdict) -> None:
        if card:
            _show_card(verdict, played_game, group, as_json)
        elif as_json:
            print_json(disclosure.fields(verdict))
        else:
            _show(
                verdict,
                disclosure,
                top,
                in_brief=all_days and verdict.method == "likelihood" and not (explain or top),
            )
        for note in verdict.notes:
            warn(note)

    if no_spoilers and hint == HINTS:
        warn(f"Hint {HINTS} is the word, which --no-spoilers keeps hidden.")
    if all_days:
        if reading and reading.is_simulated:
            warn("These posts are simulated.")
        for note in reverse_wordle.guess_all(reading, each=show, **shared).notes:
            warn(note)
        return
    verdict = reverse_wordle.guess(reading, day=wanted, played=parse_turns(played), **shared)
    show(verdict)
    if not verdict.candidates:
        raise InputError("These grids fit no word. They may be from another game, or made up.")


def _show(verdict: Verdict, disclosure: Disclosure, top: int | None, *, in_brief: bool) -> None:
    asked = disclosure.asked(verdict)
    if "agrees" in asked:
        say(agreement(verdict, asked["agrees"]))
    elif disclosure.hides:
        say(hidden_summary(verdict))
    for number, text in enumerate(asked.get("hints", []), 1):
        say(f"Hint {number}: {text}")
    if disclosure.hides:
        return
    if in_brief:
        show_in_brief(verdict)
    else:
        show_verdict(verdict, top=top, explain=disclosure.explain)


def _show_card(verdict: Verdict, game: Game, group: str | None, as_json: bool) -> None:
    if not verdict.candidates:
        return
    card = reverse_wordle.card(verdict, group=group)
    if as_json:
        print_json(
            verdict.as_json(hidden=True)
            | {"card": card.text, "seal": card.seal, "key": None if group else card.key}
        )
    else:
        print(card.text)
    opener = (
        ["--group", group] if group else [card.seal, card.key, *["--game", game.choice] * (game != ENGLISH)]
    )
    command = shlex.join(["reverse-wordle", "unseal", *opener, "--day", str(verdict.day)])
    warn(f"{'Later' if group else 'Keep this line. Later'}, open the seal with: {command}")


def _stored(day: int | None, game: Game, all_days: bool, plan: Plan | None) -> Reading:
    from reverse_wordle.daily.sample import SAMPLE_DAY
    from reverse_wordle.daily.stored import archived, stored_reading

    if plan and plan.sources:
        return stored_reading(game.calendar.today() if day is None else day, game, checked(plan))
    if day is not None:
        return stored_reading(day, game, plan)
    if all_days and (reading := archived(None, game)).shares:
        return reading
    raise InputError(f"No input. Name a file, pipe some grids in, or try --day {SAMPLE_DAY} for a sample.")
