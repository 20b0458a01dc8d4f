"""The manual stays true: its examples run, and it misses no command, route or field."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer
from helpers import json_lines, simulated

import reverse_wordle
from reverse_wordle.cli import build_app
from reverse_wordle.web import bodies, routes, routing  # noqa: F401 (it adds the routes)

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
}
README, MANUAL = PAGES[ROOT / "README.md"], "\n".join(PAGES.values())
TOP = typer.main.get_command(build_app())
COMMANDS = TOP.commands | {
    f"{parent} {name}": each
    for parent in ("archive", "group")
    for name, each in TOP.commands[parent].commands.items()
}
NEED_A_SERVER = ("daily", "serve", "bot")  # these have tests of their own


def blocks(language, text):
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


def examples(text):
    lines = re.findall(r"(?:^|/)reverse-wordle ([^>\n]+)", "".join(blocks("sh", text)), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


@pytest.mark.parametrize(
    "arguments", [each for each in examples(README) if each[0] not in NEED_A_SERVER], ids=" ".join
)
def test_readme_examples_run(run, tmp_path, arguments):
    chat = "\n".join(f"p{number}: {text}" for number, text in enumerate(simulated("cabin", 6)))
    (tmp_path / "chat.txt").write_text(chat, encoding="utf-8")
    if "family" in arguments:
        reverse_wordle.card(reverse_wordle.guess(chat, group="family"), group="family")
    result = run(*arguments)
    assert result.returncode == 0 and result.stdout


def test_the_readme_opens_with_a_real_story(run):
    command, shown = blocks("console", README)[0].split("\n", 1)
    told = run(*command.split()[2:]).stdout
    assert all(part in told for part in shown.split("…\n"))


def test_the_readme_shows_real_output(run, tmp_path, real_data):
    command, shown = blocks("console", README)[1].split("\n", 1)
    shutil.copy(real_data / "day-315.txt", tmp_path)
    assert run(*command.split()[2:]).stdout.split() == shown.split()


@pytest.mark.parametrize("arguments", examples(MANUAL), ids=" ".join)
def test_every_example_parses(arguments):
    words = 2 if " ".join(arguments[:2]) in COMMANDS else 1
    name, rest = " ".join(arguments[:words]), arguments[words:]
    assert COMMANDS[name].make_context(name, rest).args == []


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_in_the_manual_and_has_an_example(name):
    assert f"reverse-wordle {name}" in MANUAL
    assert f"Example: reverse-wordle {name}" in COMMANDS[name].help


def test_every_flag_in_the_manual_exists():
    options = (option for command in [TOP, *COMMANDS.values()] for option in command.params)
    flags = {flag for option in options for flag in option.opts + option.secondary_opts}
    assert set(re.findall(r"`(--[a-z-]+)", MANUAL)) - flags == {"--help"}


def test_routes_and_fields_are_in_the_manual(run):
    (verdict,) = json_lines(run("guess", "--day", 212, "--explain", "--json"))
    models = [
        bodies.GuessBody,
        bodies.ReplayBody,
        bodies.AssistBody,
        bodies.TurnBody,
        bodies.AnswerBody,
        bodies.HistoryBody,
    ]
    models += [bodies.RecapBody, bodies.StandingsBody, bodies.ReviewBody]
    asked = [name for model in models for name in model.model_fields]
    for name in [
        *verdict,
        *asked,
        *routing.ROUTES,
    ]:
        assert f"{name}`" in MANUAL


def test_the_python_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks("pycon", MANUAL))
    examples = doctest.DocTestParser().get_doctest(text, {}, "the manual", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed
    for name in reverse_wordle.__all__:
        assert f"rw.{name}(" in text or name[0].isupper()
        assert f"`{name}" in PAGES[ROOT / "docs" / "python.md"]


@pytest.mark.parametrize("package", ["harvest", "reverse_wordle"])
def test_the_tree_is_as_the_map_says(package):
    for inner in (ROOT / package).glob("*/__init__.py"):
        assert f"{inner.parent.name}/" in PAGES[ROOT / "docs" / "architecture.md"]


def test_one_class_for_each_name():
    sources = [*ROOT.glob("harvest/**/*.py"), *ROOT.glob("reverse_wordle/**/*.py")]
    names = re.findall(
        r"^class ([A-Z]\w*)", "".join(path.read_text("utf-8") for path in sources), re.MULTILINE
    )
    assert len(names) > 100 and [name for name in names if names.count(name) > 1] == []


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target, heading in re.findall(r"\]\(([\w./-]+)#?([\w-]*)\)", text):
            linked = (path.parent / target).resolve()
            assert linked.exists(), target
            assert (
                not heading
                or f"# {heading.replace('-', ' ')}\n" in linked.read_text(encoding="utf-8").lower()
            )
