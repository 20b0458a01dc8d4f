#!/usr/bin/env bash
# doddle beside our entropy strategy, from the same opener and on one core each. doddle needs NumPy 1.
set -euo pipefail
rival=$(mktemp -d)
trap 'rm -rf "$rival"' EXIT
python3 -m venv "$rival"
"$rival/bin/pip" install -q doddle==1.6.0 "numpy<2"
export NUMBA_NUM_THREADS=1
reverse-wordle bench --strategy entropy --opener salet
time "$rival/bin/python" -c '
import concurrent.futures, functools
import doddle.benchmarking
from doddle.cli import parse_args
doddle.benchmarking.ProcessPoolExecutor = lambda **_: concurrent.futures.ThreadPoolExecutor(1)
parse_args(["benchmark", "--guess=SALET", "--solver=ENTROPY"])' 2>/dev/null
