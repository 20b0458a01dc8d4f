"""The top-level help leads with what players use, and every command can still be found."""

import re

import typer

from reverse_wordle.cli import build_app

COMMANDS = typer.main.get_command(build_app()).commands


def test_the_help_describes_what_players_use_and_only_names_the_rest(run):
    described, named = run("--help").stdout.split("For strangers' posts:")
    assert described.index("Every day") < described.index("Your group")
    assert "Rank the players" in described and "Refit" not in described + named
    assert {"evaluate", "fit", "harvest"} <= set(re.findall(r"\w+", named))
    assert set(COMMANDS) <= set(re.findall(r"\w+", described + named))


def test_a_command_that_is_only_named_has_its_own_help(run):
    assert "Refit the player model" in run("fit", "--help").stdout


def test_the_shell_completes_a_command_that_is_only_named(run):
    asked = {"_REVERSE_WORDLE_COMPLETE": "complete_bash", "COMP_WORDS": "reverse-wordle e", "COMP_CWORD": "1"}
    assert sorted(run(**asked).stdout.split()) == ["eliminate", "evaluate"]
