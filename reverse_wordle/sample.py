"""The bundled sample: simulated posts for one day."""

from harvest.files import read_files
from harvest.share import Reading
from reverse_wordle.paths import bundled

SAMPLE_DAY = 212


def sample_reading() -> Reading:
    reading = read_files([str(bundled("sample.txt"))])
    reading.source = "the bundled sample"
    return reading
