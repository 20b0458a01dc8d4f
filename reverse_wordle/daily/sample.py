"""The bundled sample: simulated posts for one day."""

from harvest.files.inputs import read
from harvest.share import Reading
from reverse_wordle.system.paths import bundled

SAMPLE_DAY = 212


def sample_text() -> str:
    return bundled("sample.txt").read_text(encoding="utf-8")


def sample_reading() -> Reading:
    return read(sample_text(), "the bundled sample")
