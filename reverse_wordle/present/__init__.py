"""Wording, spoilers and typed notation, shared by every front end."""
