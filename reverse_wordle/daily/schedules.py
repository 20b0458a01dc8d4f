"""Ready-made schedules for the daily run, and services for the bot."""

import os
import plistlib
import re
import shlex
import sys
from collections.abc import Sequence
from datetime import time
from importlib.resources import files
from pathlib import Path

from harvest.variables import variable

_SECRETS = ("bluesky_handle", "bluesky_app_password", "mastodon_token", "discord_webhook", "slack_webhook")
_FOLDERS = ("REVERSE_WORDLE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")
_PROGRAM = [sys.executable, "-m", "reverse_wordle"]
# A user's units cannot see the system's network-online.target, so they also wait for a route.
_NETWORK = "Wants=network-online.target\nAfter=network-online.target"
_WAIT = """ExecStartPre=-timeout 80 sh -c 'until ip route | grep -q ^default; do sleep 2; done'"""
_LINGER = "# So that it runs while you are logged out: loginctl enable-linger"


def _folders() -> dict[str, str]:
    """Schedulers do not pass these on."""
    return {
        name: str(Path(path).expanduser().absolute()) for name in _FOLDERS if (path := os.environ.get(name))
    }


def crontab(at: time, command: Sequence[str]) -> str:
    settings = [f"{name}={path}" for name, path in _folders().items()]
    environment = ["env", *settings] if settings else []
    line = shlex.join([*environment, *_PROGRAM, *command])
    return f"{at.minute} {at.hour} * * * " + line.replace("%", r"\%")


def _execution(command: Sequence[str]) -> str:
    def quoted(word: str) -> str:
        return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'

    environment = "".join(f"Environment={quoted(f'{name}={path}')}\n" for name, path in _folders().items())
    line = " ".join(map(quoted, [*_PROGRAM, *command])).replace("$", "$$")
    return f"{environment}{_WAIT}\nExecStart={line}"


def systemd(at: time, command: Sequence[str]) -> str:
    return f"""\
# ~/.config/systemd/user/reverse-wordle.service
[Unit]
Description=Infer today's Wordle answer
{_NETWORK}
StartLimitIntervalSec=6h
StartLimitBurst=4

[Service]
Type=oneshot
{_execution(command)}
Restart=on-failure
RestartSec=15min

# ~/.config/systemd/user/reverse-wordle.timer
[Unit]
Description=Run reverse-wordle daily

[Timer]
OnCalendar=*-*-* {at:%H:%M}:00
Persistent=true

[Install]
WantedBy=timers.target

# Then: systemctl --user enable --now reverse-wordle.timer
{_LINGER}"""


def systemd_bot() -> str:
    return f"""\
# ~/.config/systemd/user/reverse-wordle-bot.service
[Unit]
Description=The reverse-wordle bot
{_NETWORK}

[Service]
{_execution(["bot"])}
Restart=on-failure
# Discord allows 1,000 logins a day.
RestartSec=5min

[Install]
WantedBy=default.target

# Then: systemctl --user enable --now reverse-wordle-bot.service
{_LINGER}"""


def launchd(at: time, command: Sequence[str]) -> str:
    return _agent(command, {"StartCalendarInterval": {"Hour": at.hour, "Minute": at.minute}})


def launchd_bot() -> str:
    return _agent(["bot"], {"KeepAlive": True, "ThrottleInterval": 300})


def _agent(command: Sequence[str], when: dict[str, object]) -> str:
    label = f"reverse-wordle.{command[0]}"
    log = str(Path.home() / "Library" / "Logs" / f"{label}.log")
    file = f"~/Library/LaunchAgents/{label}.plist"
    agent = {"Label": label, "ProgramArguments": [*_PROGRAM, *command], "EnvironmentVariables": _folders()}
    text = plistlib.dumps(agent | when | {"StandardOutPath": log, "StandardErrorPath": log}).decode()
    return f"{text}<!-- Save as {file}. Then: launchctl bootstrap gui/$UID {file} -->"


def github(at: time, command: Sequence[str]) -> str:
    """The repository's own .github/workflows/daily.yml is this, with the defaults."""
    secrets = (f"          {name}: ${{{{ secrets.{name} }}}}" for name in map(variable, _SECRETS))
    text = (files(__package__) / "workflow.yml").read_text(encoding="utf-8").rstrip()
    blanks = {"CRON": f"{at.minute} {at.hour}", "COMMAND": shlex.join(command), "SECRETS": "\n".join(secrets)}
    return re.sub(r"<<([A-Z]+)>>", lambda blank: blanks[blank[1]], text)
