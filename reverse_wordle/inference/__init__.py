"""From shares to verdicts, replays and profiles."""
