"""The SQLite file that holds all that is stored. groups/ has the code for its own tables.

1. migrations.py has the tables of each format, and format_9.py the one step that takes more than SQL.
2. database.py opens the file, brings it up to date and runs transactions.
3. store.py reads and writes what belongs to no group, and the verdicts of any track record.
"""
