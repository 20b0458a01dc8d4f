"""The SQLite file that holds all that is stored. groups/ has the code for its own tables."""
