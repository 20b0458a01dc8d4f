"""The user's machine: folders, the cache and progress."""
