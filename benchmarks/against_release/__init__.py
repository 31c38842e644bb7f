"""This checkout beside release 0.1.0, which is taken from git. Not for Windows.

    python -m benchmarks.against_release [--usual] [--long] [--players] [--size]

With no part named, it runs all four. The exit status is 1 if a target is missed.
"""

import os

os.environ.pop("DATABASE_URL", None)  # both sites use SQLite
