"""Recaps as pictures. sheets.py lays them out, on Pillow's canvas or on the browser's."""

Colour = tuple[int, int, int]
Point = tuple[float, float]
Box = tuple[int, int, int, int]  # left, top, right and bottom
