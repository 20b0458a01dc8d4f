"""The manual stays true: its examples run, and it misses no command, route or field."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
import typer
from helpers import json_lines, simulated

import reverse_wordle
from reverse_wordle.cli import build_app
from reverse_wordle.web import routes, routing  # noqa: F401 (it adds the routes)

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
}
README, MANUAL = PAGES[ROOT / "README.md"], "\n".join(PAGES.values())
REFERENCE = PAGES[ROOT / "docs" / "interfaces.md"]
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


def table_rows(text):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines() if line[:1] == "|"]


def names_in(text):
    return set(re.findall(r"`(\w+)`", text))


def test_every_field_of_a_verdict_is_in_the_reference(run):
    (verdict,) = json_lines(run("guess", "--day", 212, "--explain", "--json"))
    section = REFERENCE.split("### A verdict")[1].split("\n#")[0]
    assert set(verdict) - names_in(section) == set()


@pytest.mark.parametrize("path", routing.ROUTES)
def test_a_route_has_a_row_with_its_request_fields(path):
    """A name in bold stands for the fields of the set that has this name."""
    fields_by_heading = {heading: fields for heading, fields, *_ in table_rows(REFERENCE)}
    body = routing.ROUTES[path].body
    route = f"`{'POST' if body else 'GET'} {path}`"
    rows = [fields for heading, fields in fields_by_heading.items() if route in heading]
    assert len(rows) == 1, f"{route} needs one row in docs/interfaces.md"
    sets = re.findall(r"\*\*.+?\*\*", rows[0]) + (["**every POST**"] if body else [])
    documented = names_in(" ".join([rows[0], *(fields_by_heading[name] for name in sets)]))
    assert documented == set(body.model_fields if body else ())


def test_every_route_in_the_manual_exists():
    assert set(re.findall(r"/api/[\w/]+", MANUAL)) - set(routing.ROUTES) == set()


def test_the_settings_in_the_reference_are_accepted(run, tmp_path):
    (tmp_path / "config.toml").write_text(blocks("toml", REFERENCE)[0], encoding="utf-8")
    result = run("sources", "--json", REVERSE_WORDLE_HOME=str(tmp_path))
    assert (result.returncode, result.stderr) == (0, "")
    assert "mastodon" in [each["source"] for each in json_lines(result) if each["set_up"]]


def test_the_game_in_the_reference_can_be_played(run, tmp_path):
    (tmp_path / "nl.toml").write_text(blocks("toml", REFERENCE)[1], encoding="utf-8")
    (tmp_path / "nl.txt").write_text("appel\nfiets\nmolen\n", encoding="utf-8")
    (share,) = json_lines(run("grids", "--game", "nl.toml", "--json", stdin="Woordle 318 2/6\nbybbg\nggggg"))
    assert (share["day"], share["rows"]) == (318, ["bybbg", "ggggg"])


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


def test_links_lead_somewhere():
    changelog = ROOT / "CHANGELOG.md"
    for path, text in [*PAGES.items(), (changelog, changelog.read_text(encoding="utf-8"))]:
        for target, heading in re.findall(r"""(?:\]\(|src=")([\w./-]*)#?([\w-]*)[)"]""", text):
            linked = (path.parent / target).resolve() if target else path
            assert linked.exists(), target
            assert (
                not heading
                or f"# {heading.replace('-', ' ')}\n" in linked.read_text(encoding="utf-8").lower()
            ), f"{path.name} links to {target}#{heading}"
