import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("quick")

COMMAND = [sys.executable, "-m", "reverse_wordle"]
REAL_DATA = Path(os.environ.get("REVERSE_WORDLE_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def home(tmp_path, compiled, monkeypatch):
    """A home of the test's own, which shares only the compiled kernels."""
    for name in [
        name for name in os.environ if name.startswith(("REVERSE_WORDLE_", "X_", "BLUESKY_", "MASTODON_"))
    ]:
        monkeypatch.delenv(name)
    folder = tmp_path / "home"
    folder.mkdir()
    (folder / "cache").symlink_to(compiled)
    monkeypatch.setenv("REVERSE_WORDLE_HOME", str(folder))
    return folder


@pytest.fixture
def real_data():
    if not REAL_DATA.is_dir():
        pytest.skip("the real posts are other people's and are not here; set REVERSE_WORDLE_TEST_DATA")
    return REAL_DATA


@pytest.fixture
def run(tmp_path):
    """Run the real command in the test's folder."""

    def run(*arguments, stdin="", **env):
        return subprocess.run(
            [*COMMAND, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | env,
            timeout=300,
        )

    return run


@pytest.fixture(scope="session")
def site(tmp_path_factory, compiled):
    """The real `serve` command on a free port. Its `folder` is both its home and where it runs."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "cache").symlink_to(compiled)
    with subprocess.Popen(
        [*COMMAND, "serve", "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        cwd=folder,
        env=os.environ | {"REVERSE_WORDLE_HOME": str(folder)},
    ) as server:
        try:
            yield SimpleNamespace(url=server.stdout.readline().split()[2], folder=folder)
        finally:
            server.terminate()
        assert "Traceback" not in server.communicate(timeout=60)[0]
