import io
import os
import re
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from reverse_wordle import cli
from reverse_wordle.system import cache, progress

os.environ["REVERSE_WORDLE_NYT_FETCH"] = "false"  # tests that fetch bring a server of their own
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("quick")

COMMAND = [sys.executable, "-m", "reverse_wordle"]
REAL_DATA = Path(os.environ.get("REVERSE_WORDLE_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))


@pytest.fixture(scope="session")
def compiled(pytestconfig):
    """One cache for all workers and runs. Its files are named after the code that made them."""
    return pytestconfig.cache.mkdir("compiled")


@pytest.fixture(autouse=True)
def home(tmp_path, compiled, monkeypatch):
    """A home of the test's own, which shares only the compiled kernels."""
    for name in [
        name for name in os.environ if name.startswith(("REVERSE_WORDLE_", "X_", "BLUESKY_", "MASTODON_"))
    ]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("REVERSE_WORDLE_NYT_FETCH", "false")
    folder = tmp_path / "home"
    folder.mkdir()
    (folder / "cache").symlink_to(compiled)
    monkeypatch.setenv("REVERSE_WORDLE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    """What a test has to compute must not depend on the tests that ran before it."""
    monkeypatch.setattr(cache.MEMORY, "_values", {})


@pytest.fixture(scope="session")
def real_data():
    if not REAL_DATA.is_dir():
        pytest.skip("the real posts are other people's and are not here; set REVERSE_WORDLE_TEST_DATA")
    return REAL_DATA


@pytest.fixture
def run(tmp_path):
    """Run the command in the test's folder and in this process, which spares a second of imports."""

    def run(*arguments, stdin="", **env):
        out, err, code = io.StringIO(), io.StringIO(), 0
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
            patch.chdir(tmp_path)
            patch.setattr(sys, "argv", ["reverse-wordle", *map(str, arguments)])
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
            for name, value in env.items():
                patch.setenv(name, value)
            try:
                cli.run()
            except SystemExit as exit:
                code = exit.code
            finally:
                progress.listen(progress.Listener())
        # Whichever test comes first would be told of the compiling.
        said = re.sub(r"(?m)^Compiling for this machine.*\n", "", err.getvalue())
        return subprocess.CompletedProcess(arguments, code, out.getvalue(), said)

    return run


@pytest.fixture
def spawn(tmp_path):
    """The same in a process of its own."""

    def spawn(*arguments, stdin="", **env):
        return subprocess.run(
            [*COMMAND, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | env,
            timeout=300,
        )

    return spawn


@pytest.fixture(scope="session")
def serving(tmp_path_factory, compiled):
    """The real `serve` command on a free port. Its `folder` is both its home and where it runs."""

    @contextmanager
    def serving(*flags):
        folder = tmp_path_factory.mktemp("site")
        (folder / "cache").symlink_to(compiled)
        with subprocess.Popen(
            [*COMMAND, "serve", "--port", "0", *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=folder,
            env=os.environ | {"REVERSE_WORDLE_HOME": str(folder)},
        ) as server:
            try:
                url = server.stdout.readline().split()[2]
                yield SimpleNamespace(url=url, folder=folder, output=server.stdout)
            finally:
                server.terminate()
            output = server.stdout.read()
            assert "Traceback" not in output, output

    return serving


@pytest.fixture(scope="session")
def site(serving):
    """One that stores nothing."""
    with serving() as site:
        yield site
