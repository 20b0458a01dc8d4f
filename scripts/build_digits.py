"""Draw harvest/pictures/digits.png, the shapes that a title's digits are compared with.

npm install --prefix FOLDER @fontsource/{arimo,ibm-plex-sans,inter,libre-franklin,noto-sans,public-sans}
python scripts/build_digits.py FOLDER
"""

import argparse
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from harvest.pictures.digits import CELL_HEIGHT, CELL_WIDTH, HEIGHT, MARGIN, SHEET, WORDS, WORDS_WIDTH

FAMILIES = ("arimo", "ibm-plex-sans", "inter", "libre-franklin", "noto-sans", "public-sans")
WEIGHTS = (400, 500)
SIZE = 200  # large enough for hinting to bend nothing
FILLS = (0.8, 0.9)  # how much of its cell's width a zero takes


def drawn(font: ImageFont.FreeTypeFont, text: str, width: float | None, cell_width: int) -> Image.Image:
    """The text's ink in the middle of `width` of the font's pixels, or filling the cell."""
    canvas = Image.new("L", (SIZE * (len(text) + 2), 3 * SIZE))
    ImageDraw.Draw(canvas).text((SIZE, SIZE), text, 255, font)
    left, _, right, _ = canvas.getbbox() or (0, 0, 0, 0)
    _, top, _, bottom = font.getbbox("8")
    middle, half, margin = (left + right) / 2, (width or right - left) / 2, MARGIN * (bottom - top) / HEIGHT
    box = (middle - half, SIZE + top - margin, middle + half, SIZE + bottom + margin)
    return canvas.resize((cell_width, CELL_HEIGHT), Image.Resampling.BOX, box)


def sheet(fonts: list[ImageFont.FreeTypeFont]) -> Image.Image:
    lines = [(font, fill) for font in fonts for fill in FILLS]
    picture = Image.new("L", (10 * CELL_WIDTH + WORDS_WIDTH, len(lines) * CELL_HEIGHT))
    for line, (font, fill) in enumerate(lines):
        left, _, right, _ = font.getmask("0").getbbox()
        cells = [drawn(font, str(digit), (right - left) / fill, CELL_WIDTH) for digit in range(10)]
        for place, cell in enumerate([*cells, drawn(font, WORDS, None, WORDS_WIDTH)]):
            picture.paste(cell, (place * CELL_WIDTH, line * CELL_HEIGHT))
    return picture.point(lambda level: round(level / 17) * 17)  # 16 greys halve the file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="holds the fonts' .woff files, at any depth")
    folder = parser.parse_args().folder
    names = [f"{family}-latin-{weight}-normal.woff" for family in FAMILIES for weight in WEIGHTS]
    paths = [next(folder.rglob(name), None) or parser.error(f"{folder} lacks {name}") for name in names]
    sheet([ImageFont.truetype(path, SIZE) for path in paths]).save(SHEET, optimize=True)


if __name__ == "__main__":
    main()
