"""Simulated pictures of boards, chats and Discord's app, drawn with Pillow alone."""

import io
import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont

INTER = Path(__file__).parents[2] / "data" / "fonts" / "Inter-Bold.otf"  # no template is drawn in it
# Green, yellow, grey and the page.
BOARDS = {
    "dark": ("#538d4e", "#b59f3b", "#3a3a3c", "#121213"),
    "light": ("#6aaa64", "#c9b458", "#787c7e", "#ffffff"),
    "dark contrast": ("#f5793a", "#85c0f9", "#3a3a3c", "#121213"),
    "light contrast": ("#f5793a", "#85c0f9", "#787c7e", "#ffffff"),
}
# Green, yellow, black, white, orange and blue; then the corners' radius, the shading and the outline.
EMOJI = {
    "apple": (("#1cb81a", "#f6c624", "#262626", "#d9d9d9", "#ff9a28", "#2a75f4"), 0.06, 30, None),
    "google": (("#7cb342", "#ffcc32", "#424242", "#e0e0e0", "#ff9800", "#1976d2"), 0.08, 0, None),
    "samsung": (("#58b83c", "#fdd22e", "#383838", "#f2f2f2", "#fb8c1e", "#2c8de8"), 0.15, 14, None),
    "twemoji": (("#78b159", "#fdcb58", "#31373d", "#e6e7e8", "#f4900c", "#55acee"), 0.11, 0, None),
    "windows": (("#16c60c", "#fff100", "#383838", "#f2f2f2", "#f7630c", "#0078d7"), 0, 0, "black"),
}
# The bubble, the page and the text.
BUBBLES = {
    "green": ("#34c759", "#ffffff", "white"),
    "blue": ("#0b84fe", "#000000", "white"),
    "grey": ("#e9e9eb", "#ffffff", "black"),
    "dark": ("#26252a", "#000000", "white"),
    "pale green": ("#d9fdd3", "#efeae2", "black"),
    "deep green": ("#005c4b", "#0b141a", "white"),
    "dark page": ("#36393f", "#36393f", "white"),
    "white page": ("#ffffff", "#ffffff", "black"),
    "black page": ("#000000", "#000000", "white"),
}


def encoded(picture, format="PNG", **options):
    file = io.BytesIO()
    picture.save(file, format, **({"compress_level": 1} if format == "PNG" else {}) | options)
    return file.getvalue()


def degraded(picture, scale=1, quality=None, format="JPEG"):
    """The bytes of a rescaled copy, compressed if a quality is given."""
    size = (round(picture.width * scale), round(picture.height * scale))
    copy = picture.convert("RGB").resize(size, Image.Resampling.BICUBIC)
    return encoded(copy, format, quality=quality) if quality else encoded(copy)


def board_png(rows):
    return encoded(board(rows))


def discord_png(day, players):
    """`players` holds an avatar's seed and the rows of each."""
    return encoded(discord(day, players))


def board(rows, theme="dark", side=52, height=6, keyboard=True):
    """The game's page. Its letters are random."""
    *colours, page = BOARDS[theme]
    fills, step, letters = dict(zip("gyb", colours, strict=True)), round(side * 1.09), random.Random(side)
    width = max(map(len, rows), default=5)
    picture = Image.new("RGB", ((width + 2) * step, (height + 2 + 4 * keyboard) * step), page)
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(side * 0.55)
    for row in range(height):
        for column in range(width):
            x, y = (column + 1) * step, (row + 1) * step
            box = (x, y, x + side - 1, y + side - 1)
            if row < len(rows):
                draw.rectangle(box, fills[rows[row][column]])
                letter = letters.choice("ABEGILMORSW")
                draw.text((x + side / 2, y + side / 2), letter, "white", font, "mm", stroke_width=side / 50)
            else:
                outline = "#d3d6da" if "light" in theme else "#3a3a3c"
                draw.rectangle(box, outline=outline, width=max(1, side // 28))
    key = picture.width / 10
    for row, count in enumerate((10, 9, 9) * keyboard):
        for column in range(count):
            x, y = (column + (10 - count) / 2) * key, (height + 1.6 + row * 1.05) * step
            fill = letters.choice([*colours, "#818384"])
            draw.rounded_rectangle((x + key * 0.07, y, x + key * 0.93, y + side), side / 14, fill)
    return picture


def lettered(words, rows, theme="dark", side=62, font=INTER, size=0.52, ink="white"):
    """A board with these words. `size` is the font's, in sides."""
    picture, step = board(rows, theme, side), round(side * 1.09)
    draw, font = ImageDraw.Draw(picture), ImageFont.truetype(font, side * size)
    for row, word in enumerate(words):
        for column, letter in enumerate(word.upper()):
            x, y = (column + 1) * step, (row + 1) * step
            draw.rectangle((x, y, x + side - 1, y + side - 1), BOARDS[theme]["gyb".index(rows[row][column])])
            draw.text((x + side / 2, y + side / 2), letter, ink, font, "mm")
    return picture


def with_toast(picture, theme="dark", side=62, width=1.6, bottom=0.6, height=0.8):
    """The game's closing message over the first row. Its measures are in sides."""
    step, draw = round(side * 1.09), ImageDraw.Draw(picture)
    x, y = 3 * step + side / 2, step + bottom * side
    fill, ink = ("black", "white") if "light" in theme else ("white", "black")
    draw.rounded_rectangle(
        (x - width * side / 2, y - height * side, x + width * side / 2, y), side / 15, fill
    )
    draw.text((x, y - 0.4 * side), "Great", ink, ImageFont.truetype(INTER, side / 4), "mm")
    return picture


def avatar(seed):
    """Random blobs of colour."""
    chance = random.Random(seed)
    picture = Image.new("RGB", (128, 128), tuple(chance.choices(range(256), k=3)))
    for _ in range(9):
        x, y, radius = chance.randrange(128), chance.randrange(128), chance.randrange(10, 40)
        ImageDraw.Draw(picture).circle((x, y), radius, tuple(chance.choices(range(256), k=3)))
    return picture.filter(ImageFilter.GaussianBlur(1))


def discord(day, players, font=None):
    """A picture as the app lays it out. Without a day it has no title."""
    count = len(players)
    upright = 2 <= count <= 4
    step, per_line = (24, 1) if count == 1 else (16, 4) if upright else (11, 3) if count <= 6 else (9, 3)
    if count > 9:
        step, per_line = (8, 4) if count <= 12 else (6, 5)
    width, height = (round(step * steps) for steps in ((6.7, 13.75) if upright else (13.6, 7.7)))
    lines = [players[first : first + per_line] for first in range(0, count, per_line)]
    picture = Image.new("RGB", (512, 280), "#151515")
    top = 160 - (len(lines) * (height + 7) - 7) // 2
    for number, line in enumerate(lines):
        left = 256 - (len(line) * (width + 9) - 9) // 2
        for place, (seed, rows) in enumerate(line):
            card = _card(seed, rows, step, (width, height), upright)
            picture.paste(card, (left + place * (width + 9), top + number * (height + 7)))
    if day is not None:
        title = _title(day, font or ImageFont.load_default(104))
        picture.paste("white", (256 - title.width // 2, max(4, top - 38)), title)
    return picture


def _title(day, font):
    """Drawn at eight times the size, with digits of one width."""
    start = font.getlength("Wordle No.") + 36
    mask = Image.new("L", (8 * round((start + 62 * len(str(day))) / 8 + 1), 144))
    draw = ImageDraw.Draw(mask)
    draw.text((0, 104), "Wordle No.", 255, font, "ls", stroke_width=1)
    for place, digit in enumerate(str(day)):
        draw.text((start + 62 * (place + 0.5), 104), digit, 255, font, "ms", stroke_width=1)
    return mask.reduce(8)


def _card(seed, rows, step, size, upright):
    card = Image.new("RGB", size, "#151515")
    draw = ImageDraw.Draw(card)
    draw.rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), 14, outline="#3a3a3c")
    left, top = (round(step * steps) for steps in ((0.875, 6.9) if upright else (7.3, 0.88)))
    disc = Image.new("L", (20 * step, 20 * step))
    ImageDraw.Draw(disc).ellipse((0, 0, 20 * step - 1, 20 * step - 1), 255)
    corner = (left, top - 6 * step - 1) if upright else (left - 6 * step, top + step // 2)
    card.paste(avatar(seed).resize((5 * step, 5 * step)), corner, disc.reduce(4))
    fills = dict(zip("gyb", BOARDS["dark"], strict=False))
    for row in range(6):
        for column in range(5):
            x, y = left + column * step, top + row * step
            fill = fills[rows[row][column]] if row < len(rows) else None
            draw.rectangle((x, y, x + step - 2, y + step - 2), fill or "#121213", fill or "#3a3a3c")
    return card


def emoji(style, number, side):
    """A square in the manner of one maker's. `number` is its place among the colours of `EMOJI`."""
    colours, radius, shading, outline = EMOJI[style]
    square = Image.new("RGBA", (64, 64))
    ImageDraw.Draw(square).rounded_rectangle((0, 0, 63, 63), radius * 64, colours[number], outline, 4)
    for y in range(64 * bool(shading)):
        lift = round(shading * (1 - y / 32))
        line = square.crop((0, y, 64, y + 1)).split()
        shaded = [band.point([max(0, min(255, level + lift)) for level in range(256)]) for band in line[:3]]
        square.paste(Image.merge("RGBA", [*shaded, line[3]]), (0, y))
    return square.resize((side, side), Image.Resampling.LANCZOS)


def chat(games, style="twemoji", bubble="grey", marks="gyb", side=24, gaps=(2, 4), squares=None):
    """A bubble for each game. `marks` orders the colours: "gyb" has black misses, and "gy.b" white ones."""
    fill, page, ink = BUBBLES[bubble]
    squares = squares or [emoji(style, number, side) for number in range(6)]
    across, down = side + gaps[0], side + gaps[1]
    picture = Image.new("RGB", (14 * across, (1 + sum(len(rows) + 4 for rows in games)) * down), page)
    draw, font, top = ImageDraw.Draw(picture), ImageFont.load_default(side * 0.85), down
    for number, rows in enumerate(games):
        left = across * (1 + 4 * (number % 2))
        box = (left - 0.6 * side, top - 0.4 * side, left + 7.6 * across, top + (len(rows) + 2.3) * down)
        draw.rounded_rectangle(box, 0.8 * side, fill)
        draw.text((left, top), f"Wordle 1,234 {len(rows) if rows[-1] == 'ggggg' else 'X'}/6", ink, font)
        for row, line in enumerate(rows):
            for column, mark in enumerate(line):
                if mark != " ":
                    square = squares[marks.index(mark)]
                    picture.paste(square, (left + column * across, top + (row + 2) * down), square)
        top += (len(rows) + 4) * down
    return picture
