import os
import plistlib
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

import pytest
import yaml
from servers import http_server


def test_cron_keeps_the_settings_folder(run):
    words = shlex.split(run("schedule", "--at", "6:30", XDG_CONFIG_HOME="/my 100%").stdout)
    assert words[:6] == ["30", "6", "*", "*", "*", "env"] and r"XDG_CONFIG_HOME=/my 100\%" in words


@pytest.mark.parametrize(("flags", "command"), [((), "daily"), (("--bot",), "bot")])
def test_systemd_and_launchd(run, home, flags, command):
    unit = run("schedule", "systemd", *flags).stdout
    for needed in ("After=network-online.target", "Restart=on-failure", "enable-linger", f'"{command}"\n'):
        assert needed in unit
    agent = plistlib.loads(run("schedule", "launchd", *flags).stdout.encode())
    assert agent["ProgramArguments"][-1] == command
    assert agent["EnvironmentVariables"]["REVERSE_WORDLE_HOME"] == str(home)
    assert agent.get("StartCalendarInterval") == (None if flags else {"Hour": 7, "Minute": 17})


GH = """#!/bin/bash
echo >> ../calls
test "$(wc -l < ../calls)" != "$FAILING" || exit 1
case "$1 $2" in
"run list") cat ../successes ;;
"release list") ls ../releases ;;
"release create") mkdir ../releases/$3 ;;
"release view") ls ../releases/$3 ;;
"release download") cp ../releases/$3/$5 $7 ;;
"release upload") cp $4 ../releases/$3 ;;
"release delete-asset") rm ../releases/$3/$4 ;;
*) exit 2 ;;
esac"""


@pytest.fixture
def workflow(run, tmp_path):
    """Runs the steps that keep the archive, against a stand-in for `gh`, around a run that adds a line."""
    if sys.platform != "linux":
        pytest.skip("needs the shell tools of GitHub's runner")
    job = yaml.safe_load(run("schedule", "github").stdout)["jobs"]["daily"]
    steps, folder = (
        {each.get("id"): each.get("run") for each in job["steps"]},
        job["env"]["REVERSE_WORDLE_HOME"],
    )
    (tmp_path / "releases").mkdir()
    (tmp_path / "successes").touch()
    (tmp_path / "gh").write_text(GH)
    (tmp_path / "gh").chmod(0o755)

    def once(line, **env):
        work = f"mkdir -p {folder}; echo {line} >> {folder}/archive.sqlite"
        script = "\n".join([steps["restore"], work, steps["keep"], "echo 1 > ../successes"])
        (tmp_path / "calls").write_text("")
        env |= job["env"] | {"PATH": f"{tmp_path}:{os.defpath}"}
        return subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script], cwd=mkdtemp(dir=tmp_path), env=env, capture_output=True
        )

    return once


def copies(tmp_path):
    return [each.read_text().split() for each in sorted(tmp_path.glob("releases/archive/*"))]


def test_no_failed_call_of_the_workflow_loses_the_archive(workflow, tmp_path):
    (tmp_path / "releases/archive").mkdir()
    (tmp_path / "releases/archive/archive.sqlite").write_text("old\n")  # as earlier workflows named it
    kept = ["old"]
    for failing in range(1, 8):
        for _ in range(2):
            assert workflow("good").returncode == 0
            assert copies(tmp_path)[-1] == [*kept, "good"] and len(copies(tmp_path)) <= 3
            kept += ["good"]
        assert workflow("failed", FAILING=str(failing)).returncode == 1
        assert copies(tmp_path)[-1] in (kept, [*kept, "failed"])
        kept = copies(tmp_path)[-1]


@pytest.mark.parametrize("lost", ["releases/archive/*", "releases/archive"])
def test_a_missing_archive_is_an_error_unless_a_new_one_is_asked_for(workflow, tmp_path, lost):
    assert workflow("first").returncode == 0
    subprocess.run(f"rm -r {lost}", shell=True, cwd=tmp_path, check=True)
    assert b"The archive is gone" in workflow("second").stdout and not copies(tmp_path)
    assert workflow("third", AFRESH="true").returncode == 0 and copies(tmp_path) == [["third"]]


def test_the_repositorys_own_workflow_is_the_printed_one(run):
    text = run("schedule", "github").stdout
    assert text == (Path(__file__).parents[3] / ".github/workflows/daily.yml").read_text()
    assert "daily --publish record" in text and "deploy-pages" in text


def bash(script, folder, tools, **env):
    """As the runner does, with stand-ins for some tools."""
    if sys.platform != "linux":
        pytest.skip("needs the shell tools of GitHub's runner")
    stand_ins = Path(mkdtemp(dir=folder.parent))
    for name, body in tools.items():
        (stand_ins / name).write_text(f"#!/bin/bash\n{body}")
        (stand_ins / name).chmod(0o755)
    env |= {"PATH": f"{stand_ins}:{os.defpath}"}
    return subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script], cwd=folder, env=env, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("fetching", "files"), [('mkdir answers; echo 1,cabin > "$4"', ["answers/us.csv"]), ("exit 1", [])]
)
def test_each_run_makes_a_commit_even_if_the_nyt_fails(run, tmp_path, fetching, files):
    job = yaml.safe_load(run("schedule", "github").stdout)["jobs"]["daily"]
    (step,) = (each["run"] for each in job["steps"] if each.get("id") == "answers")
    (work := tmp_path / "work").mkdir()
    setup = (
        "git init -q; git init -q --bare ../origin; git remote add origin ../origin; echo > archive.sqlite"
    )
    listing = "git -C ../origin ls-tree -r --name-only main > ../listing"
    env = {"ANSWERS": "answers/us.csv", "GITHUB_REF": "refs/heads/main"}
    assert bash(f"{setup}\n{step}\n{listing}", work, {"reverse-wordle": fetching}, **env).returncode == 0
    assert (tmp_path / "listing").read_text().split() == files and "vars.DAILY_RUN" in job["if"]


@pytest.mark.parametrize(
    ("status", "exit_code", "has_record"), [(200, 0, True), (404, 0, False), (403, 1, False)]
)
def test_the_site_is_not_published_without_a_record_that_it_has(tmp_path, status, exit_code, has_record):
    job = yaml.safe_load((Path(__file__).parents[3] / ".github/workflows/pages.yml").read_text())["jobs"][
        "publish"
    ]
    (step,) = (each["run"] for each in job["steps"] if each.get("id") == "carry")
    (work := tmp_path / "work").mkdir()
    with http_server(lambda _: (status, "the record", {})) as host:
        result = bash(step, work, {"gh": f"echo {host.url}"}, RUNNER_TEMP=str(work))
    assert (result.returncode, (work / "site/record/index.html").exists()) == (exit_code, has_record)
