"""Regenerate data/history.tsv: python scripts/build_history.py DATA/answers.csv"""

import sys
from pathlib import Path

from reverse_wordle.engine.game.answer_files import read_answers
from reverse_wordle.engine.model.prior import first_blocks

if __name__ == "__main__":
    lines = [f"{word}\t{block}\n" for word, block in first_blocks(read_answers(sys.argv[1])).items()]
    (Path(__file__).parents[1] / "data" / "history.tsv").write_text(
        "word\tblock\n" + "".join(lines), encoding="utf-8"
    )
