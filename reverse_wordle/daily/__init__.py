"""Runs without a file: the archive, harvesting, the scheduled job and its announcements."""
