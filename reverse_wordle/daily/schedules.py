"""Ready-made schedules for the daily run."""

import os
import shlex
import sys
from datetime import time
from pathlib import Path

from harvest.variables import variable

_SECRETS = ("bluesky_handle", "bluesky_app_password", "discord_webhook", "slack_webhook")
_COMMAND = [sys.executable, "-m", "reverse_wordle", "daily"]


def _environment() -> list[str]:
    home = os.environ.get("REVERSE_WORDLE_HOME")
    return [f"REVERSE_WORDLE_HOME={Path(home).expanduser().absolute()}"] if home else []


def crontab(at: time) -> str:
    command = shlex.join(["env", *_environment(), *_COMMAND] if _environment() else _COMMAND)
    return f"{at.minute} {at.hour} * * * " + command.replace("%", r"\%")


def systemd(at: time) -> str:
    def quoted(word: str) -> str:
        return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'

    environment = "".join(f"Environment={quoted(setting)}\n" for setting in _environment())
    return f"""\
# ~/.config/systemd/user/reverse-wordle.service
[Unit]
Description=Infer today's Wordle answer

[Service]
Type=oneshot
{environment}ExecStart={" ".join(map(quoted, _COMMAND))}

# ~/.config/systemd/user/reverse-wordle.timer
[Unit]
Description=Run reverse-wordle daily

[Timer]
OnCalendar=*-*-* {at:%H:%M}:00
Persistent=true

[Install]
WantedBy=timers.target

# Then: systemctl --user enable --now reverse-wordle.timer"""


def github(at: time) -> str:
    secrets = "".join(f"\n          {name}: ${{{{ secrets.{name} }}}}" for name in map(variable, _SECRETS))
    return f"""\
# .github/workflows/daily.yml, in your copy of the reverse-wordle repository. The time is UTC.
name: daily
on:
  schedule:
    - cron: "{at.minute} {at.hour} * * *"
  workflow_dispatch:
concurrency: daily
permissions:
  contents: read
jobs:
  daily:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install .
      # A cache entry cannot change, so each run restores the newest and saves its own.
      - uses: actions/cache/restore@v4
        with:
          path: .reverse-wordle/archive.sqlite
          key: archive-${{{{ github.run_id }}}}-${{{{ github.run_attempt }}}}
          restore-keys: archive-
      - run: reverse-wordle daily
        env:
          REVERSE_WORDLE_HOME: .reverse-wordle{secrets}
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: .reverse-wordle/archive.sqlite
          key: archive-${{{{ github.run_id }}}}-${{{{ github.run_attempt }}}}"""
