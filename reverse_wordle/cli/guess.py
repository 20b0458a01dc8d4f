"""`reverse-wordle guess`"""

import shlex
import sys
from enum import StrEnum
from typing import Annotated

import typer

import reverse_wordle
from harvest import variables
from harvest.errors import InputError
from harvest.games import ENGLISH, Game
from harvest.reading import Reading
from harvest.tabular import counted
from reverse_wordle.cli import options as flag
from reverse_wordle.cli.harvest import BaseUrl, Sources, checked
from reverse_wordle.cli.options import PriorName, group_of, option, research, spoiler, strangers
from reverse_wordle.cli.stdin import asked_day, given_reading
from reverse_wordle.cli.terminal import bar, print_json, say, say_lines, show_columns, warn
from reverse_wordle.daily.plan import Plan
from reverse_wordle.engine.game.notation import require_word
from reverse_wordle.engine.game.patterns import DEFAULT_SCORE_THRESHOLD
from reverse_wordle.engine.options import options_among
from reverse_wordle.groups.sources import SAMPLE_DAY, archived, stored_reading
from reverse_wordle.groups.storage import game_of
from reverse_wordle.report import phrases
from reverse_wordle.report.display import percent
from reverse_wordle.report.spoilers import HINTS, Disclosure
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.system.paths import config_file


class Method(StrEnum):
    likelihood = "likelihood"
    eliminate = "eliminate"


Why = Annotated[str | None, option("Why it is not this word, by default the runner-up.", metavar="[WORD]")]
Hint = Annotated[int | None, spoiler("Show N hints; the last is the word.", min=1, max=HINTS, metavar="N")]
Card = Annotated[bool, spoiler("Print a few lines to post, with the word under a seal.", "--card")]
Frequency = Annotated[int | None, research("Eliminate by patterns seen this often.", min=1)]
Score = Annotated[int, research("Eliminate by patterns that score this much.")]
_SURVIVORS_SHOWN = 20


def guess(
    files: flag.Files = None,
    group: flag.GroupName = None,
    no_group: flag.NoGroup = False,
    day: flag.Day = None,
    all_days: flag.AllDays = False,
    game: flag.GameName = None,
    explain: flag.Explain = False,
    why: Why = None,
    as_json: flag.Json = False,
    no_spoilers: flag.NoSpoilers = False,
    hint: Hint = None,
    check: Annotated[str | None, spoiler("Say only whether we agree.", metavar="WORD")] = None,
    card: Card = False,
    reveal: flag.Reveal = False,
    opener: flag.Openers = None,
    answers: flag.Answers = None,
    played: flag.Played = None,
    source: Sources = None,
    base_url: BaseUrl = None,
    offline: Annotated[bool, strangers("Open no connection.", "--offline")] = False,
    format: flag.InputFormat = None,
    top: flag.Top = None,
    words: flag.Words = None,
    no_history: flag.NoHistory = False,
    model: flag.ModelFile = None,
    prior: flag.Prior = PriorName.fitted,
    method: Annotated[Method, research("How to find the answer.")] = Method.likelihood,
    frequency_threshold: Frequency = None,
    score_threshold: Score = DEFAULT_SCORE_THRESHOLD,
) -> None:
    """Name the day's answer from shared grids.

    Example: reverse-wordle guess chat.txt --group family
    """
    if all_days and (day is not None or played):
        raise typer.BadParameter("It goes with neither --day nor --played.", param_hint="--all-days")
    if source and (offline or files or group):
        raise typer.BadParameter("It goes with no file, --group or --offline.", param_hint="--source")
    shows_more = all_days or explain or why is not None or reveal or hint or check
    if card and (shows_more or method == Method.eliminate):
        raise typer.BadParameter("It is one day's probability, and shows nothing else.", param_hint="--card")
    group = None if source else group_of(group, no_group)
    played_game = game_of(game, group)
    wanted = played_game.day(day)
    prompt = wanted is None and not all_days
    reading = None if source else given_reading(files, format, played_game, prompt=prompt)
    if reading is None and group is None:
        reading = _stored(wanted, played_game, all_days, None if offline else Plan(source or (), base_url))
    disclosure = Disclosure(explain, no_spoilers, hint, check, reveal, why)
    asked = options_among(locals())
    asked.update(group=group, game=played_game if game else None)
    for word in check if group else None, why or None:
        if word is not None:  # a slip in it must come out before anything is stored
            require_word(word, played_game, words)

    def show(verdict: Verdict) -> None:
        if card:
            _show_card(verdict, played_game, group, as_json)
        elif as_json:
            print_json(disclosure.fields(verdict))
        else:
            in_brief = all_days and verdict.method == "likelihood" and not (explain or top or why is not None)
            _show(verdict, disclosure, top, in_brief=in_brief)
        warn(*verdict.typed_notes)

    if no_spoilers and hint == HINTS:
        warn(f"Hint {HINTS} is the word, which --no-spoilers keeps hidden.")
    if all_days:
        if reading and reading.is_simulated:
            warn("These posts are simulated.")
        del asked["played"]
        warn(*reverse_wordle.guess_all(reading, each=show, **asked).typed_notes)
        return
    try:
        verdict = reverse_wordle.guess(reading, day=wanted, **asked)
    except InputError as error:
        if error.note.topic != "no day" or not (sys.stdin and sys.stdin.isatty()):
            raise
        verdict = reverse_wordle.guess(reading, day=asked_day(error), **asked)
    show(verdict)
    if not verdict.candidates:
        raise InputError("These grids fit no word. They may be from another game, or made up.")


def _show(verdict: Verdict, disclosure: Disclosure, top: int | None, *, in_brief: bool) -> None:
    asked = disclosure.asked(verdict)
    if "agrees" in asked:
        say(phrases.agreement(verdict, asked["agrees"]))
    elif disclosure.hides:
        say(phrases.hidden_summary(verdict))
    for number, text in enumerate(asked.get("hints", []), 1):
        say(f"Hint {number}: {text}")
    if disclosure.hides:
        if disclosure.why is not None:
            warn("The reasons would give the word away, so they stay hidden too.")
    elif in_brief:
        say(phrases.in_brief(verdict), "green" if verdict.is_believed else "yellow")
    else:
        show_verdict(verdict, top=top, explain=disclosure.explain, why=disclosure.why)


def show_verdict(
    verdict: Verdict, *, top: int | None = None, explain: bool = False, why: str | None = None
) -> None:
    """The result comes first. How we came by it is shown only with `explain`."""
    is_weighed = verdict.method == "likelihood"
    say_lines([phrases.outcome(verdict)])
    if is_weighed:
        _show_ranking(verdict, top)
    say_lines(phrases.input_lines(verdict, explain=explain))
    if not is_weighed:
        most = top or _SURVIVORS_SHOWN
        say_lines(phrases.step_lines(verdict.steps if explain else []))
        say_lines(phrases.survivor_lines(verdict, most))
        if verdict.remaining > most:
            say(f"and {verdict.remaining - most:,} more (--top {verdict.remaining} lists all)", "dim")
    elif explain:
        say_lines(phrases.story_lines(verdict))
        if fakes := verdict.fakes:
            say()
            say(f"Judged fake, or of another word: {counted(len(fakes), 'grid')}. --json lists them.", "dim")
    if verdict.candidates and (why is not None or (explain and is_weighed)):
        say_lines(phrases.why_lines(verdict, why))


def _show_ranking(verdict: Verdict, top: int | None) -> None:
    shown = verdict.masked().candidates if top else phrases.worth_listing(verdict)
    rows = [
        (str(place), each.word, percent(each.probability), bar(each.probability or 0))
        for place, each in enumerate(shown, 1)
    ]
    if rows:
        show_columns([">#", "Word", ">Probability", ""], rows, has_bars=True)
        say_lines(phrases.remainder(verdict, shown))


def _show_card(verdict: Verdict, game: Game, group: str | None, as_json: bool) -> None:
    if not verdict.candidates:
        return
    card = reverse_wordle.card(verdict, group=group)
    if as_json:
        fields = {"card": card.text, "seal": card.seal, "key": None if group else card.key}
        print_json(verdict.as_json(hidden=True) | fields)
    else:
        print(card.text)
    opener = ["--group", group] if group else [card.seal, card.key]
    if not group and game != ENGLISH:
        opener += ["--game", game.choice]
    command = shlex.join(["reverse-wordle", "unseal", *opener, "--day", str(verdict.day)])
    warn(f"{'Later' if group else 'Keep this line. Later'}, open the seal with: {command}")


def _stored(day: int | None, game: Game, all_days: bool, plan: Plan | None) -> Reading:
    """The archive; then the plan's sources, or the free ones that are set up; then the sample."""
    is_named = bool(plan and plan.sources)
    if day is None and not is_named:
        if all_days and (reading := archived(None, game)).shares:
            return reading
        raise InputError(
            f"No input. Name a file, pipe some grids in, or try --day {SAMPLE_DAY} for a sample."
        )
    day = game.calendar.today() if day is None else day
    is_set_up = config_file().exists() or variables.any_is_set()
    if plan and (is_named or (is_set_up and not archived(day, game).shares)):
        from reverse_wordle.daily.harvesting import fetched_reading

        return fetched_reading(day, checked(plan), game)
    return stored_reading(day, game)
