"""From the outside world to shares. Internal: the public names are those of `reverse_wordle`."""
