"""The site's own settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["POKERROLL_DATA_DIR"] = tempfile.mkdtemp(prefix="pokerroll-tests-")
atexit.register(shutil.rmtree, os.environ["POKERROLL_DATA_DIR"], ignore_errors=True)

from pokerroll.settings import *
from pokerroll.settings import DATA_DIR, DATABASES

CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test's client would first index every static file

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads lock each other out as they do in real use.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0
