"""The SQLite file that keeps shares and verdicts."""
