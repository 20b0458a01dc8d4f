"""The player model: how likely a grid is, given an answer. docs/how-it-works.md explains it."""
