"""Draw harvest/pictures/letters.png, the shapes that a board's letters are compared with.

npm install --prefix FOLDER @fontsource/{arimo,clear-sans,libre-franklin}
python scripts/build_letters.py FOLDER
"""

import argparse
from pathlib import Path
from string import ascii_uppercase

from PIL import Image, ImageDraw, ImageFont

from harvest.pictures.letters import CELL_HEIGHT, CELL_WIDTH, HEIGHT, MARGIN, SHEET

# Libre Franklin is like today's font, Clear Sans was the first, and Arimo is like a browser's fallback.
FONTS = [("libre-franklin", 700), ("libre-franklin", 800), ("clear-sans", 700), ("arimo", 700)]
WIDTHS = (1, 0.9)  # other cuts of Franklin are narrower
SIZE = 200  # large enough for hinting to bend nothing


def drawn(font: ImageFont.FreeTypeFont, letter: str, width: float) -> Image.Image:
    """The letter in the middle of its cell, as a browser sets it in a tile."""
    canvas = Image.new("L", (2 * SIZE, 2 * SIZE))
    ImageDraw.Draw(canvas).text((SIZE, SIZE), letter, 255, font, "ms")
    scale = -font.getbbox("H", anchor="ms")[1] / HEIGHT
    half = CELL_WIDTH / 2 * scale / width
    box = (SIZE - half, SIZE - (HEIGHT + MARGIN) * scale, SIZE + half, SIZE + MARGIN * scale)
    return canvas.resize((CELL_WIDTH, CELL_HEIGHT), Image.Resampling.BOX, box)


def sheet(fonts: list[ImageFont.FreeTypeFont]) -> Image.Image:
    lines = [(font, width) for font in fonts for width in WIDTHS]
    picture = Image.new("L", (len(ascii_uppercase) * CELL_WIDTH, len(lines) * CELL_HEIGHT))
    for line, (font, width) in enumerate(lines):
        for place, letter in enumerate(ascii_uppercase):
            picture.paste(drawn(font, letter, width), (place * CELL_WIDTH, line * CELL_HEIGHT))
    return picture.point(lambda level: round(level / 17) * 17)  # 16 greys halve the file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="holds the fonts' .woff files, at any depth")
    folder = parser.parse_args().folder
    names = [f"{family}-latin-{weight}-normal.woff" for family, weight in FONTS]
    paths = [next(folder.rglob(name), None) or parser.error(f"{folder} lacks {name}") for name in names]
    sheet([ImageFont.truetype(path, SIZE) for path in paths]).save(SHEET, optimize=True)


if __name__ == "__main__":
    main()
