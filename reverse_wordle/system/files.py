"""Writing a user's file so that a failure leaves the old one whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex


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
