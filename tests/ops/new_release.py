"""Write this release's sample database and export: `python -m tests.ops.new_release`."""

import os
import tempfile
from pathlib import Path

import django
from django.core.management import call_command

from pokerroll.release import VERSION

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DJANGO_SETTINGS_MODULE"] = "pokerroll.settings"
        os.environ["POKERROLL_DATA_DIR"] = scratch
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        from tests.ops import sample

        folder = Path(__file__).parent / "releases" / VERSION
        folder.mkdir(parents=True, exist_ok=True)
        call_command("migrate", verbosity=0)
        sample.fill()
        django.db.connection.cursor().execute("VACUUM")
        call_command("backup", folder / "site.sqlite3")
        call_command("export_sessions", folder / "ana.json", user="ana")
