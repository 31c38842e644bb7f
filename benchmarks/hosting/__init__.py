"""Benchmarks of a whole site, served on loopback: `python -m benchmarks.hosting.NAME`.

They use SQLite, or, if DATABASE_URL is set, databases of their own on that PostgreSQL server.
"""

import atexit
import os
import secrets
import shutil
import signal
import tempfile

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "pokerroll.settings"
os.environ["POKERROLL_SECRET_KEY"] = secrets.token_hex(32)
os.environ["POKERROLL_DATA_DIR"] = tempfile.mkdtemp(prefix="pokerroll-benchmark-")
atexit.register(shutil.rmtree, os.environ["POKERROLL_DATA_DIR"], ignore_errors=True)
signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped too
django.setup()
