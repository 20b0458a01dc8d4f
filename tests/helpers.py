import json

from harvest.share import Share, render


def share(day, rows="bybbg ggggg", hard=False, player=None):
    return Share(day, tuple(rows.split()), hard, player)


def post(day, rows="bybbg ggggg", hard=False):
    return render(share(day, rows, hard))


def json_lines(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def refusal(result):
    """The one line with which a command refused its input."""
    assert result.returncode == 1, result.stderr
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    return line
