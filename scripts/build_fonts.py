"""Cut Inter down to the letters that names need: python scripts/build_fonts.py FOLDER_WITH_INTER

It needs fonttools, and Inter-Regular.otf and Inter-Bold.otf of Inter 4.
"""

import sys
from pathlib import Path

from fontTools import subset

LETTERS = "20-7E,A0-17F,218-21B,386-3CE,400-45F,490-491,1EA0-1EF9,2013-2026,2212"  # Latin, Greek and Cyrillic

if __name__ == "__main__":
    for name in ("Inter-Regular.otf", "Inter-Bold.otf"):
        target = Path(__file__).parents[1] / "data" / "fonts" / name
        kept = f"--unicodes={LETTERS}", "--layout-features=kern", "--no-hinting", "--notdef-outline"
        subset.main([str(Path(sys.argv[1], name)), *kept, "--name-IDs=*", f"--output-file={target}"])
