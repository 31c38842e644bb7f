"""The `pokerroll` command, and what `manage.py` runs."""

import os
import sys

from django.core.management import execute_from_command_line

from pokerroll.environment import BadSetting
from pokerroll.release import VERSION


def manage() -> None:
    """Run a management command. Options given alone, such as `--port 9000`, go to `serve`."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerroll.settings")
    program, *args = sys.argv
    if args in (["--version"], ["version"]):
        print(f"PokerRoll {VERSION}")
        return
    if args and args[0].startswith("-") and args[0] not in ("-h", "--help"):
        args.insert(0, "serve")
    try:
        execute_from_command_line([program, *args])
    except BadSetting as error:
        sys.exit(f"PokerRoll cannot start: {error}")


def main() -> None:
    if len(sys.argv) == 1:
        sys.argv.append("serve")
    manage()
