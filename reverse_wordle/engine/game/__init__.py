"""The rules: words, patterns, scoring and clues."""
