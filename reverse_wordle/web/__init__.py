"""The local page and its JSON API: a thin layer over the library."""
