"""Where the bundled data lies, where a user's files go, and writing those safely."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

from platformdirs import user_cache_path, user_config_path, user_data_path

_APP = "reverse-wordle"
_PACKAGE = Path(__file__).parents[1]


def bundled(name: str) -> Path:
    """A file of data/, which is inside the package once installed and beside it in a checkout."""
    installed = _PACKAGE / "data"
    return (installed if installed.is_dir() else _PACKAGE.parent / "data") / name


def _home() -> Path | None:
    home = os.environ.get("REVERSE_WORDLE_HOME")
    return Path(home).expanduser() if home else None


def cache_folder() -> Path:
    if home := _home():
        return home / "cache"
    return user_cache_path(_APP, appauthor=False)


def _data_folder() -> Path:
    return _home() or user_data_path(_APP, appauthor=False)


def archive_file() -> Path:
    return _data_folder() / "archive.sqlite"


def login_file() -> Path:
    return _data_folder() / "bluesky-session.json"


def weights_file() -> Path:
    return _data_folder() / "neural.npz"


def config_file() -> Path:
    return (_home() or user_config_path(_APP, appauthor=False)) / "config.toml"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, with the same ending. It takes the file's place if all goes well."""
    target = path.resolve()
    draft = target.with_name(f".{token_hex(4)}{target.suffix}")
    try:
        yield draft
        draft.replace(target)
    except OSError as error:
        error.filename, error.filename2 = str(path), None  # the user knows nothing of the draft
        raise
    finally:
        draft.unlink(missing_ok=True)
