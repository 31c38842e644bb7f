"""Measurements behind the figures in docs/benchmarks/. Run one as `python -m benchmarks.NAME`."""

import os

# Idle BLAS threads spin, which would count as processor time. This must precede NumPy's import.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
