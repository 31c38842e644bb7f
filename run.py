#!/usr/bin/env python3
"""Run PokerRoll from a clone with only Python: `python3 run.py [test | COMMAND ...]`."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def succeeds(*command: object) -> bool:
    # Set-up talks on standard error, so that a command's own output can be piped.
    return subprocess.call([str(word) for word in command], stdout=sys.stderr) == 0


def set_up(requirements: str) -> None:
    """Make the environment and install into it, unless these very requirements are in it."""
    if not PYTHON.exists() or not list(PYTHON.parent.glob("pip*")):
        print("Setting PokerRoll up. This takes a minute, the first time only.", file=sys.stderr)
        if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
            sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    pinned = (ROOT / "requirements.txt").read_bytes() + (ROOT / requirements).read_bytes()
    wanted = hashlib.sha256(pinned).hexdigest()
    stamp = VENV / f"{requirements}.installed"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds(*pip, "-r", ROOT / requirements):
        sys.exit("The packages could not be installed. Check the connection and run this again.")
    stamp.write_text(wanted)


def main(args: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (the one file that an old Python may run)
        sys.exit(f"PokerRoll needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if args[:1] == ["test"]:
        set_up("requirements-dev.txt")
        os.chdir(ROOT)
        # With no bytecode kept, every worker and every server of a test compiles it all again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [str(PYTHON), "-m", "pytest", *args[1:]]
    else:
        set_up("requirements.txt")
        command = [str(PYTHON), str(ROOT / "manage.py"), *(args or ["serve"])]
    if os.name == "nt":  # Windows has no true exec
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
