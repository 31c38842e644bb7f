"""Check that requirements.txt installs with no compiler on every supported system and Python.

    python3 .ci/wheels.py [REQUIREMENTS]

uv resolves for each target, since pip would evaluate markers for this computer. It takes two steps.
The first picks versions as a plain install does, and the second asks for wheels of those versions.
Resolving with `--only-binary` at once would hide a fault, by going back to a release with a wheel.
"""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from install import ROOT, UV, run

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
# uv takes these to mean glibc 2.28 and macOS 13, or newer.
SYSTEMS = {
    "Linux x86-64": "x86_64-unknown-linux-gnu",
    "Linux ARM": "aarch64-unknown-linux-gnu",
    "macOS Intel": "x86_64-apple-darwin",
    "macOS ARM": "aarch64-apple-darwin",
    "Windows x86-64": "x86_64-pc-windows-msvc",
    "Windows ARM": "aarch64-pc-windows-msvc",
}


class Target(NamedTuple):
    system: str
    python: str


# The pinned package has no wheel for the target. The target's other packages are checked.
KNOWN_LIMITS = {Target("Windows ARM", "3.15"): "python-calamine"}


def resolve(uv: Path, target: Target, requirements: str, *options: str) -> list[str]:
    """Returns `name==version` for each package. Raises CalledProcessError if none fit."""
    command = [str(uv), "pip", "compile", "-", "--quiet", "--no-header", "--no-annotate", *options]
    command += ["--python", sys.executable, "--no-python-downloads"]
    command += ["--python-platform", SYSTEMS[target.system], "--python-version", target.python]
    done = subprocess.run(command, input=requirements, capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def check(uv: Path, requirements: str, target: Target) -> tuple[bool, str]:
    """Returns whether the target passes, and what to print about it."""
    exempt = KNOWN_LIMITS.get(target)
    try:
        pins = [pin for pin in resolve(uv, target, requirements) if pin.split("==")[0] != exempt]
        resolve(uv, target, "\n".join(pins), "--no-deps", "--only-binary", ":all:")
    except subprocess.CalledProcessError as error:
        return False, f"FAILED\n{error.stderr}"
    limit = f", but {exempt} has none (a known limit)" if exempt else ""
    return True, f"{len(pins)} wheels{limit}"


def main(requirements: Path) -> None:
    targets = [Target(system, python) for system in SYSTEMS for python in PYTHONS]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(4) as pool:
        run(sys.executable, "-m", "venv", folder)
        run(Path(folder, "bin/python"), "-m", "pip", "--quiet", "install", UV)
        check_target = partial(check, Path(folder, "bin/uv"), requirements.read_text())
        results = list(pool.map(check_target, targets))
    for target, (_, report) in zip(targets, results, strict=True):
        print(f"{target.system}, Python {target.python}: {report}")
    if failures := sum(not passed for passed, _ in results):
        sys.exit(f"{failures} of {len(targets)} targets cannot be installed from wheels.")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "requirements.txt")
