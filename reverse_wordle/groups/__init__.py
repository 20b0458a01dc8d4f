"""Groups that are remembered between runs, with their answers, cards and track record."""
