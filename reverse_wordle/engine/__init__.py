"""From a day's grids to its word: the rules, the model of how people play, inference and learning."""
