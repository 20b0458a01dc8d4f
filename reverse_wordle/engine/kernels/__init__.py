"""The compiled loops. Each has a plain Python twin in tests/support/naive.py."""
