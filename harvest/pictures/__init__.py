"""Pictures to posts. Pillow and NumPy load only when a picture is read."""
