"""Locks that the whole process shares."""

import threading

# Hold it around `numpy.load`. That calls `ast.parse`, which in Python 3.11 can fail if two threads are in it.
LOADING_ARRAYS = threading.Lock()
