import os
import plistlib
import shlex
import subprocess

import pytest
import yaml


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


GH = """#!/bin/sh
case $2 in
list) ls release ;;
create) mkdir release/$3 ;;
view) ls release/$3 ;;
download) mkdir $5 && cp release/$3/* $5 ;;
upload) cp $4 release/$3 ;;
esac"""


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
def test_the_workflow_keeps_the_archive_from_run_to_run(run, tmp_path):
    text = run("schedule", "github").stdout
    assert "60 days" in text and "actions/cache" not in text
    *_, restore, daily, keep = yaml.safe_load(text)["jobs"]["daily"]["steps"]
    folder = daily["env"]["REVERSE_WORDLE_HOME"]
    (tmp_path / "release").mkdir()
    (tmp_path / "gh").write_text(GH)
    (tmp_path / "gh").chmod(0o755)
    work = f"mkdir -p {folder}; echo ran >> {folder}/archive.sqlite"
    script = "\n".join([restore["run"], work, keep["run"], f"rm -r {folder}"])
    for _ in range(2):
        subprocess.run(
            ["bash", "-ec", script], cwd=tmp_path, env={"PATH": f"{tmp_path}:{os.defpath}"}, check=True
        )
    assert (tmp_path / "release/archive/archive.sqlite").read_text() == "ran\nran\n"
