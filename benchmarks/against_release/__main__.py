import argparse
import tempfile
from pathlib import Path

from benchmarks import against_release
from benchmarks.against_release import pages, players
from benchmarks.hosting.sites import conditions
from benchmarks.importing import unpack_release
from benchmarks.scorecard import Scorecard

PARTS = {"usual": pages.usual, "long": pages.long, "players": players.fifty, "size": pages.size}

parser = argparse.ArgumentParser(description=against_release.__doc__)
for name, part in PARTS.items():
    parser.add_argument(f"--{name}", action="store_true", help=part.__doc__)
chosen = [PARTS[name] for name, is_on in vars(parser.parse_args()).items() if is_on]
card = Scorecard()
with tempfile.TemporaryDirectory() as folder:
    unpack_release(release := Path(folder, "release"))
    print(f"At the start: {conditions()}.")
    for part in chosen or PARTS.values():
        part(card, release)
card.finish()
